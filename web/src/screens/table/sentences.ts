import type { Step } from "../../api/types";
import { say, t } from "../../words";

/** A step in words, and first of all that its player did not make it in time. */
export function told(step: Step, names: string[]): string {
  const text = inSentences([step], names);
  return step.event.by === "timer" ? `${t("seat.timed_out")} ${text}` : text;
}

/** What one player's steps did, with their name said once. */
export function inSentences(steps: Step[], names: string[]): string {
  const sentences = steps.flatMap(({ says }) => says.map((sentence) => say(sentence, names)));
  return asOneSentence(sentences, names[steps[0]?.event.seat ?? 0] ?? "");
}

/** Joins the sentences that have `name` for their subject: "Anna throws 5; enters a piece." */
export function asOneSentence(sentences: string[], name: string): string {
  // Catalan has the name as a label, which needs no article.
  const subject = sentences[0]?.startsWith(`${name}: `) ? `${name}: ` : `${name} `;
  return sentences.reduce((text, sentence, index) => {
    const before = sentences[index - 1];
    if (before === undefined) return sentence;
    const continues =
      before.startsWith(subject) && before.endsWith(".") && sentence.startsWith(subject);
    return continues
      ? `${text.slice(0, -1)}; ${sentence.slice(subject.length)}`
      : `${text} ${sentence}`;
  }, "");
}
