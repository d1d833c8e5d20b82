import { t } from "../../words";
import type { Perspective } from "./geometry";
import type { Huff } from "./position";
import { Arrow } from "./Surface";

const LABEL = { width: 100, height: 34 };

/** A piece that may be huffed, with the capture that it skipped, for use inside the board's SVG. */
export function HuffMark({ view, huff }: { view: Perspective; huff: Huff }) {
  const at = (square: number) => {
    const { x, y } = view.centre(square);
    return { cx: x * 100, cy: y * 100 };
  };
  const { cx, cy } = at(huff.square);
  const y = cy + 50 - LABEL.height / 2;
  return (
    <g class="dames-huff">
      <Arrow view={view} path={huff.missed} />
      <circle class="was" {...at(huff.missed[0] ?? huff.square)} r="36" />
      <circle cx={cx} cy={cy} r="46" />
      <rect {...LABEL} x={cx - LABEL.width / 2} y={y - LABEL.height / 2} rx={LABEL.height / 2} />
      <text x={cx} y={y + 9}>
        {t("board.dames.huff")}
      </text>
    </g>
  );
}
