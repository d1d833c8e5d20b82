/** A problem that someone has sent as a link. The pupil plays one side of its solution. */

import { useEffect, useState } from "preact/hooks";
import { ApiError, post } from "../../api/client";
import type { Played } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { toastError } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { fromHash } from "../../device/router";
import { sound } from "../../device/sound";
import { seatNames, t } from "../../words";
import { LINE_PAUSE_MS } from "../study/line";
import { linkedPosition, positionHash, revealed } from "../study/links";
import { Stepper } from "../study/Stepper";
import { loadStudied } from "../study/studied";
import { Spelled } from "./Spelled";
import "../study/study.css";
import "./analysis.css";

async function load() {
  const studied = await loadStudied();
  const [linked, solution] = [linkedPosition(studied.info), revealed(fromHash("solution") ?? "")];
  if (!linked || solution.length === 0) {
    throw new ApiError(404, { key: "study.problem.damaged", params: {} });
  }
  const after = (moves: string[]) =>
    post<Played>("/api/positions", {
      game: studied.info.name,
      rules: linked.rules,
      start: { position: linked.position },
      steps: moves.map((move) => ({ move })),
    });
  await after(solution);
  return { ...studied, linked, solution, after, start: await after([]), task: fromHash("task") };
}

export function ProblemPage() {
  const { value, error, retry } = useLoad(load, []);
  useEffect(() => {
    addEventListener("hashchange", retry);
    return () => removeEventListener("hashchange", retry);
  }, []);
  const content = () => {
    if (error) return <Failure error={error} retry={retry} />;
    return value ? <Solving key={value} {...value} /> : <Waiting />;
  };
  return (
    <Page title={t("study.problem")} layout="wide" class={value && !error ? "study" : ""}>
      {content()}
    </Page>
  );
}

function Solving(problem: Awaited<ReturnType<typeof load>>) {
  const { info, ui, setUp, linked, solution, after, start, task } = problem;
  const [place, setPlace] = useState({ played: 0, frame: start, mover: -1 });
  const [stage, setStage] = useState<"find" | "wrong" | "right" | "solved" | "shown">("find");
  const { played, frame, mover } = place;
  const isOver = stage === "solved" || stage === "shown";
  const names = seatNames([{}, {}]);

  async function go(to: number) {
    const next = await after(solution.slice(0, to));
    setPlace({ played: to, frame: next, mover: to === played + 1 ? frame.turn : -1 });
  }
  async function attempt(typed: string): Promise<boolean> {
    try {
      const next = await after([...solution.slice(0, played), typed]);
      const isRight = next.move === solution[played];
      if (isRight) setPlace({ played: played + 1, frame: next, mover: frame.turn });
      else sound("refused");
      setStage(isRight ? (played + 1 === solution.length ? "solved" : "right") : "wrong");
      return isRight;
    } catch (refusal) {
      toastError(refusal, names);
      return false;
    }
  }
  useEffect(() => {
    if (isOver || frame.turn === start.turn) return;
    const timer = setTimeout(() => go(played + 1).catch(toastError), LINE_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [frame, isOver]);

  return (
    <>
      <div class="study-board">
        <ui.Board
          frame={frame}
          change={mover >= 0 && frame.move ? { seat: mover, move: frame.move } : null}
          names={names}
          facing={start.turn}
          active={!isOver && frame.turn === start.turn}
          onPlay={attempt}
        />
      </div>
      <div class="study-notes stack">
        <section class="card stack problem">
          <h2>{setUp.sides(start.board)[start.turn]?.toMove}</h2>
          <p class="long-line">{task || t("study.problem.find")}</p>
          <div role="status">
            {stage !== "find" && stage !== "shown" && (
              <p class={`notice ${stage === "wrong" ? "bad" : "good"}`}>
                {t(`study.problem.${stage}`)}
              </p>
            )}
          </div>
          {isOver ? (
            <p class="long-line">
              <b>{t("study.problem.solution")}</b>
              <Spelled moves={solution} ui={ui} />
            </p>
          ) : (
            <Button icon="eye" onClick={() => setStage("shown")}>
              {t("study.problem.show")}
            </Button>
          )}
        </section>
        {isOver && (
          <>
            <Stepper at={played} length={solution.length} onGo={(to) => go(to).catch(toastError)} />
            <LinkButton icon="hint" href={`/analysis${positionHash(info, linked)}`}>
              {t("study.analysis")}
            </LinkButton>
          </>
        )}
      </div>
    </>
  );
}
