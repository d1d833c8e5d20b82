import type { Frame } from "../../api/types";
import { shortNames } from "../../design/shortNames";
import { Die } from "../Die";
import { listed, type Point, towards } from "../point";
import { teamLetter } from "../teams";
import type { Perspective } from "./geometry";
import { movingSeat, type Position } from "./position";

interface Props {
  view: Perspective;
  frame: Frame<Position>;
  names: string[];
  pixelsPerUnit: number;
  /** By seat. */
  lastDice: Map<number, number[]>;
}

/** The letters of a name stop shrinking before the board does, so fewer of them fit. */
const LETTERS_PER_SCALE = 8;
const FEWEST_LETTERS = 8;
const MOST_LETTERS = 15;

/** By each nest, its player's name and last throw. The nest whose pieces are to move is lit. */
export function Owners({ view, frame, names, pixelsPerUnit, lastDice }: Props) {
  const { colours, teams } = frame.board;
  const letters = Math.floor(LETTERS_PER_SCALE * pixelsPerUnit);
  const short = shortNames(names, Math.max(FEWEST_LETTERS, Math.min(letters, MOST_LETTERS)));
  const placed = ({ x, y }: Point) => ({
    left: `${50 + (100 * x) / view.width}%`,
    top: `${50 + (100 * y) / view.height}%`,
  });
  const nest = view.home("nest", colours[movingSeat(frame)] ?? "");
  const lit = nest.outline.map((corner) => towards(corner, nest.centre, 1 / view.nestRadius));
  return (
    <div class="owners" aria-hidden="true">
      <svg viewBox={view.box} aria-hidden="true">
        {!frame.outcome && <polygon class="moving" points={listed(lit)} />}
      </svg>
      {colours.map((colour, seat) => {
        const team = teams?.findIndex((seats) => seats.includes(seat));
        const { point, angle } = nameplate(view, colour);
        return (
          <div key={colour}>
            <span
              class={`owner-name ${seat === frame.turn && !frame.outcome ? "playing" : ""}`}
              style={{ ...placed(point), rotate: `${angle}deg`, "--below": Math.sign(point.y) }}
            >
              {team !== undefined && <b>{teamLetter(team)}</b>}
              <bdi>{short[seat]}</bdi>
            </span>
            <span class="owner-dice" style={placed(view.byNest("dice", colour))}>
              {lastDice.get(seat)?.map((face, index) => (
                <Die key={index} face={face} />
              ))}
            </span>
          </div>
        );
      })}
    </div>
  );
}

/** Level on a square board. On the others it follows the edge, but is never upside down. */
function nameplate(view: Perspective, colour: string): { point: Point; angle: number } {
  const { x, y } = view.byNest("name", colour);
  if (view.arms === 4) return { point: { x, y: y + Math.sign(y) * 29.5 }, angle: 0 };
  return { point: { x, y }, angle: (-Math.atan(x / y) * 180) / Math.PI };
}
