/** How much of a score grid fits. Lengths are in rem, as in `score-grid.css`. */

interface Size {
  width: number;
  height: number;
}

const ROW = 2.75;
const LABELS = 6.25;
const COLUMN = { narrowest: 2.75, widest: 6 };
/** For a player who is not to move, on a crowded sheet: three small digits. */
const SLIM_COLUMN = 1.625;
/** A generous width for one letter of a name. */
const LETTER = 0.5;
/** The same in the smaller letters of a folded sheet. */
const SMALL_LETTER = 0.39;

/** A column so many times wider than its name has room for larger letters. */
const ROOMY = 1.25;

export function isTooShort({ height }: Size, boxes: number): boolean {
  return height < (boxes + 2) * ROW;
}

/**
 * How many players are side by side, and how many letters of a name go across a column.
 * A folded sheet that cannot show them all is `slim`: only the column to write in is a finger
 * wide, and badges stand for the names.
 */
export function columnsThatFit({ width }: Size, names: string[], folded: boolean) {
  const longest = Math.max(...names.map((name) => name.split(" ")[0]?.length ?? 0));
  const column = Math.min(Math.max(COLUMN.narrowest, longest * LETTER), COLUMN.widest);
  const room = folded ? (width - LABELS) / 2 : width - LABELS;
  // Two players always see each other.
  const named = Math.max(2, Math.floor(room / column));
  const slim = folded && named < names.length;
  const slims = Math.floor((room - COLUMN.narrowest) / SLIM_COLUMN);
  const count = Math.min(names.length, Math.max(named, slim ? 1 + slims : 0));
  const across = Math.max(room / count, COLUMN.narrowest) / (folded ? SMALL_LETTER : LETTER);
  const longestWord = Math.max(...names.flatMap((name) => name.split(" ")).map((it) => it.length));
  return { count, slim, letters: Math.floor(across), roomy: across > ROOMY * longestWord };
}

/** The first of `count` columns that include `follow`. They move a page at a time. */
export function firstShown(follow: number, count: number, players: number): number {
  return Math.min(follow - (follow % count), players - count);
}
