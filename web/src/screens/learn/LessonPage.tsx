import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import type { Played, Rules } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { announce } from "../../device/announce";
import { bookmark, setBookmark } from "../../device/router";
import { sound } from "../../device/sound";
import { loadGameUi, loadGuide } from "../../games";
import type { GameUi } from "../../games/game";
import type { Exercise } from "../../games/guide";
import { t } from "../../words";
import { rulesLink } from "../lobby/rulesLink";
import { castOf } from "./cast";
import { played, type Steps, usePractice } from "./practice";
import "./lesson.css";

/** The exercise on show, and what has been done in it. */
interface Place {
  index: number;
  steps: Steps;
}

async function loadLesson(game: string, topic?: string) {
  const [ui, guide] = await Promise.all([loadGameUi(game), loadGuide(game)]);
  const lesson = topic ? new Map(Object.entries(guide.lessons ?? {})).get(topic) : guide.lesson;
  if (!lesson) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  const exercises = await Promise.all(
    lesson.map(async (exercise) => ({ exercise, first: await played(game, exercise, []) })),
  );
  const { index, steps } = bookmark<Place>() ?? { index: 0, steps: [] };
  const left = lesson[index];
  const frame = left && steps.length > 0 ? await played(game, left, steps) : undefined;
  return { ui, exercises, place: { index, resumed: frame && { steps, frame } } };
}

export function LessonPage({ game, topic }: { game: string; topic?: string }) {
  const { value, error, retry } = useLoad(() => loadLesson(game, topic), [game, topic]);
  if (value) return <Lesson game={game} {...value} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

function Lesson({
  game,
  ui,
  exercises,
  place,
}: { game: string } & Awaited<ReturnType<typeof loadLesson>>) {
  const [{ index, resumed }, setPlace] = useState(place);
  const goTo = (index: number) => {
    setBookmark({ index, steps: [] } satisfies Place);
    setPlace({ index, resumed: undefined });
  };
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
          exercise={current.exercise}
          begun={resumed ?? { steps: [], frame: current.first }}
          game={game}
          ui={ui}
          number={index + 1}
          count={exercises.length}
          onNext={() => goTo(index + 1)}
        />
      ) : (
        <Finished game={game} rules={exercises[0]?.exercise.rules} onAgain={() => goTo(0)} />
      )}
    </Page>
  );
}

interface PracticeProps {
  game: string;
  ui: GameUi;
  exercise: Exercise;
  begun: { steps: Steps; frame: Played };
  number: number;
  count: number;
  onNext: () => void;
}

function Practice({ game, ui, exercise, begun, number, count, onNext }: PracticeProps) {
  const { board, done, steps, says = "" } = usePractice(game, exercise, begun);
  useLayoutEffect(() => setBookmark({ index: number - 1, steps } satisfies Place), [steps.length]);
  const names = castOf(exercise.players, ui.teams?.(begun.frame.board)?.[0]);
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

function Finished({ game, rules, onAgain }: { game: string; rules?: Rules; onAgain: () => void }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    sound("win");
    announce(t("learn.finished"));
    box.current?.querySelector("a")?.focus();
  }, []);
  return (
    <div class="lesson-end" ref={box}>
      <Empty icon="trophy" title={t("learn.finished")} text={t("learn.ready")}>
        <LinkButton
          kind="primary"
          icon="play"
          href={`/new/${game}${rules ? rulesLink(rules) : ""}`}
        >
          {t("learn.play")}
        </LinkButton>
        <Button icon="redo" onClick={onAgain}>
          {t("learn.again")}
        </Button>
      </Empty>
    </div>
  );
}
