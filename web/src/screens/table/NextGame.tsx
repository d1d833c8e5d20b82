/** For those who play a move a day: once I have moved here, the next game that waits for me. */
import type { Summary, View } from "../../api/types";
import { LinkButton } from "../../design/Button";
import { useLoad } from "../../design/useLoad";
import { refreshMe } from "../../device/me";
import { seatNames, t, written } from "../../words";
import { Notice } from "./Notice";

export function NextGame({ view }: { view: View }) {
  const { last, you, seats, turn } = view;
  const hasMoved = last?.event.by === "person" && you.seats.includes(last.event.seat);
  // With a rival who is here, or the computer, my turn comes again in a moment.
  const rival = seats[turn];
  const mustWait = rival?.name && !rival.connected && !rival.stand_in && !you.seats.includes(turn);
  const isDone = view.status === "playing" && hasMoved && mustWait;
  return isDone ? <Offer key={view.events} here={view.id} /> : null;
}

function Offer({ here }: { here: string }) {
  const tables = useLoad(refreshMe, []).value?.tables ?? [];
  const [next] = tables
    .filter((table) => table.id !== here && table.waiting_for_you && rivalsAt(table).length > 0)
    .sort((a, b) => a.updated - b.updated);
  if (!next) return null;
  const text = t("seat.next_game", {
    game: t(`${next.game}.name`),
    names: written(rivalsAt(next)),
  });
  return (
    <Notice icon="next" text={text}>
      <LinkButton href={`/t/${next.id}`}>{t("seat.next_game.open")}</LinkButton>
    </Notice>
  );
}

/** The people there who are not at this screen. */
function rivalsAt({ seats, you }: Summary): string[] {
  return seatNames(seats).filter((_, seat) => seats[seat]?.name && !you.seats.includes(seat));
}
