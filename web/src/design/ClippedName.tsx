/** A name on one line. Cut short, it keeps the number that tells "Anna (2)" or "Player 3" apart. */
export function ClippedName({ name = "", class: look = "" }: { name?: string; class?: string }) {
  const number = / \(?\d+\)?$/.exec(name)?.[0] ?? "";
  return (
    <span class={`clipped-name ${look}`}>
      <span class="clipped">{name.slice(0, name.length - number.length)}</span>
      {number}
    </span>
  );
}
