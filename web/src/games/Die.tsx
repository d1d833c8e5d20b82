import "./die.css";

/** A face's pips on a 3 × 3 grid, counted row by row. */
const PIPS = ["", "4", "26", "246", "0268", "02468", "023568"];
const FACES = [1, 2, 3, 4, 5, 6];

/** The pips of a face 100 units wide, for use inside an SVG. */
export function Pips({ face }: { face: number }) {
  return (
    <g class={face === 1 ? "die-pips ace" : "die-pips"}>
      {[...(PIPS[face] ?? "")].map(Number).map((at) => (
        <circle
          key={at}
          cx={26 + (at % 3) * 24}
          cy={26 + Math.floor(at / 3) * 24}
          r={face === 1 ? 14 : 9.5}
        />
      ))}
    </g>
  );
}

/** A die 100 units wide, for use inside an SVG. */
export function FlatDie({ face, transform }: { face: number; transform: string }) {
  return (
    <g class="flat-die" transform={transform}>
      <rect class="shadow" x="2" y="16" width="100" height="100" rx="24" />
      <rect class="edge" y="8" width="100" height="100" rx="22" />
      <rect width="100" height="100" rx="22" />
      <Pips face={face} />
    </g>
  );
}

interface Props {
  face: number;
  /** It spins until its face is known, then tumbles to rest. */
  motion?: "spinning" | "tumbling" | null;
}

/** A die 1em wide. It is a picture: whatever holds it says its face in words. */
export function Die({ face, motion }: Props) {
  const around = FACES.filter((other) => other !== face && other !== 7 - face);
  const sides = motion ? [face, 7 - face, ...around] : [face];
  return (
    <span class={`die ${motion ?? ""}`} aria-hidden="true">
      <span>
        {sides.map((side, index) => (
          <span key={index} class="die-side">
            <svg viewBox="0 0 100 100" aria-hidden="true">
              <Pips face={side} />
            </svg>
          </span>
        ))}
      </span>
    </span>
  );
}
