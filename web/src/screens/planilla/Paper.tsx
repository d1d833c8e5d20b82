/** The planilla as it is printed. On screen it is not shown. */
import { useEffect, useState } from "preact/hooks";
import { BoxName, Mark } from "../../games/ScoreGrid";
import { say, t } from "../../words";
import type { Box, PlanillaView } from "./api";
import { winners } from "./Headline";
import "./paper.css";

const COLUMNS = 8;
const BLOCKS_A_PAGE = 2;

/** `print(what)` has `what` rendered before the browser prints, and `usual` again after. */
export function usePrinting<T>(usual: T): [T, (what: T) => void] {
  const [job, setJob] = useState<{ what: T } | null>(null);
  useEffect(() => {
    if (!job) return;
    // A phone's `print` returns at once, and may lay the page out again later.
    const done = () => setJob(null);
    addEventListener("pointerdown", done);
    addEventListener("keydown", done);
    print();
    return () => {
      removeEventListener("pointerdown", done);
      removeEventListener("keydown", done);
    };
  }, [job]);
  return [job ? job.what : usual, (what) => setJob({ what })];
}

interface Props {
  game: string;
  boxes: Box[];
  /** Without it, a page of blank sheets. */
  filled?: PlanillaView;
}

export function Paper({ game, boxes, filled }: Props) {
  const players = filled?.names.length ?? COLUMNS * BLOCKS_A_PAGE;
  const blocks = Array.from({ length: Math.ceil(players / COLUMNS) }, (_, block) =>
    Array.from({ length: COLUMNS }, (_, n) => block * COLUMNS + n).filter((n) => n < players),
  );
  return (
    <div class="pad-paper">
      {blocks.map((seats, block) => (
        <table key={block}>
          <thead>
            <tr>
              <th>{t(`${game}.name`)}</th>
              {seats.map((seat) => (
                <th key={seat}>{filled?.names[seat]}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {boxes.map((box, row) => (
              <tr key={box.box}>
                <th>
                  <BoxName name={say(box.name)} face={box.face} />
                  {!box.face && (
                    <small>{box.scores.flatMap(({ points }) => points || []).join(" / ")}</small>
                  )}
                </th>
                {seats.map((seat) => (
                  <td key={seat}>
                    <Mark points={filled?.sheets[seat]?.[row] ?? null} />
                  </td>
                ))}
              </tr>
            ))}
            <tr class="sums">
              <th>{t("page.grid.total")}</th>
              {seats.map((seat) => (
                <td key={seat}>{filled?.totals[seat]}</td>
              ))}
            </tr>
          </tbody>
        </table>
      ))}
      {filled?.outcome && (
        <p>
          <strong>{winners(filled)}</strong> {say(filled.outcome.says)}
        </p>
      )}
      {filled?.flags.map((flag) => (
        <p key={flag.seat}>{say(flag.says, filled.names)}</p>
      ))}
    </div>
  );
}
