import { useRef, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { language, t } from "../../words";
import { downloadBackup, type KeptBackup, type PartProps } from "./api";
import { SecondFolder } from "./SecondFolder";

interface Props extends PartProps {
  onRestore: (backup: File | KeptBackup) => unknown;
}

export function Backups({ panel, change, onRestore }: Props) {
  const [chosen, setChosen] = useState<File | KeptBackup | null>(null);
  const picker = useRef<HTMLInputElement>(null);
  return (
    <section class="card stack">
      <h2>{t("parlour.backups")}</h2>
      <p class="soft">
        {panel.daily_backups && `${t("parlour.backups.daily")} `}
        {t("parlour.backups.advice")}
      </p>
      <div class="row">
        <Button icon="download" onClick={downloadBackup}>
          {t("parlour.backups.download")}
        </Button>
        <Button icon="upload" onClick={() => picker.current?.click()}>
          {t("parlour.backups.upload")}
        </Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget: input }) => {
            setChosen(input.files?.[0] ?? null);
            input.value = ""; // The same file may be chosen again.
          }}
        />
      </div>
      {panel.daily_backups && <SecondFolder panel={panel} change={change} />}
      {panel.backups.length > 0 && (
        <>
          <ul class="bare-list entries">
            {panel.backups.map((backup) => (
              <li key={backup.name}>
                <span>
                  <strong>{when(backup)}</strong>
                  <span class="soft small">
                    {t(`parlour.backups.kind.${backup.kind}`)} · {size(backup)}
                  </span>
                </span>
                <Button onClick={() => setChosen(backup)}>{t("parlour.backups.restore")}</Button>
              </li>
            ))}
          </ul>
          <p class="soft small">{t("parlour.backups.folder", { name: panel.backups_folder })}</p>
        </>
      )}
      {chosen && (
        <Confirm
          title={t("parlour.backups.question")}
          text={t("parlour.backups.warning", {
            name: chosen instanceof File ? chosen.name : when(chosen),
          })}
          action={t("parlour.backups.restore")}
          onConfirm={() => onRestore(chosen)}
          onClose={() => setChosen(null)}
        />
      )}
    </section>
  );
}

function when({ made_at }: KeptBackup): string {
  const style = { dateStyle: "medium", timeStyle: "medium" } as const;
  return new Date(made_at * 1000).toLocaleString(language(), style);
}

function size({ size }: KeptBackup): string {
  const [count, unit] = size < 1e6 ? [size / 1e3, "kilobyte"] : [size / 1e6, "megabyte"];
  return count.toLocaleString(language(), { style: "unit", unit, maximumFractionDigits: 0 });
}
