import { nameParts } from "./nameParts";

/** What computers and people with no name are called first, in any of our languages. */
const TITLE = /^(Robot|Player|Jugador) /;

interface Props {
  names: readonly string[];
  seat: number;
  class?: string;
}

/** A seat's name on one line. Cut short, it keeps the part that tells it from the other names. */
export function ClippedName({ names, seat, class: look = "" }: Props) {
  const title = TITLE.exec(names[seat] ?? "")?.[0];
  const untitled = names.map((name) => name.replace(TITLE, ""));
  const { before, telling, after, number } = nameParts(untitled[seat] ?? "", untitled);
  return (
    <span class={`clipped-name ${look}`}>
      {title && <span class="name-title">{title}</span>}
      <span class="name-parts">
        {before && <span class="clipped before">{before}</span>}
        <span class="clipped">{telling}</span>
        {after && <span class="clipped after">{after}</span>}
        {number}
      </span>
    </span>
  );
}
