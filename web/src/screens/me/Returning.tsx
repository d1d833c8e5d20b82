/** "I have played here before", for a device that the parlour does not recognise. */
import { useLayoutEffect, useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { Button, LinkButton } from "../../design/Button";
import { NameForm } from "../../design/NameForm";
import { inbox, reply } from "../../device/inbox";
import { ensureMe, me } from "../../device/me";
import { t } from "../../words";

export function Returning() {
  const request = inbox.value?.asking.find(({ kind }) => kind === "profile");
  /** Who this device was when it asked. It is someone else once it has been let in. */
  const [asker, setAsker] = useState<string>();
  useLayoutEffect(() => {
    if (request) setAsker(me.peek()?.id);
  }, [request?.id]);
  const person = me.value;

  async function ask(name: string) {
    await ensureMe();
    await sendWithRetry("/api/me/return", { name });
  }
  async function withdraw(id: string) {
    setAsker(undefined);
    await reply(id, "withdraw");
  }

  if (asker && person && person.id !== asker) {
    return (
      <section class="card stack" role="status">
        <h2>{t("me.return.done", { name: person.name })}</h2>
        {person.devices.length > 1 && <p>{t("me.return.lost")}</p>}
        <LinkButton kind="primary" href="/">
          {t("me.return.go_on")}
        </LinkButton>
      </section>
    );
  }
  if (request) {
    return (
      <section class="card stack asking" role="status">
        <h2>{t("me.return.waiting", { name: request.wanted })}</h2>
        <p>{t("me.return.number")}</p>
        <p class="request-number">{request.id}</p>
        <Button kind="quiet" onClick={() => withdraw(request.id)}>
          {t("page.cancel")}
        </Button>
      </section>
    );
  }
  return (
    <section class="card stack">
      <h2>{t("me.return")}</h2>
      {asker && asker === inbox.value?.person && (
        <p class="notice bad" role="alert">
          {t("me.return.turned_away")}
        </p>
      )}
      <p class="soft small">{t("me.return.about")}</p>
      <NameForm label={t("me.return.name")} action={t("me.return.ask")} onSubmit={ask} />
    </section>
  );
}
