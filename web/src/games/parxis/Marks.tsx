/** What is drawn on the board for a moment: the last move, barriers, and the ways on offer. */
import { FlatDie } from "../Die";
import type { Playback } from "../playback";
import { distance, listed, towards } from "../point";
import type { Choosing } from "./choosing";
import { type Home, onRing, type Perspective, type Square } from "./geometry";
import { optionsOf } from "./options";
import { movingSeat, type Position } from "./position";
import { SquareNumber } from "./Surface";
import type { Scene } from "./script";
import { Trail } from "./Trail";

interface Props {
  view: Perspective;
  playback: Playback<Position, Scene>;
  choosing: Choosing;
}

/** Under the pieces. With `spotlight`, all but the ways on offer is shaded. */
export function Marks({ view, playback, choosing, spotlight }: Props & { spotlight: boolean }) {
  const { frame, scene, lastMove, props } = playback;
  const { colours, barriers, moves } = frame.board;
  const colour = colours[movingSeat(frame)] ?? "";
  const outline = (place: string, of = colour) => listed(view.place(place, of).outline);
  const { options, origins, marked, previewed } = choosing;
  const lastColour = lastMove && colourMoved(frame.board, lastMove);
  const suggested = !scene && optionsOf(moves).find(({ id }) => id === props.suggestion);
  const traced = suggested || options.find(({ id }) => id === previewed);
  const lit = new Set([...origins, ...[...marked, traced || []].flat().flatMap((it) => it.path)]);
  return (
    <svg class="marks" viewBox={view.box} aria-hidden="true">
      {lastColour &&
        lastMove.move
          .split("-")
          .filter((place) => place !== "nest")
          .map((place, index) => (
            <polygon key={index} class={`last ${lastColour}`} points={outline(place, lastColour)} />
          ))}
      {barriers.map(String).map((place) => {
        const { pair, pairScale } = view.square(place);
        return (
          <polyline
            key={place}
            class="barrier"
            points={listed(pair)}
            stroke-width={11.6 * pairScale}
          />
        );
      })}
      {spotlight && (
        <path
          class="shade"
          d={`M${listed(view.corners("corner"))}z${[...lit].map((it) => `M${outline(it)}z`).join("")}`}
        />
      )}
      {[...new Set(marked.map(({ to }) => to))].map((place) => (
        <g key={place} class="landing" data-landing={place}>
          <polygon points={outline(place)} />
          {onRing(place) && <SquareNumber view={view} place={place} />}
        </g>
      ))}
      {traced && (
        <Trail
          view={view}
          colour={colour}
          places={traced.from === "nest" ? traced.path : [traced.from, ...traced.path]}
          class={suggested ? "suggested" : "previewed"}
        />
      )}
    </svg>
  );
}

/** Over the pieces, for one may stand there: where each way ends, and with which dice. */
export function Landings({ view, playback: { frame }, choosing }: Props) {
  const { colours, pieces } = frame.board;
  const seat = movingSeat(frame);
  const isTaken = (place: string) =>
    (onRing(place) ? pieces.flat() : (pieces[seat] ?? [])).includes(place);
  return (
    <svg class="landings" viewBox={view.box} aria-hidden="true">
      {choosing.marked.map(({ id, to, dice }) => {
        const place = view.place(to, colours[seat] ?? "");
        const { x, y } = place.centre;
        if (!choosing.pieceFirst) return <circle key={id} cx={x} cy={y} r="4.6" />;
        const { spots, side } = diceOn(place, dice.length, isTaken(to));
        return dice.map((face, index) => {
          const { x, y } = spots[index] ?? place.centre;
          const transform = `translate(${x - side / 2} ${y - 0.55 * side}) scale(${side / 100})`;
          return <FlatDie key={`${id} ${index}`} face={face} transform={transform} />;
        });
      })}
    </svg>
  );
}

/** Dice lie where pieces would stand. If one does, they shrink to its side, away from the number. */
function diceOn(place: Square | Home, count: number, taken: boolean) {
  const { centre } = place;
  const pair = "pair" in place ? place.pair : place.spots.slice(1);
  if (!taken) return count === 1 ? { spots: [centre], side: 8 } : { spots: pair, side: 6.6 };
  const [inner = centre] = pair;
  const beside = (units: number) => towards(centre, inner, units / distance(centre, inner));
  return { spots: [beside(6), beside(11.5)], side: 5.5 };
}

/** A seat that is home moves a partner's pieces. When those reach the goal, nobody can tell whose. */
function colourMoved(
  { colours, pieces, teams, finished }: Position,
  last: { seat: number; move: string },
) {
  const team = teams?.find((seats) => seats.includes(last.seat));
  if (!team || !finished.includes(last.seat)) return colours[last.seat];
  const [, to = ""] = last.move.split("-");
  return to === "goal" ? undefined : colours[team.find((seat) => pieces[seat]?.includes(to)) ?? -1];
}
