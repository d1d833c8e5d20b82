/** What needs an answer, or cannot be ignored. */
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { View } from "../../api/types";
import { Button } from "../../design/Button";
import { Icon, type IconName } from "../../design/Icon";
import { toast } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { t, written } from "../../words";
import type { TableContext } from "./context";

/** A socket that is back within this long is not worth a word. */
const BLINK_MS = 1200;

export function Notices({ table }: { table: TableContext }) {
  const { view, feed, names, ask } = table;
  const { alarm } = feed.witness;
  const playing = view.status === "playing";
  const stoodIn = view.you.seats.filter(
    (seat) => view.seats[seat]?.stand_in && !view.seats[seat].resigned,
  );
  const reclaim = () => Promise.all(stoodIn.map((seat) => ask({ action: "reclaim", seat })));
  const onTurn = view.seats[view.turn];
  const absent =
    onTurn?.name && !onTurn.connected && !onTurn.stand_in && !view.you.seats.includes(view.turn);
  useNewsOfSeats(view);
  return (
    <>
      {alarm && (
        <Notice bad icon="alert" text={t("seat.dice.alarm")}>
          <Button onClick={() => table.open("dice")}>{t("seat.dice.details")}</Button>
        </Notice>
      )}
      <Offline table={table} />
      <Offer table={table} />
      {playing && stoodIn.length > 0 && (
        <Notice icon="computer" text={t("seat.stood_in")}>
          <Button kind="primary" onClick={reclaim}>
            {t("seat.reclaim")}
          </Button>
        </Notice>
      )}
      {playing && absent && view.you.host && (
        <Lasting key={view.turn}>
          <Notice icon="person" text={t("seat.absent", { player: names[view.turn] ?? "" })}>
            <Button onClick={() => ask({ action: "stand_in", seat: view.turn })}>
              {t("seat.hand_over")}
            </Button>
          </Notice>
        </Lasting>
      )}
    </>
  );
}

export function Offline({ table }: { table: TableContext }) {
  return table.feed.connection.value !== "offline" ? null : (
    <Lasting>
      <Notice bad icon="offline" text={t("seat.offline")} />
    </Lasting>
  );
}

function Offer({ table }: { table: TableContext }) {
  const { view, names, ask } = table;
  const { offer, you } = view;
  if (!offer) return null;
  const icon = offer.kind === "draw" ? "draw" : "undo";
  const decline = () => ask({ action: "decline" });
  const text = t(`seat.offer.${offer.kind}`, { player: names[offer.seat] ?? "" });
  if (offer.waiting_for.some((seat) => you.seats.includes(seat))) {
    return (
      <Notice icon={icon} text={text} chime>
        <Button kind="primary" onClick={() => ask({ action: "accept" })}>
          {t("seat.offer.accept")}
        </Button>
        <Button onClick={decline}>{t("seat.offer.decline")}</Button>
      </Notice>
    );
  }
  if (!you.seats.includes(offer.seat)) return <Notice icon={icon} text={text} />;
  const players = written(offer.waiting_for.map((seat) => names[seat] ?? ""));
  return (
    <Notice icon={icon} text={t("seat.offer.waiting", { players })}>
      <Button onClick={decline}>{t("seat.offer.withdraw")}</Button>
    </Notice>
  );
}

/** Remarks on what would otherwise just vanish: my offer, or my seat. */
function useNewsOfSeats(view: View): void {
  const previous = useRef(view);
  useEffect(() => {
    const { offer, you, events } = previous.current;
    previous.current = view;
    const agreed =
      view.status === "over" || (view.events > events && view.last?.event.type === "take_back");
    if (offer && you.seats.includes(offer.seat) && !view.offer && !agreed)
      toast(t("seat.offer.ended"), "close");
    if (view.you.seats.length < you.seats.length) toast(t("seat.moved_away"), "person");
  }, [view]);
}

interface NoticeProps {
  icon: IconName;
  text: string;
  bad?: boolean;
  chime?: boolean;
  children?: ComponentChildren;
}

function Notice({ icon, text, bad, chime, children }: NoticeProps) {
  useEffect(() => {
    if (!bad) announce(text);
    if (chime) sound("chat");
  }, [text]);
  return (
    <div class={bad ? "notice table-notice bad" : "notice table-notice"}>
      <p role={bad ? "alert" : undefined}>
        <Icon name={icon} />
        <span>{text}</span>
      </p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

function Lasting({ children }: { children: ComponentChildren }) {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), BLINK_MS);
    return () => clearTimeout(timer);
  }, []);
  return due ? children : null;
}
