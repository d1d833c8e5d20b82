/**
 * Time that runs down on the screen. The server is the judge, and sets it right with each view.
 * With no connection it stands as it was last known, since the turn may have passed.
 */
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../../design/Icon";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { language, t } from "../../words";
import { span } from "../../words/time";
import { clockFace } from "./clockFace";
import type { TableContext } from "./context";

const URGENT_SECONDS = 10;

/** One seat's clock, in a game that has them. */
export function SeatClock(props: { table: Pick<TableContext, "view" | "feed">; seat: number }) {
  const { table, seat } = props;
  const { view, feed } = table;
  const { clock } = view;
  if (!clock || view.seats[seat]?.bot) return null;
  const left = clock.left[seat] ?? 0;
  const running = clock.running === seat;
  return (
    <Time
      class={running ? "clock running" : "clock"}
      most={left}
      endsAt={running ? feed.receivedAt + (clock.delay + left) * 1000 : null}
      stoppedAt={stoppedAt(feed)}
      mine={view.you.seats.includes(seat)}
    />
  );
}

/** The time until the computer plays this turn, in a game with a turn timer. */
export function TurnTimer({ table: { view, feed } }: { table: TableContext }) {
  if (view.time_left === null || view.timer === null) return null;
  return (
    <Time
      class="badge"
      most={view.timer}
      endsAt={feed.receivedAt + view.time_left * 1000}
      stoppedAt={stoppedAt(feed)}
      mine={view.you.seats.includes(view.turn)}
      icon
    />
  );
}

function stoppedAt({ silentSince, receivedAt }: TableContext["feed"]): number | null {
  return silentSince === null ? null : Math.max(silentSince, receivedAt);
}

interface TimeProps {
  class: string;
  /** In seconds. It shows no more than this. */
  most: number;
  /** By `performance.now`, which a change of the device's clock does not move. Null: stopped. */
  endsAt: number | null;
  stoppedAt: number | null;
  mine: boolean;
  icon?: boolean;
}

function Time({ class: look, most, endsAt, stoppedAt, mine, icon }: TimeProps) {
  const [, redraw] = useState({});
  const runs = endsAt !== null && stoppedAt === null;
  const remaining = endsAt === null ? most : (endsAt - (stoppedAt ?? performance.now())) / 1000;
  const left = Math.max(0, Math.min(most, remaining));
  const urgent = left < URGENT_SECONDS;
  useEffect(() => {
    if (!runs || left === 0) return;
    const timer = setTimeout(() => redraw({}), urgent ? 100 : (remaining % 1) * 1000 + 10);
    return () => clearTimeout(timer);
  });
  const label = t("seat.time_left", { time: span(Math.floor(left)) });
  const warns = urgent && mine && runs;
  useEffect(() => {
    if (!warns) return;
    announce(label);
    sound("refused");
  }, [warns]);
  return (
    <span class={urgent ? `${look} bad` : look} role="timer" aria-label={label}>
      {icon && <Icon name="clock" />}
      {clockFace(left, language(), !icon)}
    </span>
  );
}
