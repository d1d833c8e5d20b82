import type { Face } from "../api/types";
import { t } from "../words";
import { Button } from "./Button";
import { FACES, PersonFace } from "./PersonFace";
import "./face-picker.css";

interface Props {
  value: Face | null;
  /** A failure of its promise is shown as a toast. */
  onChange: (face: Face | null) => unknown;
}

export function FacePicker({ value, onChange }: Props) {
  return (
    <fieldset class="face-picker" aria-label={t("page.face.title")}>
      {FACES.map((face) => (
        <Button
          key={face}
          label={t(`page.face.${face}`)}
          aria-pressed={face === value}
          onClick={() => onChange(face)}
        >
          <PersonFace face={face} />
        </Button>
      ))}
      {value && (
        <Button kind="quiet" class="no-face" icon="close" onClick={() => onChange(null)}>
          {t("page.face.none")}
        </Button>
      )}
    </fieldset>
  );
}
