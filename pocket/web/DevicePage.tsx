/** In the place of the owner's panel: how safely things are kept here, backups, and who I am. */
import { useRef, useState } from "preact/hooks";
import { ApiError, get, post } from "../../web/src/api/client";
import { Button } from "../../web/src/design/Button";
import { Confirm } from "../../web/src/design/Dialog";
import { Page } from "../../web/src/design/Page";
import { useLoad } from "../../web/src/design/useLoad";
import { me } from "../../web/src/device/me";
import { navigate } from "../../web/src/device/router";
import { eraseAllBut } from "../../web/src/device/stored";
import { t } from "../../web/src/words";
import { downloadBackup } from "./backup";
import { worksOffline } from "./install";
import { parlour } from "./parlour";
import { readFile } from "./storage";

async function restore(backup: File): Promise<void> {
  const refusal = await (await parlour).remote.restore(backup);
  if (refusal) throw new ApiError(422, refusal);
  eraseAllBut("settings");
  await new Promise(() => location.reload());
}

async function become(person: string): Promise<void> {
  const { code } = await post<{ code: string }>(`/api/pocket/people/${person}/link`, {});
  navigate(`/me#link=${code}`);
}

export function ParlourPage() {
  return (
    <Page title={t("pocket.device")}>
      <div class="stack">
        {!me.value && <People />}
        <Backups />
        {me.value && <People />}
      </div>
    </Page>
  );
}

function Backups() {
  const isKept = useLoad(async () => navigator.storage.persisted(), []).value;
  const replaced = useLoad(() => readFile("replaced"), []).value;
  const [chosen, setChosen] = useState<File>();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <section class="card stack">
      <h2>{t("parlour.backups")}</h2>
      <p class="soft">{t("pocket.backups.advice")}</p>
      {!isKept && <p class="notice small">{t("pocket.not_kept")}</p>}
      {!worksOffline.value && <p class="notice small">{t("pocket.not_offline")}</p>}
      <div class="row">
        <Button icon="download" onClick={() => downloadBackup("blocks")}>
          {t("parlour.backups.download")}
        </Button>
        <Button icon="upload" onClick={() => picker.current?.click()}>
          {t("parlour.backups.upload")}
        </Button>
        {!!replaced?.size && (
          <Button kind="quiet" icon="download" onClick={() => downloadBackup("replaced")}>
            {t("parlour.backups.kind.replaced")}
          </Button>
        )}
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget: input }) => {
          setChosen(input.files?.[0]);
          input.value = ""; // The same file may be chosen again.
        }}
      />
      {chosen && (
        <Confirm
          title={t("parlour.backups.question")}
          text={t("parlour.backups.warning", { name: chosen.name })}
          action={t("parlour.backups.restore")}
          onConfirm={() => restore(chosen)}
          onClose={() => setChosen(undefined)}
        />
      )}
    </section>
  );
}

function People() {
  const { value } = useLoad(() => get<{ id: string; name: string }[]>("/api/pocket/people"), []);
  const others = value?.filter(({ id }) => id !== me.value?.id);
  if (!others?.length) return null;
  return (
    <section class="card stack">
      <h2>{t("pocket.people")}</h2>
      <p class="soft">{t("pocket.people.about")}</p>
      <div class="row">
        {others.map(({ id, name }) => (
          <Button key={id} icon="person" onClick={() => become(id)}>
            {name || t("pocket.people.unnamed")}
          </Button>
        ))}
      </div>
    </section>
  );
}
