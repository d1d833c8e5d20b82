const COLOURS = [
  "#b8402a",
  "#2f6fb8",
  "#2f7a47",
  "#8a5a00",
  "#7a4a9c",
  "#1d7578",
  "#a83a6e",
  "#5a5148",
];

export const colourOf = (seat: number) => COLOURS[seat % COLOURS.length] ?? "";

/** A numbered chip: any number may play, so the number tells the seats apart. */
export function Token({ seat }: { seat: number }) {
  return (
    <svg class="piece-token" viewBox="-12 -12 24 24" aria-hidden="true">
      <circle r="11.5" fill={colourOf(seat)} />
      <circle r="10" fill="none" stroke="#fff6e4" stroke-width="1.6" stroke-dasharray="3 4.85" />
      <text y="4.3" fill="white" font-size="12" font-weight="700" text-anchor="middle">
        {seat + 1}
      </text>
    </svg>
  );
}
