import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import type { Played } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { loadGameUi, loadGuide } from "../../games";
import type { GameUi } from "../../games/game";
import type { Exercise } from "../../games/guide";
import { t } from "../../words";
import { castOf } from "./cast";
import { played, usePractice } from "./practice";
import "./lesson.css";

async function loadLesson(game: string, topic?: string) {
  const [ui, guide] = await Promise.all([loadGameUi(game), loadGuide(game)]);
  const lesson = topic ? new Map(Object.entries(guide.lessons ?? {})).get(topic) : guide.lesson;
  if (!lesson) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  const exercises = await Promise.all(
    lesson.map(async (exercise) => ({ exercise, first: await played(game, exercise, []) })),
  );
  return { ui, exercises };
}

export function LessonPage({ game, topic }: { game: string; topic?: string }) {
  const { value, error, retry } = useLoad(() => loadLesson(game, topic), [game, topic]);
  const [index, setIndex] = useState(0);
  if (!value) return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
  const { ui, exercises } = value;
  const current = exercises[index];
  return (
    <Page
      title={t("learn.lesson", { game: t(`${game}.name`) })}
      back={`/learn/${game}`}
      layout="fill"
      class="lesson-page"
    >
      {current ? (
        <Practice
          key={index}
          {...current}
          game={game}
          ui={ui}
          number={index + 1}
          count={exercises.length}
          onNext={() => setIndex(index + 1)}
        />
      ) : (
        <Finished game={game} onAgain={() => setIndex(0)} />
      )}
    </Page>
  );
}

interface PracticeProps {
  game: string;
  ui: GameUi;
  exercise: Exercise;
  first: Played;
  number: number;
  count: number;
  onNext: () => void;
}

function Practice({ game, ui, exercise, first, number, count, onNext }: PracticeProps) {
  const { board, done, says = "" } = usePractice(game, exercise, first);
  const names = castOf(exercise.players, ui.teams?.(first.board)?.[0]);
  const request = t(says);
  const heading = useRef<HTMLHeadingElement>(null);
  const next = useRef<HTMLButtonElement>(null);
  useEffect(() => announce(request), [request]);
  useEffect(() => (done ? next : heading).current?.focus({ preventScroll: true }), [done]);
  return (
    <>
      <section class={`card lesson-card ${done ? "done" : ""}`}>
        <header>
          <h2 ref={heading} tabIndex={-1}>
            {t(exercise.title)}
          </h2>
          {done ? (
            <Button kind="primary" ref={next} onClick={onNext}>
              {t("learn.next")}
              <Icon name="next" />
            </Button>
          ) : (
            <span class="badge">{t("learn.progress", { number, count })}</span>
          )}
        </header>
        <p class="lesson-request">{request}</p>
      </section>
      <div class="lesson-board">
        <ui.Board {...board} names={names} facing={0} />
      </div>
    </>
  );
}

function Finished({ game, onAgain }: { game: string; onAgain: () => void }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    sound("win");
    announce(t("learn.finished"));
    box.current?.querySelector("a")?.focus();
  }, []);
  return (
    <div class="lesson-end" ref={box}>
      <Empty icon="trophy" title={t("learn.finished")} text={t("learn.ready")}>
        <LinkButton kind="primary" icon="play" href={`/new/${game}`}>
          {t("learn.play")}
        </LinkButton>
        <Button icon="redo" onClick={onAgain}>
          {t("learn.again")}
        </Button>
      </Empty>
    </div>
  );
}
