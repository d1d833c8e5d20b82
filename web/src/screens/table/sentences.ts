/** Joins the sentences that have `name` for their subject: "Anna throws 5; enters a piece." */
export function asOneSentence(sentences: string[], name: string): string {
  const subject = `${name} `;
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
