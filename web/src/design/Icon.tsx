const ring = (x: number, y: number, r: number) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const dot = (x: number, y: number) => ring(x, y, 0.5);
const SQUARE = "M8 4h8a4 4 0 0 1 4 4v8a4 4 0 0 1-4 4H8a4 4 0 0 1-4-4V8a4 4 0 0 1 4-4";
const LENS = `${ring(10.5, 10.5, 6.5)}M15.5 15.5L20 20`;
const SHIELD = "M12 3l7.5 3v6c0 4.5-3 7.5-7.5 9-4.5-1.5-7.5-4.5-7.5-9V6z";
const SPEAKER = "M4 9.5h3.5L12 5.5v13l-4.5-4H4z";

/** Strokes on a 24 × 24 grid. */
const ICONS = {
  alert: `M12 4l9 16H3zM12 10v4${dot(12, 17)}`,
  back: "M19 12H5M11 6l-6 6 6 6",
  book: "M12 7c-2-2-5-2-8.5-2v13c3.5 0 6.5 0 8.5 2 2-2 5-2 8.5-2V5C17 5 14 5 12 7v13",
  chart: "M4 4v16h16M7 15l4-5 3 3 5-7",
  chat: "M7 5h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-4 4v-4a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3",
  check: "M5 13l4.5 4.5L19 7",
  clock: `${ring(12, 12, 8.5)}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6L6 18",
  computer: `M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3M12 8V5${dot(12, 4)}M9 12.5v2M15 12.5v2`,
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  device: "M8 3h8a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2M11 18h2",
  diagonals: "M12 19L4 7M4 12V7h5M12 19l8-12M20 12V7h-5",
  die: `${SQUARE}${dot(8.5, 8.5)}${dot(12, 12)}${dot(15.5, 15.5)}`,
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  draw: "M6 9h12M6 15h12",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4",
  eye: `M2.5 12c4.5-8.5 14.5-8.5 19 0-4.5 8.5-14.5 8.5-19 0${ring(12, 12, 2.5)}`,
  first: "M6 6v12M17 6l-6 6 6 6",
  flag: "M6 21V4M6 5c5-3 8 3 13 0v9c-5 3-8-3-13 0",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  hint: "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  home: "M3.5 11.5L12 4l8.5 7.5M6 10v10h12V10M10 20v-5h4v5",
  last: "M18 6v12M7 6l6 6-6 6",
  link: "M9.5 14.5l5-5M11 6.5l1.5-1.5a4.5 4.5 0 0 1 6.5 6.5L17.5 13M13 17.5L11.5 19A4.5 4.5 0 0 1 5 12.5L6.5 11",
  list: `M9 7h11M9 12h11M9 17h11${dot(4.5, 7)}${dot(4.5, 12)}${dot(4.5, 17)}`,
  menu: "M4 7h16M4 12h16M4 17h16",
  minus: "M5 12h14",
  more: `${ring(5, 12, 0.8)}${ring(12, 12, 0.8)}${ring(19, 12, 0.8)}`,
  mute: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  next: "M9 6l6 6-6 6",
  offline: `M4 4l16 16M3 9.5c1-1 2-1.5 3-2M11 6c4 0 7 1 10 3.5M7 14c1-1 2.5-2 4-2${dot(12, 18)}`,
  people: `${ring(9, 8, 3.5)}M2.5 20c0-7.5 13-7.5 13 0M16 4.5c4 1 4 6 0 7M18 15c2.5.5 3.5 2.5 3.5 5`,
  person: `${ring(12, 8, 4)}M4.5 20.5c0-8 15-8 15 0`,
  play: "M8 5l11 7-11 7z",
  plus: "M12 5v14M5 12h14",
  previous: "M15 6l-6 6 6 6",
  print: "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v7H7z",
  puzzle: "M4 8h4.5c-2.5-6 7.5-6 5 0H17v4c6-2.5 6 7 0 4.5V20H4v-4c5 2 5-6 0-4z",
  redo: "M20 5v5h-5M19.5 10A8 8 0 1 0 19 16",
  send: "M4 12L20 4l-5 16-3.5-7zM11.5 13L20 4",
  settings: `M4 7h8M17 7h3M4 17h3M12 17h8${ring(14.5, 7, 2.5)}${ring(9.5, 17, 2.5)}`,
  share: "M12 15V4M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  sheet: "M5 3.5h14v17H5zM5 9h14M5 14.5h14M11 3.5v17",
  shield: `${SHIELD}M9 12l2.2 2.2L15.5 10`,
  sound: `${SPEAKER}M15.5 9.5c1.5 1.5 1.5 3.5 0 5M18 6.5c3.5 3.5 3.5 7.5 0 11`,
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  trophy: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H4c0 3 1 5 3.5 5M17 6h3c0 3-1 5-3.5 5M12 14v6M8 20h8",
  speech: `${ring(9, 9, 3.5)}M2.5 21c0-7.5 13-7.5 13 0M16 6.5c1.3 1.5 1.3 3.5 0 5M19 4c2.7 3 2.7 7 0 10`,
  tv: "M3 5h18v12H3zM12 17v3M8 20h8",
  undo: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  zoomIn: `${LENS}M7.5 10.5h6M10.5 7.5v6`,
  zoomOut: `${LENS}M7.5 10.5h6`,
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
