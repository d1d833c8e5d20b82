/** One puzzle: what to look for, the board, and what came of each try. */
import { useEffect, useRef, useState } from "preact/hooks";
import { get } from "../../api/client";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { loadGameUi } from "../../games";
import type { GameUi } from "../../games/game";
import { say, seatNames, t } from "../../words";
import { speak } from "../../words/speech";
import { castOf } from "../learn/cast";
import { rulesName, Stars } from "./labels";
import { type Puzzle, type Solving, useSolving } from "./solving";
import "./puzzles.css";

export function PuzzlePage({ id }: { id: string }) {
  const { value, error, retry } = useLoad(async () => {
    const puzzle = await get<Puzzle>(`/api/puzzles/${id}`);
    return { puzzle, ui: await loadGameUi(puzzle.game) };
  }, [id]);
  if (value?.puzzle.id === id) return <Posed key={id} {...value} />;
  return (
    <Page title={t("puzzles.one")} back="/puzzles">
      {error ? <Failure error={error} retry={retry} /> : <Waiting />}
    </Page>
  );
}

interface Props {
  puzzle: Puzzle;
  ui: GameUi;
}

function Posed({ puzzle, ui }: Props) {
  const { seats, frame } = puzzle;
  const names = puzzle.table ? seatNames(seats) : castOf(seats.length, [frame.turn]);
  const solving = useSolving(puzzle, names);
  const [hinted, setHinted] = useState(false);
  const verdict = solving.judged?.verdict;
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that was pressed, or the board, may have made way for another.
  useEffect(() => {
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, [verdict, solving.boardKey, solving.answer]);
  const remark = comment({ puzzle, ui }, solving, names, hinted);
  const title = t(verdict ? `puzzles.${verdict}` : "puzzles.your_move");
  useEffect(() => speak(`${title}. ${remark}`), [title, remark]);
  const theme = (hinted || verdict === "solved") && puzzle.theme;
  return (
    <Page title={titleOf(puzzle)} back="/puzzles" layout="fill" class="puzzle-page">
      <section class={`card puzzle-card ${verdict ?? ""}`}>
        <header>
          <ui.Token board={frame.board} seat={frame.turn} />
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          {puzzle.grade && <Stars grade={puzzle.grade} />}
        </header>
        <p aria-live="polite">
          {theme && verdict !== "wrong" && <strong>{t(`puzzles.theme.${theme}`)}. </strong>}
          {remark}
        </p>
      </section>
      <div class={`puzzle-board ${verdict ?? ""}`}>
        <ui.Board key={solving.boardKey} {...solving.board} names={names} facing={frame.turn} />
      </div>
      <Choices
        id={puzzle.id}
        solving={solving}
        onHint={puzzle.theme ? () => setHinted(true) : undefined}
      />
    </Page>
  );
}

function titleOf(puzzle: Puzzle): string {
  if (puzzle.table) return t("puzzles.mistakes");
  return puzzle.daily ? t("puzzles.daily") : rulesName(puzzle);
}

function comment({ puzzle, ui }: Props, solving: Solving, names: string[], hinted: boolean) {
  const { judged, answer, found, missed } = solving;
  const clue = puzzle.theme ? t(`puzzles.clue.${puzzle.theme}`) : "";
  const reason = judged?.reason ? say(judged.reason, names) : t("puzzles.only_way");
  if (judged?.verdict === "wrong") return reason;
  if (judged?.verdict === "solved") {
    return puzzle.table && missed ? `${reason} ${t("puzzles.comes_back")}` : reason;
  }
  if (answer) return t("puzzles.shown", { move: ui.describe(answer) });
  if (hinted && (found === 0 || !judged)) return clue;
  if (found > 0) return t("puzzles.go_on", { count: puzzle.length - found });
  return puzzle.solved ? `${t("puzzles.solved_before")} ${task(puzzle, ui)}` : task(puzzle, ui);
}

function task(puzzle: Puzzle, ui: GameUi): string {
  if (puzzle.played) return t("puzzles.task.mistake", { move: ui.describe(puzzle.played) });
  if (puzzle.length > 1) return t("puzzles.task.line", { count: puzzle.length });
  return t("puzzles.task.best");
}

interface ChoicesProps {
  id: string;
  solving: Solving;
  /** For a puzzle that has a hint to give. */
  onHint?: () => void;
}

/** No other button ever takes the answer's place, so a second tap cannot give it away. */
function Choices({ id, solving, onHint }: ChoicesProps) {
  const { verdict, line = [] } = solving.judged ?? {};
  async function goOn() {
    const from = location.pathname;
    const next = await get<Schema<"NextPuzzle">>(`/api/puzzles/${id}/next`);
    if (location.pathname !== from) return;
    navigate(next.id ? `/puzzles/${next.id}` : "/puzzles", { replace: true });
  }
  if (verdict === "solved") {
    return (
      <div class="puzzle-choices">
        <Button key="next" kind="primary" class="double" onClick={goOn}>
          {t("puzzles.next")}
        </Button>
        <span />
      </div>
    );
  }
  const skip = (
    <Button key="skip" onClick={goOn}>
      {t("puzzles.skip")}
    </Button>
  );
  if (verdict === "wrong") {
    return (
      <div class="puzzle-choices">
        <Button key="retry" kind="primary" onClick={solving.retry}>
          {t("puzzles.retry")}
        </Button>
        {skip}
        <p class="soft">{line.length > 1 && t("puzzles.could_follow")}</p>
      </div>
    );
  }
  return (
    <div class="puzzle-choices">
      {onHint ? (
        <Button key="hint" onClick={onHint}>
          {t("puzzles.hint")}
        </Button>
      ) : (
        <span />
      )}
      {skip}
      <Button key="show" onClick={solving.showAnswer}>
        {t("puzzles.show")}
      </Button>
    </div>
  );
}
