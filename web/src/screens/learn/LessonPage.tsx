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
import { settings } from "../../device/settings";
import { sound } from "../../device/sound";
import { loadGameUi, loadGuide } from "../../games";
import type { GameUi } from "../../games/game";
import type { Exercise, Guide } from "../../games/guide";
import { t } from "../../words";
import { hasVoice, hush, setSpeech, speak } from "../../words/speech";
import { rulesLink } from "../lobby/rulesLink";
import { castOf } from "./cast";
import { PointingHand } from "./PointingHand";
import { played, type Steps, usePractice } from "./practice";
import "./lesson.css";

/** The exercise on show, and what has been done in it. */
interface Place {
  index: number;
  steps: Steps;
}

async function loadLesson(game: string, topic?: string) {
  const [ui, guide] = await Promise.all([loadGameUi(game), loadGuide(game)]);
  const topics = new Map(Object.entries({ ...guide.lessons, first: guide.firstLesson }));
  const lesson = topic ? topics.get(topic) : guide.lesson;
  if (!lesson) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  const exercises = await Promise.all(
    lesson.map(async (exercise) => ({ exercise, first: await played(game, exercise, []) })),
  );
  const { index, steps } = bookmark<Place>() ?? { index: 0, steps: [] };
  const left = lesson[index];
  const frame = left && steps.length > 0 ? await played(game, left, steps) : undefined;
  return { ui, guide, exercises, place: { index, resumed: frame && { steps, frame } } };
}

export function LessonPage({ game, topic }: { game: string; topic?: string }) {
  const { value, error, retry } = useLoad(() => loadLesson(game, topic), [game, topic]);
  if (value) return <Lesson game={game} {...value} />;
  return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
}

function Lesson({
  game,
  ui,
  guide,
  exercises,
  place,
}: { game: string } & Awaited<ReturnType<typeof loadLesson>>) {
  const [{ index, resumed }, setPlace] = useState(place);
  useEffect(() => hush, []);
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
      actions={
        hasVoice() && (
          <Button
            kind="quiet"
            icon="speech"
            label={t("page.settings.speech")}
            aria-pressed={settings.value.speech}
            onClick={() => setSpeech(!settings.value.speech)}
          />
        )
      }
    >
      {current ? (
        <Practice
          key={index}
          exercise={current.exercise}
          begun={resumed ?? { steps: [], frame: current.first }}
          game={game}
          ui={ui}
          guide={guide}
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
  guide: Guide;
  exercise: Exercise;
  begun: { steps: Steps; frame: Played };
  number: number;
  count: number;
  onNext: () => void;
}

function Practice({ game, ui, guide, exercise, begun, number, count, onNext }: PracticeProps) {
  const {
    board,
    done,
    steps,
    throws,
    says = "learn.follow_hand",
  } = usePractice(game, exercise, begun);
  useLayoutEffect(() => setBookmark({ index: number - 1, steps } satisfies Place), [steps.length]);
  const names = castOf(exercise.players, ui.teams?.(begun.frame.board)?.[0]);
  const request = t(says);
  const heading = useRef<HTMLHeadingElement>(null);
  const next = useRef<HTMLButtonElement>(null);
  useEffect(() => announce(request), [request]);
  useEffect(() => speak(request), [request, settings.value.speech]);
  const { picture } = exercise;
  useEffect(() => void (done && picture && sound("score")), [done]);
  const pointedAt = () => {
    if (done) return picture ? [".lesson-card .button"] : [];
    if (throws) return picture ? [".throw[aria-disabled=false]"] : [];
    return board.suggestion ? guide.taps(board.suggestion) : [];
  };
  useEffect(() => (done ? next : heading).current?.focus({ preventScroll: true }), [done]);
  return (
    <>
      <section class={`card lesson-card ${done ? "done" : ""} ${picture ? "shown" : ""}`}>
        <header>
          <h2 ref={heading} tabIndex={-1}>
            {picture}
            <span class={picture ? "visually-hidden" : undefined}>{t(exercise.title)}</span>
          </h2>
          {done ? (
            <Button kind="primary" ref={next} onClick={onNext}>
              <span class={picture ? "visually-hidden" : undefined}>{t("learn.next")}</span>
              <Icon name="next" />
            </Button>
          ) : (
            <span class="badge">{t("learn.progress", { number, count })}</span>
          )}
        </header>
        <p class="lesson-request">{request}</p>
      </section>
      <div class="lesson-board">
        <ui.Board {...board} names={names} facing={0} festive />
      </div>
      <PointingHand at={pointedAt()} />
    </>
  );
}

function Finished({ game, rules, onAgain }: { game: string; rules?: Rules; onAgain: () => void }) {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    sound("win");
    announce(t("learn.finished"));
    speak(t("learn.finished"));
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
