/** The face of each computer level: an animal's features on one tin head. */
import type { JSX } from "preact";

const INK = "#2b2f36";
const LAMP = "#8ff3ff";

interface Features {
  paint: string;
  behind: JSX.Element;
  front: JSX.Element;
}

const lamps = (y: number, r: number) => (
  <path d={`M17.5 ${y}h0M30.5 ${y}h0`} stroke={LAMP} stroke-width={2 * r} />
);

const BY_LEVEL: Features[] = [
  {
    paint: "#f7d154",
    behind: <path d="M22 15q-7-1-8-7 6 0 8 7M26 15q7-1 8-7-6 0-8 7" />,
    front: <path d="M18.5 35 24 32l5.5 3L24 40z" fill="#f08a2c" />,
  },
  {
    paint: "#dfe4ec",
    behind: <path d="M11 17V5.5a4 4 0 0 1 8 0V17M29 17V5.5a4 4 0 0 1 8 0V17" />,
    front: <path d="M20 35h8v5.5h-8zM24 33v7.5M17 35h14" fill="white" />,
  },
  {
    paint: "#ee8438",
    behind: <path d="M8 20 7 3l13 12M40 20l1-17-13 12" />,
    front: <path d="M8 32q10 0 16 7 6-7 16-7v4q0 8-8 8H16q-8 0-8-8zM22.5 38h3" fill="#fff6e4" />,
  },
  {
    paint: "#a488d8",
    behind: <path d="M9 20 4 9l16 6M39 20l5-11-16 6" />,
    front: (
      <>
        <path d="M21 32h6l-3 8z" fill="#f7d154" />
        <path d="M16.5 26h0M31.5 26h0" stroke="#fff6e4" stroke-width="16" />
        <path d="M17.5 26h0M30.5 26h0" stroke-width="11" />
        {lamps(26, 2.6)}
      </>
    ),
  },
  {
    paint: "#4fb06d",
    behind: <path d="M10 18Q3 11 7 2q2 9 11 13M38 18q7-7 3-16-2 9-11 13" fill="#fff6e4" />,
    front: <path d="M13 35h22l-3.5 6-3.5-6-2 3-2-3-2 3-2-3-3.5 6z" fill="white" />,
  },
];

/** It is 1em wide, and a picture: the name beside it says who this is. */
export function ComputerFace({ level }: { level: number }) {
  const features = BY_LEVEL[level - 1];
  if (!features) return null;
  return (
    <svg class="portrait computer-face" viewBox="0 0 48 46" data-level={level} aria-hidden="true">
      <g
        fill={features.paint}
        stroke={INK}
        stroke-width="1.6"
        stroke-linecap="round"
        stroke-linejoin="round"
      >
        {features.behind}
        <path d="M24 15V8" stroke="#7d8794" stroke-width="2" />
        <circle cx="24" cy="6.5" r="2.8" fill="#e2483a" />
        <rect x="3" y="24" width="42" height="10" rx="2.5" fill="#aab3bf" />
        <rect x="8" y="14" width="32" height="30" rx="8" />
        <rect x="11.5" y="20" width="25" height="10" rx="5" fill={INK} />
        {lamps(25, 2.6)}
        {features.front}
      </g>
    </svg>
  );
}
