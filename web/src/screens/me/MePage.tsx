/** Who this device is: my name, my devices, and all that the parlour keeps of mine. */

import { useState } from "preact/hooks";
import { IS_POCKET } from "../../api/edition";
import type { Face } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { FacePicker } from "../../design/FacePicker";
import { NameForm } from "../../design/NameForm";
import { Page } from "../../design/Page";
import { toast } from "../../design/Toasts";
import { useRefresh } from "../../design/useRefresh";
import { changeMe, ensureMe, me, myName, refreshMe } from "../../device/me";
import { navigate } from "../../device/router";
import { eraseAllBut } from "../../device/stored";
import { t } from "../../words";
import { Devices } from "./Devices";
import { LinkQuestion } from "./LinkQuestion";
import { Returning } from "./Returning";
import "./me.css";

/** Often enough to see a device arrive while its link is on show. */
const REFRESH_MS = 4000;

async function rename(name: string) {
  const person = await ensureMe(name);
  if (person.name !== name) await changeMe("PATCH", "", { name });
  toast(t("me.name.saved"));
}

async function chooseFace(face: Face | null) {
  await ensureMe();
  await changeMe("PUT", "/face", { face });
}

export function MePage() {
  const person = me.value;
  // As it was on opening, so that nothing moves while it is being filled in.
  const [isUnknown] = useState(!IS_POCKET && !myName.value);
  useRefresh(refreshMe, REFRESH_MS);
  return (
    <Page title={t("page.me")} class="me">
      <div class="stack">
        {isUnknown && <Returning />}
        <section class="card stack">
          <NameForm
            key={person?.id}
            label={t("me.name")}
            name={myName.value}
            action={t("me.name.save")}
            onSubmit={rename}
          />
          {!IS_POCKET && <p class="soft small">{t(person ? "me.about" : "me.nobody")}</p>}
        </section>
        <section class="card stack">
          <h2>{t("page.face.title")}</h2>
          <FacePicker value={person?.face ?? null} onChange={chooseFace} />
        </section>
        {!IS_POCKET && person && <Devices devices={person.devices} />}
        {!IS_POCKET && !isUnknown && <Returning />}
        {person && <Belongings />}
      </div>
      <LinkQuestion />
    </Page>
  );
}

function Belongings() {
  const [asking, setAsking] = useState(false);
  async function forget() {
    await changeMe("DELETE", "");
    // These belong to the device and to the parlour, and say nothing of the person.
    eraseAllBut("settings", "owner");
    toast(t("me.forget.done"));
    navigate("/");
  }
  return (
    <section class="card stack">
      <h2>{t("me.data")}</h2>
      <p class="soft small">{t(IS_POCKET ? "pocket.data" : "me.data.about")}</p>
      <div class="row">
        <LinkButton icon="download" href="/api/me/export" download="sobretaula.json">
          {t("me.download")}
        </LinkButton>
        <Button icon="trash" onClick={() => setAsking(true)}>
          {t("me.forget")}
        </Button>
      </div>
      {asking && (
        <Confirm
          title={t("me.forget")}
          text={t("me.forget.about")}
          action={t("me.forget.confirm")}
          onConfirm={forget}
          onClose={() => setAsking(false)}
        />
      )}
    </section>
  );
}
