/** Adding names that are typed, pasted or in a file. They are shown before they are added. */
import { useState } from "preact/hooks";
import { reasonOf } from "../../../api/client";
import { Button } from "../../../design/Button";
import { Dialog } from "../../../design/Dialog";
import { Field } from "../../../design/fields";
import { stored } from "../../../device/stored";
import { say, t } from "../../../words";
import type { ClubFeed } from "../feed";
import { Checking } from "./Checking";
import "./roster.css";

interface Props {
  feed: ClubFeed;
  onClose: () => void;
}

/** A long list typed on a phone must outlast a slip of the finger. */
const typed = stored("typed-roster", (found) => (typeof found === "string" ? found : ""));

export function RosterDialog({ feed, onClose }: Props) {
  const [source, setSource] = useState<Blob | null>(null);
  const [refusal, setRefusal] = useState<unknown>();
  function back(error?: unknown) {
    setRefusal(error);
    setSource(null);
  }
  function added() {
    if (!(source instanceof File)) typed.update(() => "");
    onClose();
  }
  if (source) return <Checking {...{ feed, source, onClose }} onBack={back} onAdded={added} />;
  const footer = (
    <Button
      kind="primary"
      disabled={!typed.value.trim()}
      onClick={() => setSource(new Blob([typed.value]))}
    >
      {t("club.roster.see")}
    </Button>
  );
  return (
    <Dialog title={t("club.roster")} onClose={onClose} footer={footer}>
      <div class="stack">
        {refusal ? (
          <p class="notice bad" role="alert">
            {say(reasonOf(refusal))}
          </p>
        ) : (
          <p>{t("club.roster.about")}</p>
        )}
        <Field label={t("club.roster.names")}>
          <textarea
            rows={6}
            value={typed.value}
            autocapitalize="words"
            spellcheck={false}
            onInput={({ currentTarget: { value } }) => typed.update(() => value)}
          />
        </Field>
        <label class="button roster-file">
          {t("club.roster.file")}
          <input
            type="file"
            class="visually-hidden"
            onChange={(event) => setSource(event.currentTarget.files?.[0] ?? null)}
          />
        </label>
      </div>
    </Dialog>
  );
}
