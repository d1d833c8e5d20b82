/** The faces that people choose from: one head, with its own skin, hair and belongings. */
import type { JSX } from "preact";
import type { Face } from "../api/types";

const INK = "#35241a";
const SKIN = { fair: "#fbd9bd", tan: "#e7b184", brown: "#b97a4e", dark: "#8a5636" };
const HAIR = {
  black: "#2b2220",
  brown: "#6b3f22",
  red: "#cf6227",
  gold: "#f0c04a",
  grey: "#e4e2df",
};

interface Features {
  skin: string;
  hair: string;
  behind?: JSX.Element;
  front: JSX.Element;
}

const PARTING = <path d="M9 26C7 5 41 5 39 26q-10-2-15-9-5 7-15 9z" />;
const FRINGE = <path d="M9 25C6 5 42 5 39 25l-3-4H12z" />;
const SWEPT = <path d="M9 26C5 4 43 3 39 26q-2-7-6-8-9 4-20 2-3 2-4 6z" />;
const LONG = <path d="M7 25C6 1 42 1 41 25l3 18q-20 4-40 0z" />;
const TEMPLES = <path d="M9 28q-3-8 3-12l1 9zM39 28q3-8-3-12l-1 9z" />;
const MOUSTACHE = <path d="M24 32q-7-3-9 3 6 2 9-1 3 3 9 1-2-6-9-3z" />;
const GLASSES = (
  <g fill="white" fill-opacity="0.35">
    <circle cx="18" cy="27" r="4.6" />
    <circle cx="30" cy="27" r="4.6" />
    <path d="M22.6 26.5h2.8" />
  </g>
);
const balls = (radius: number, ...centres: [number, number][]) => (
  <g>
    {centres.map(([x, y]) => (
      <circle key={`${x} ${y}`} cx={x} cy={y} r={radius} />
    ))}
  </g>
);
const both = (one: JSX.Element, other: JSX.Element) => (
  <>
    {one}
    {other}
  </>
);

const FEATURES: Record<Face, Features> = {
  bunches: {
    skin: SKIN.fair,
    hair: HAIR.red,
    behind: <path d="M11 17Q-1 15 2 34q8-3 9-12M37 17q12-2 9 17-8-3-9-12" />,
    front: both(PARTING, <path d="M8 18h0M40 18h0" stroke="#3a8f55" stroke-width="5" />),
  },
  cap: {
    skin: SKIN.tan,
    hair: HAIR.brown,
    front: both(TEMPLES, <path d="M9 20C9 2 39 2 38 17q8 0 8 4H9z" fill="#cf3b30" />),
  },
  puffs: {
    skin: SKIN.dark,
    hair: HAIR.black,
    behind: balls(7.5, [9, 10], [39, 10]),
    front: both(
      <path d="M9 25C8 6 40 6 39 25q-4-8-15-8T9 25z" />,
      <path d="M13 14h0M35 14h0" stroke="#f0b62a" stroke-width="5" />,
    ),
  },
  tuft: {
    skin: SKIN.fair,
    hair: HAIR.gold,
    front: <path d="M9 25L7 12l6 1 2-8 6 4 4-7 4 7 6-4 1 8 5-1-2 13-5-6-5 2-5-3-5 3-5-2z" />,
  },
  long_hair: { skin: SKIN.tan, hair: HAIR.brown, behind: LONG, front: PARTING },
  curls: {
    skin: SKIN.brown,
    hair: HAIR.black,
    front: balls(5.5, [9, 19], [39, 19], [13, 12], [35, 12], [20, 9], [28, 9], [19, 15], [29, 15]),
  },
  bob: {
    skin: SKIN.fair,
    hair: HAIR.black,
    behind: <path d="M6 25C5 2 43 2 42 25l1 13H5z" />,
    front: FRINGE,
  },
  beard: {
    skin: SKIN.tan,
    hair: HAIR.brown,
    front: both(SWEPT, <path d="M9 28c0 24 30 24 30 0q-3 6-7 5-1 7-8 7t-8-7q-4 1-7-5z" />),
  },
  headscarf: {
    skin: SKIN.brown,
    hair: "#22a9ba",
    front: (
      <path
        d="M5 27C3-2 45-2 43 27q1 11-3 19H8q-4-8-3-19zM12 27c0 19 24 19 24 0q-3-9-12-12-9 3-12 12z"
        fill-rule="evenodd"
      />
    ),
  },
  bun: {
    skin: SKIN.fair,
    hair: HAIR.grey,
    behind: balls(6, [24, 7]),
    front: both(PARTING, GLASSES),
  },
  beret: {
    skin: SKIN.tan,
    hair: HAIR.grey,
    front: both(
      both(TEMPLES, MOUSTACHE),
      <path d="M10 20C-4 12 18 3 34 8c12 4 10 10 3 11q-14-4-27 1zM24 6V3" fill="#3b4254" />,
    ),
  },
  glasses: { skin: SKIN.dark, hair: HAIR.grey, front: both(TEMPLES, GLASSES) },
};

export const FACES = Object.keys(FEATURES) as Face[];

/** It is 1em wide, and a picture: the name beside it says who this is. */
export function PersonFace({ face }: { face: Face }) {
  const { skin, hair, behind, front } = FEATURES[face];
  return (
    <svg class="portrait" viewBox="0 0 48 48" data-face={face} aria-hidden="true">
      <g fill={hair} stroke={INK} stroke-width="1.5" stroke-linecap="round" stroke-linejoin="round">
        {behind}
        <g fill={skin}>
          {balls(3, [9, 29], [39, 29])}
          <ellipse cx="24" cy="27" rx="15" ry="16" />
        </g>
        <path d="M14.5 32.5h0M33.5 32.5h0" stroke="#e2483a" stroke-opacity="0.3" stroke-width="5" />
        <path d="M18 27h0M30 27h0" stroke="#1c120c" stroke-width="3.4" />
        <path d="M19.5 34h9q-1 4.5-4.5 4.5T19.5 34z" fill="white" />
        {front}
      </g>
    </svg>
  );
}
