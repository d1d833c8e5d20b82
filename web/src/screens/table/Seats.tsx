/** The players at a glance. */
import { useEffect, useRef } from "preact/hooks";
import type { Frame, Seat } from "../../api/types";
import { Icon } from "../../design/Icon";
import { shortNames } from "../../design/shortNames";
import { media } from "../../device/settings";
import { sidesOf } from "../../games/teams";
import { t } from "../../words";
import { SeatClock } from "./Clock";
import { hasRemotePlayers, type TableContext } from "./context";
import { seatStatus } from "./Players";
import { Bubble, useFreshReactions } from "./Reactions";
import { hasFace, SeatFace } from "./SeatFace";
import "./partners.css";

const isRoomy = media("(min-width: 40rem) and (min-height: 34rem)");

export function Seats({ table, frame }: { table: TableContext; frame: Frame }) {
  const { view, ui, names } = table;
  const current = useRef<HTMLLIElement>(null);
  const followed = frame.outcome?.winners[0] ?? frame.turn;
  const reactions = useFreshReactions(view);
  // A reaction has brought its sender into sight.
  const isReacting = reactions.length > 0;
  useEffect(() => {
    if (!isReacting) current.current?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [followed, isReacting]);
  const letters = isRoomy.value ? (names.length > 2 ? 11 : 24) : 10;
  const short = shortNames(names, letters);
  const wonHere = (seat: number) => view.outcome?.winners.includes(seat) ?? false;
  const isSeries = view.seats.some((seat, number) => seat.wins > +wonHere(number));
  const sides = sidesOf(ui, frame.board, names.length);
  return (
    <ol class={`bare-list seats ${names.length > 2 ? "many" : ""}`} aria-label={t("seat.players")}>
      {sides.flat().map((number) => {
        const seat = view.seats[number] as Seat;
        const isJoined = sides.some((side) => side.indexOf(number) > 0);
        const reaction = reactions.findLast((line) => line.seat === number);
        const toPlay = !frame.outcome && frame.turn === number;
        // The server has counted a win that the board may not have reached.
        const wins = seat.wins - +(wonHere(number) && !frame.outcome);
        return (
          <li
            key={number}
            class={isJoined ? "partner" : undefined}
            ref={number === followed ? current : null}
          >
            <button
              type="button"
              class={seat.resigned ? "seat resigned" : "seat"}
              aria-current={toPlay}
              onClick={() => table.open("players")}
            >
              <span class={hasFace(seat) ? "avatar faced" : "avatar"}>
                <SeatFace seat={seat} />
                <span class="token">
                  <ui.Token board={frame.board} seat={number} />
                </span>
              </span>
              <bdi class="name" title={names[number]}>
                {short[number]}
              </bdi>
              <span class="marks" title={seatStatus(seat)}>
                {frame.outcome?.winners.includes(number) && <Icon name="trophy" />}
                {seat.resigned && <Icon name="flag" />}
                {(seat.stand_in || seat.program) && !seat.resigned && <Icon name="computer" />}
                {!seat.bot && hasRemotePlayers(view) && (
                  <span class={seat.connected ? "presence here" : "presence"} />
                )}
                <span class="visually-hidden">{seatStatus(seat)}</span>
                {isSeries && (
                  <span class="badge tally" role="img" aria-label={t("seat.wins", { count: wins })}>
                    {wins}
                  </span>
                )}
              </span>
              <SeatClock table={table} seat={number} />
            </button>
            {reaction && <Bubble key={reaction.id} line={reaction} />}
          </li>
        );
      })}
    </ol>
  );
}
