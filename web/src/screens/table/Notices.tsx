/** What needs an answer, or cannot be ignored, before play and during it. */

import { useEffect, useRef } from "preact/hooks";
import { IS_POCKET } from "../../api/edition";
import type { View } from "../../api/types";
import { Button } from "../../design/Button";
import { toast } from "../../design/Toasts";
import { t, written } from "../../words";
import type { TableContext } from "./context";
import { NextGame } from "./NextGame";
import { Lasting, Notice } from "./Notice";
import { SeatNotices } from "./SeatNotices";

/** A socket that is back within this long is not worth a word. */
const BLINK_MS = 1200;

export function Notices({ table }: { table: TableContext }) {
  const { view, feed } = table;
  useNewsOfMyOffer(view);
  return (
    <>
      {!IS_POCKET && feed.witness.alarm && (
        <Notice bad icon="alert" text={t("seat.dice.alarm")}>
          <Button onClick={() => table.open("dice")}>{t("seat.dice.details")}</Button>
        </Notice>
      )}
      {feed.witness.restored && (
        <Notice icon="shield" text={t("seat.dice.new_seal.notice")}>
          <Button onClick={() => feed.witness.dismissRestored()}>{t("page.ok")}</Button>
        </Notice>
      )}
      {feed.connection.value === "offline" && (
        <Lasting ms={BLINK_MS}>
          <Notice bad icon="offline" text={t("seat.offline")} />
        </Lasting>
      )}
      <Offer key={view.offer?.id} table={table} />
      <SeatNotices table={table} />
      <NextGame view={view} />
      {view.status === "playing" && <Absence table={table} />}
    </>
  );
}

function Absence({ table: { view, names, ask } }: { table: TableContext }) {
  const { you, seats, turn } = view;
  const stoodIn = you.seats.filter((seat) => seats[seat]?.stand_in && !seats[seat].resigned);
  const reclaim = () => Promise.all(stoodIn.map((seat) => ask({ action: "reclaim", seat })));
  const onTurn = seats[turn];
  const absent =
    onTurn?.name &&
    !onTurn.bot &&
    !onTurn.connected &&
    !onTurn.stand_in &&
    !you.seats.includes(turn);
  return (
    <>
      {stoodIn.length > 0 && (
        <Notice icon="computer" text={t("seat.stood_in")}>
          <Button kind="primary" onClick={reclaim}>
            {t("seat.reclaim")}
          </Button>
        </Notice>
      )}
      {absent && you.seats.length + +you.host > 0 && (
        <Lasting key={turn} ms={BLINK_MS}>
          <Notice icon="person" text={t("seat.absent", { player: names[turn] ?? "" })}>
            {you.manages && !view.clock && (
              <Button onClick={() => ask({ action: "stand_in", seat: turn })}>
                {t("seat.hand_over")}
              </Button>
            )}
          </Notice>
        </Lasting>
      )}
      {view.paused && you.seats.length === 0 && <Notice icon="clock" text={t("seat.paused")} />}
    </>
  );
}

function Offer({ table: { view, names, ask } }: { table: TableContext }) {
  const { offer, you } = view;
  if (!offer) return null;
  const icon = offer.kind === "draw" ? "draw" : "undo";
  const answer = (action: "accept" | "decline") => () => ask({ action, offer: offer.id });
  const text = t(`seat.offer.${offer.kind}`, { player: names[offer.seat] ?? "" });
  if (offer.waiting_for.some((seat) => you.seats.includes(seat))) {
    return (
      <Notice icon={icon} text={text} asks>
        <Button kind="primary" onClick={answer("accept")}>
          {t(`seat.offer.accept.${offer.kind}`)}
        </Button>
        <Button onClick={answer("decline")}>{t("seat.offer.decline")}</Button>
      </Notice>
    );
  }
  if (!you.seats.includes(offer.seat)) return <Notice icon={icon} text={text} />;
  const players = written(offer.waiting_for.map((seat) => names[seat] ?? ""));
  return (
    <Notice icon={icon} text={t("seat.offer.waiting", { players })}>
      <Button onClick={answer("decline")}>{t("seat.offer.withdraw")}</Button>
    </Notice>
  );
}

/** An offer that is turned down would otherwise just vanish. */
function useNewsOfMyOffer(view: View): void {
  const previous = useRef(view);
  useEffect(() => {
    const { offer, you, events } = previous.current;
    previous.current = view;
    const agreed =
      view.status === "over" || (view.events > events && view.last?.event.type === "take_back");
    if (offer && you.seats.includes(offer.seat) && !view.offer && !agreed)
      toast(t("seat.offer.ended"), "close");
  }, [view]);
}
