/** The leather cup, 80 × 100 units, for use inside an SVG. */
export function Cup({ transform }: { transform?: string }) {
  return (
    <g transform={transform}>
      <ellipse cx="43" cy="91" rx="31" ry="8" opacity="0.28" />
      <path d="M5 15l9 70c4 12 48 12 52 0l9-70z" fill="#8c4a22" />
      <path d="M75 15l-9 70c-1 4-8 7-15 8l5-68z" fill="#6d3516" />
      <path d="M13 22l7 67 7 3-4-67z" fill="#a9622f" />
      <path d="M13 77l1 8c4 12 48 12 52 0l1-8c-6 12-48 12-54 0z" fill="#4c230d" />
      <path d="M5 15l1.3 10c8 14 59 14 67.4 0L75 15z" fill="#4c230d" />
      <g fill="none" stroke="#f0cf94" stroke-width="1.1" stroke-dasharray="2.6 2.2">
        <path d="M8.5 33c9 12 54 12 63 0" />
        <path d="M13.5 72c7 11 46 11 53 0" />
      </g>
      <path d="M40 51l7 9-7 9-7-9z" fill="#eab543" />
      <ellipse cx="40" cy="15" rx="35" ry="11" fill="#b46c36" />
      <ellipse cx="40" cy="15" rx="31" ry="8.3" fill="#2a1206" />
      <path d="M12 18.5c8-9 48-9 56 0-10 6.4-46 6.4-56 0z" fill="#170902" />
    </g>
  );
}
