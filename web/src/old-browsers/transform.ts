/** `translate`, `rotate` and `scale` as parts of one `transform`. The build shares this. */
export const PARTS = ["translate", "rotate", "scale", "transform"];
export const TRANSFORM = PARTS.map((part) => `var(--${part})`).join(" ");

/** One property's value, given as its words, in the form that `transform` takes. */
export function partOf(property: string, words: string[]): string {
  if (words.length === 0 || words[0] === "none") return NOTHING[property] ?? "";
  return property === "transform" ? words.join(" ") : `${property}(${words.join(", ")})`;
}

const NOTHING: Record<string, string> = {
  translate: "translate(0)",
  rotate: "rotate(0deg)",
  scale: "scale(1)",
  transform: "scale(1)",
};
