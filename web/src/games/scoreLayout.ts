/** How much of a score grid fits. Lengths are in rem, as in `score-grid.css`. */

interface Size {
  width: number;
  height: number;
}

const ROW = 2.75;
const LABELS = 6.25;
const COLUMN = { narrowest: 2.75, widest: 6 };
/** A generous width for one letter of a name. */
const LETTER = 0.5;

export function isTooShort({ height }: Size, boxes: number): boolean {
  return height < (boxes + 2) * ROW;
}

export function columnsThatFit({ width }: Size, names: string[], folded: boolean): number {
  const letters = Math.max(...names.map((name) => name.split(" ")[0]?.length ?? 0));
  const column = Math.min(Math.max(COLUMN.narrowest, letters * LETTER), COLUMN.widest);
  const room = folded ? (width - LABELS) / 2 : width - LABELS;
  // Two players always see each other.
  return Math.min(names.length, Math.max(2, Math.floor(room / column)));
}

/** The first of `count` columns that include `follow`. They move a page at a time. */
export function firstShown(follow: number, count: number, players: number): number {
  return Math.min(follow - (follow % count), players - count);
}
