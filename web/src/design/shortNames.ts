/** Names for narrow places. Show them whole: CSS that cut them could make two alike again. */

/** What every computer is called first, in any of our languages. */
const TITLE = /^Robot (?=\p{L})/u;
/** As in "Anna (2)" and "Player 3". */
const NUMBER = / \(?\d+\)?$/;

/**
 * Each name in `lines` lines of so many `letters`, and no two alike. Whole words go first:
 * "Maria del Carme Soler" beside "Maria del Carme Roca" is "Maria Soler", or else "M. Soler".
 */
export function shortNames(names: readonly string[], letters: number, lines = 1): string[] {
  const forms = names.map((name) => formsOf(name, letters));
  return names.map((name, seat) => {
    const isOwn = (form: string) =>
      form === name || forms.every((others, at) => at === seat || !others.includes(form));
    const found = forms[seat]?.find((form) => fits(form, letters, lines) && isOwn(form));
    return found ?? `${cut(name, letters - `${seat + 1}`.length)}${seat + 1}`;
  });
}

/** The ways to write a name, the best first. */
function formsOf(name: string, letters: number): string[] {
  const number = NUMBER.exec(name)?.[0] ?? "";
  const words = name.replace(NUMBER, "").replace(TITLE, "").split(" ");
  const [first = "", ...rest] = words;
  const room = letters - number.length;
  const beginnings = words
    .map((_, dropped) => words.slice(0, words.length - dropped))
    .filter((kept) => kept.length === 1 || !isParticle(kept[kept.length - 1] ?? ""));
  const later = rest.filter((word) => !isParticle(word));
  const forms = [
    ...beginnings.map((kept) => kept.join(" ")),
    ...later.map((word) => `${first} ${word}`),
    ...later.map((word) => `${first} ${initial(word)}`),
    ...later.map((word) => `${initial(first)} ${word}`),
    cut(first, room),
    ...later.map((word) => `${initial(first)} ${cut(word, room - 3)}`),
    cut(words.join(" "), room, 2),
  ];
  return [name, ...forms.map((form) => form + number)];
}

/** Such as the "del" of "Maria del Carme". */
const isParticle = (word: string) => /^\p{Ll}{0,3}$/u.test(word);

const initial = (word: string) => `${[...word][0]}.`;

/** In so many letters, of which the `last` are from its end. */
function cut(text: string, letters: number, last = 0): string {
  const all = [...text];
  if (all.length <= letters) return text;
  const start = all.slice(0, Math.max(1, letters - last - 1));
  return `${start.join("")}…${all.slice(all.length - last).join("")}`;
}

/** Whether it fits when it is wrapped between words. */
function fits(text: string, letters: number, lines: number): boolean {
  const widths = text.split(" ").map((word) => [...word].length);
  let [used, line] = [0, letters];
  for (const width of widths) {
    if (line + 1 + width <= letters) line += 1 + width;
    else [used, line] = [used + 1, width];
  }
  return used <= lines && Math.max(...widths) <= letters;
}
