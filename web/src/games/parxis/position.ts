import { t } from "../../words";
import type { Point } from "../point";
import { type Colour, isSafe, type Perspective } from "./geometry";

/** A place is "nest", a ring square ("12"), a corridor square ("c3") or "goal". */
export interface Move {
  move: string;
  from: string;
  to: string;
  path: string[];
  captures: boolean;
}

/** The `board` of a Parxís frame. */
export interface Position {
  colours: Colour[];
  pieces: string[][];
  die: number | null;
  bonus: number | null;
  sixes: number;
  barriers: number[];
  moves: Move[];
  /** For each place with a piece that cannot move, a move whose refusal says why. */
  tries: Record<string, string>;
  resigned: number[];
}

export interface Standing {
  seat: number;
  index: number;
  colour: Colour;
  place: string;
  point: Point;
}

export const onRing = (place: string) => /^\d/.test(place);

/** Every piece with its point. Two on one square stand side by side, unless one is `passing`. */
export function standings(
  { colours, pieces }: Pick<Position, "colours" | "pieces">,
  view: Perspective,
  passing?: { seat: number; index: number },
): Standing[] {
  const all = colours.flatMap((colour, seat) =>
    (pieces[seat] ?? []).map((place, index) => ({ seat, index, colour, place })),
  );
  const resting = all.filter(
    ({ seat, index }) => seat !== passing?.seat || index !== passing.index,
  );
  return all.map((piece) => {
    const { seat, index, colour, place } = piece;
    const here = resting.filter((it) => it.place === place && (onRing(place) || it.seat === seat));
    const side = here.length < 2 || !here.includes(piece) ? 0 : here[0] === piece ? -1 : 1;
    return { ...piece, point: view.spot(place, colour, index, side) };
  });
}

export function placeName(place: string): string {
  if (place === "nest") return t("board.parxis.nest");
  if (place === "goal") return t("board.parxis.goal");
  if (!onRing(place)) return t("board.parxis.corridor", { number: place.slice(1) });
  const key = isSafe(Number(place)) ? "board.parxis.safe_square" : "board.parxis.square";
  return t(key, { number: place });
}

export function describe(move: string): string {
  const [from = "", to = ""] = move.split("-");
  const end = (place: string) => (onRing(place) ? place : placeName(place));
  return `${end(from)} → ${end(to)}`;
}
