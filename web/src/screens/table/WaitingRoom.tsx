/** Before play: the invitation for those who are in, and the rules and a chair for those who come. */
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { NameForm } from "../../design/NameForm";
import { Page } from "../../design/Page";
import { Share } from "../../design/Share";
import { announce } from "../../device/announce";
import { myName } from "../../device/me";
import { artOf } from "../../games";
import { t, written } from "../../words";
import { clubAddress } from "../club/counting";
import { ChatButton } from "./Chat";
import type { Panel, TableContext } from "./context";
import { isMember } from "./feed";
import { Notices } from "./Notices";
import { Panels } from "./Panels";
import { Players } from "./Players";
import { Terms } from "./Terms";

export function WaitingRoom({ table, panel }: { table: TableContext; panel: Panel | null }) {
  const { view, info, names } = table;
  const Art = artOf(view.game);
  const seated = names.filter((_, seat) => !view.seats[seat]?.open);
  const missing = t("seat.waiting_for", { count: names.length - seated.length });
  const member = isMember(view);
  useEffect(() => announce(missing), [missing]);
  return (
    <Page
      title={t(`${view.game}.name`)}
      back={clubAddress(view.club) ?? "/"}
      layout="wide"
      class="waiting-room"
      actions={<ChatButton table={table} />}
    >
      <Notices table={table} />
      {member ? (
        <section class="card stack invitation">
          <div>
            <h2>{missing}</h2>
            <p class="soft">{t(view.club ? "club.seat.listed" : "seat.invite.how")}</p>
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
          <NameForm
            large
            label={t("seat.join.name")}
            name={myName.value}
            action={t("seat.join.sit")}
            onSubmit={(name) => table.feed.join(name)}
          />
        </section>
      )}
      <div class="stack">
        <section class="card stack">
          <h3>{t("seat.players")}</h3>
          <Players table={table} />
          {member && <AddPlayer table={table} />}
          {view.you.manages && seated.length >= info.seats.min && (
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
      <Panels table={table} panel={panel} told={0} />
    </Page>
  );
}

/** For a shared screen: another person sits down at this same device. */
function AddPlayer({ table: { feed, names, limits } }: { table: TableContext }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <Button icon="plus" onClick={() => setAsking(true)}>
        {t("seat.join.another")}
      </Button>
      {asking && (
        <Dialog title={t("seat.join.another")} onClose={close}>
          <NameForm
            large
            label={t("seat.join.another.name")}
            action={t("seat.join.another.sit")}
            onSubmit={(name) => feed.join(unlike(names, name, limits.name)).then(close)}
          />
        </Dialog>
      )}
    </>
  );
}

/** Under a name that this device already holds, the server would give the same seat again. */
function unlike(taken: string[], name: string, longest: number): string {
  const { compare } = new Intl.Collator(undefined, { sensitivity: "accent" });
  let free = name;
  for (let copy = 2; taken.some((other) => compare(other, free) === 0); copy++) {
    const number = ` (${copy})`;
    free = [...name].slice(0, longest - number.length).join("") + number;
  }
  return free;
}
