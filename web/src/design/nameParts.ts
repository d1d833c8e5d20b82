/** Which part of a name tells it from the others at its table. */

/** So much of a name is in sight in the narrowest place. */
const SURELY_SHOWN = 5;
/** A word is split where it differs, if that is further in than this. */
const LONGEST_STEM = 6;
const NUMBER = / \(?\d+\)?$/;

export interface NameParts {
  before: string;
  telling: string;
  after: string;
  /** As in "Anna (2)" and "Player 3". */
  number: string;
}

/** "Maria del Carme Puig" beside "Maria del Carme Soler" is told by "Puig". */
export function nameParts(name: string, among: readonly string[]): NameParts {
  const number = NUMBER.exec(name)?.[0] ?? "";
  const letters = [...name.replace(NUMBER, "")];
  const differsAt = (other: string) => {
    const others = [...other.replace(NUMBER, "")];
    return letters.findIndex((letter, place) => letter !== others[place]);
  };
  const shared = Math.max(0, ...among.map(differsAt));
  if (shared < SURELY_SHOWN) return { before: "", telling: letters.join(""), after: "", number };
  const space = letters.lastIndexOf(" ", shared);
  const start = shared - space > LONGEST_STEM + 1 ? shared - 1 : Math.max(space, 0);
  const next = letters.indexOf(" ", shared + 1);
  const end = next < 0 ? letters.length : next;
  const part = (from: number, to?: number) => letters.slice(from, to).join("");
  return { before: part(0, start), telling: part(start, end), after: part(end), number };
}

/** Without the middle words that it shares with another: "Maria Puig" for that one. */
export function withoutSharedWords(name: string, among: readonly string[]): string {
  const { before, telling, after, number } = nameParts(name, among);
  return telling.startsWith(" ") ? before.split(" ")[0] + telling + after + number : name;
}
