/** Where else the daily backups are copied. */
import { useState } from "preact/hooks";
import type { Message } from "../../api/types";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Form } from "../../design/Form";
import { Field } from "../../design/fields";
import { say, t } from "../../words";
import type { Panel, PartProps } from "./api";

const EXAMPLES: Record<Panel["system"], string> = {
  windows: "E:\\",
  macos: "/Volumes/USB",
  linux: "/media/usb",
};

export function SecondFolder({ panel, change }: PartProps) {
  const { second_folder: folder, second_folder_problem: problem } = panel;
  const [typed, setTyped] = useState<string | null>(null);
  const title = t(folder ? "parlour.backups.second.change" : "parlour.backups.second");

  async function choose(path: string | null) {
    await change("PUT", "/backups/second-folder", { path });
    setTyped(null);
  }

  return (
    <>
      {folder && <p class="soft">{t("parlour.backups.second.in_use", { name: folder })}</p>}
      {problem && <p class="notice bad">{say(problem as Message)}</p>}
      <div class="row">
        <Button icon="copy" onClick={() => setTyped(folder ?? "")}>
          {title}
        </Button>
      </div>
      {typed !== null && (
        <Dialog title={title} onClose={() => setTyped(null)}>
          <Form class="stack" onSubmit={() => choose(typed)}>
            <p>{t("parlour.backups.second.about")}</p>
            <Field label={t("parlour.backups.second.path")}>
              <input
                required
                value={typed}
                placeholder={EXAMPLES[panel.system]}
                spellcheck={false}
                autocapitalize="off"
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
            </Field>
            <div class="row">
              <Button type="submit" kind="primary">
                {t("parlour.backups.second.use")}
              </Button>
              {folder && (
                <Button onClick={() => choose(null)}>{t("parlour.backups.second.stop")}</Button>
              )}
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
