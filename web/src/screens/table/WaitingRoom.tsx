/** Before play: the invitation for those who are in, and the rules and a chair for those who come. */
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Field } from "../../design/fields";
import { Page } from "../../design/Page";
import { Share } from "../../design/Share";
import { toastError } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { myName } from "../../device/tables";
import { artOf } from "../../games";
import { t, written } from "../../words";
import { ChatButton } from "./Chat";
import type { TableContext } from "./context";
import { isMember } from "./feed";
import { Offline } from "./Notices";
import { Players } from "./Players";
import { Terms } from "./Terms";

export function WaitingRoom({ table }: { table: TableContext }) {
  const { view, info, names } = table;
  const Art = artOf(view.game);
  const seated = names.filter((_, seat) => !view.seats[seat]?.open);
  const missing = t("seat.waiting_for", { count: names.length - seated.length });
  const member = isMember(view);
  useEffect(() => announce(missing), [missing]);
  return (
    <Page
      title={t(`${view.game}.name`)}
      back="/"
      layout="wide"
      class="waiting-room"
      actions={<ChatButton table={table} />}
    >
      <Offline table={table} />
      {member ? (
        <section class="card stack invitation">
          <div>
            <h2>{missing}</h2>
            <p class="soft">{t("seat.invite.how")}</p>
          </div>
          <Share path={`/t/${view.id}`} />
        </section>
      ) : (
        <section class="card stack invitation">
          <Art />
          <div>
            <h2>{t("seat.join.title")}</h2>
            {seated.length > 0 && (
              <p class="soft">{t("seat.join.with", { players: written(seated) })}</p>
            )}
          </div>
          <Terms table={table} />
          <JoinForm table={table} />
        </section>
      )}
      <div class="stack">
        <section class="card stack">
          <h3>{t("seat.players")}</h3>
          <Players table={table} />
          {view.you.host && seated.length >= info.seats.min && (
            <Button icon="play" onClick={() => table.ask({ action: "start" })}>
              {t("seat.start_now")}
            </Button>
          )}
        </section>
        {member && (
          <section class="card">
            <Terms table={table} />
          </section>
        )}
        {view.you.host && (
          <Button kind="quiet" icon="trash" onClick={() => table.open("delete")}>
            {t("seat.delete")}
          </Button>
        )}
      </div>
    </Page>
  );
}

function JoinForm({ table }: { table: TableContext }) {
  const [name, setName] = useState(myName.value);
  const [busy, setBusy] = useState(false);
  async function join(event: Event) {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    myName.update(() => name.trim());
    await table.feed.sit("join", { name: name.trim() }).catch(toastError);
    setBusy(false);
  }
  return (
    <form class="stack" onSubmit={join}>
      <Field label={t("seat.join.name")}>
        <input
          required
          pattern=".*\S.*"
          value={name}
          maxLength={table.limits.name}
          autocomplete="given-name"
          onInput={(event) => setName(event.currentTarget.value)}
        />
      </Field>
      <Button type="submit" kind="primary" class="large" aria-disabled={busy}>
        {t("seat.join.sit")}
      </Button>
    </form>
  );
}
