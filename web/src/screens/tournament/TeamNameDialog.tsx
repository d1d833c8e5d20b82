import { useState } from "preact/hooks";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { t } from "../../words";

interface Props {
  /** Their names. */
  members: string;
  name: string | null;
  onSave: (name: string | null) => Promise<void>;
  onClose: () => void;
}

export function TeamNameDialog({ members, name, onSave, onClose }: Props) {
  const [typed, setTyped] = useState(name ?? "");
  return (
    <Dialog title={members} onClose={onClose}>
      <Form class="field-and-button" onSubmit={() => onSave(typed.trim() || null).then(onClose)}>
        <Field label={t("tournament.team_name")}>
          <input
            value={typed}
            maxLength={LONGEST.title}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </Field>
        <Button type="submit" kind="primary">
          {t("tournament.save")}
        </Button>
      </Form>
    </Dialog>
  );
}
