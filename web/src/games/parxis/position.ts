import type { Frame, Schema } from "../../api/types";
import { t } from "../../words";
import type { Point } from "../point";
import { isHome, onRing, type Perspective } from "./geometry";

/** The `board` of a frame. A place is "nest", a ring square ("12"), a corridor's ("c3") or "goal". */
export type Position = Schema<"ParxisBoard">;
export type Move = Schema<"ParxisMove">;

export interface PieceId {
  seat: number;
  index: number;
}

export interface PlacedPiece extends PieceId {
  colour: string;
  place: string;
  point: Point;
  scale: number;
}

export const isSame = (one: PieceId, other?: PieceId) =>
  one.seat === other?.seat && one.index === other.index;

/** A piece in a roomy nest is drawn larger. */
const nestScale = (view: Perspective) => Math.min(1.25, view.nestRadius / 20);

/** Every piece with its point. Two on one square stand side by side, unless one is `passing`. */
export function placePieces(
  { colours, pieces }: Pick<Position, "colours" | "pieces">,
  view: Perspective,
  passing?: PieceId,
): PlacedPiece[] {
  const all = colours.flatMap((colour, seat) =>
    (pieces[seat] ?? []).map((place, index) => ({ seat, index, colour, place })),
  );
  const resting = all.filter((piece) => !isSame(piece, passing));
  return all.map((piece) => {
    const { seat, index, colour, place } = piece;
    if (isHome(place)) {
      const { spots, centre } = view.home(place, colour);
      const scale = place === "nest" ? nestScale(view) : 1;
      return { ...piece, point: spots[index] ?? centre, scale };
    }
    const { centre, pair, pairScale } = view.square(place, colour);
    const here = resting.filter((it) => it.place === place && (onRing(place) || it.seat === seat));
    // The one drawn later stands in front.
    const side = here.length > 1 && pair.toSorted((a, b) => a.y - b.y)[here.indexOf(piece)];
    return { ...piece, point: side || centre, scale: side ? pairScale : 1 };
  });
}

/** The seat whose pieces are being moved: the one in turn, or a partner once that one is home. */
export const movingSeat = ({ board, turn }: { board: Position; turn: number }) =>
  board.moving ?? turn;

export function placeName(place: string, safe = false): string {
  if (isHome(place)) return t(`board.parxis.${place}`);
  if (!onRing(place)) return t("board.parxis.corridor", { number: place.slice(1) });
  return t(safe ? "board.parxis.safe_square" : "board.parxis.square", { number: place });
}

export function prompt({ board, dice_due }: Frame<Position>): string {
  const { bonus, sixes, doubles, moves, dice: unplayed = [] } = board;
  if (dice_due > 0) {
    if (sixes || doubles) return t("board.throw_again");
    return t(dice_due > 1 ? "board.parxis.throw_two" : "board.throw_die");
  }
  if (bonus) return t("board.parxis.bonus", { count: bonus });
  if (moves[0]?.from === "nest") return t("board.parxis.enter");
  const [first, second] = unplayed;
  if (first && second) return t("board.parxis.advance_two", { first, second });
  return t("board.parxis.advance", { count: moves[0]?.path.length ?? 0 });
}

export function describe(move: string): string {
  const end = (place: string) => (onRing(place) ? place : placeName(place));
  return move.split("-").map(end).join(" → ");
}
