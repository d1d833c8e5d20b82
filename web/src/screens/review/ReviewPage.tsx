/** A game gone through with the coach: was it luck? */

import { useEffect, useRef, useState } from "preact/hooks";
import { getGameInfo } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import { Button, LinkButton } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Page } from "../../design/Page";
import { Share } from "../../design/Share";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { me, refreshMe } from "../../device/me";
import { loadGameUi } from "../../games";
import type { GameUi } from "../../games/game";
import { seatNames, t } from "../../words";
import { Stepper } from "../study/Stepper";
import { askOfTable, isFault, madeReview, type Review } from "./api";
import { Chances } from "./Chances";
import { MomentCard } from "./MomentCard";
import { Verdicts } from "./Verdicts";
import { addressOf, useWalk } from "./walk";
import "../study/study.css";
import "./review.css";

/** The review of the table `table`, or else the review `id` of an opened file. */
export function ReviewPage({ table, id = table ?? "" }: { table?: string; id?: string }) {
  const [progress, setProgress] = useState(0);
  const { value, error, retry } = useLoad(async () => {
    if (table) await Promise.all([askOfTable(table), refreshMe().catch(() => null)]);
    const review = await madeReview(id, setProgress);
    const [ui, info] = await Promise.all([loadGameUi(review.game), getGameInfo(review.game)]);
    return { review, ui, hasDice: info.has_dice };
  }, [id]);
  const back = table ? `/t/${table}` : "/history";
  if (value) return <Reviewed key={id} {...value} id={id} back={back} />;
  return (
    <Page title={t("study.review")} back={back}>
      {error ? (
        <Failure error={error} retry={retry} />
      ) : (
        <Waiting text={t("coach.reviewing")} progress={progress} />
      )}
    </Page>
  );
}

interface Props {
  id: string;
  back: string;
  review: Review;
  ui: GameUi;
  hasDice: boolean;
}

function Reviewed({ id, back, review, ui, hasDice }: Props) {
  const names = seatNames(review.seats);
  const walk = useWalk(id, review, names);
  const [sharing, setSharing] = useState(false);
  const board = useRef<HTMLDivElement>(null);
  const { moments } = review;
  // The computers' mistakes matter only in a game that had no people.
  const matters = (seat: number) =>
    !review.seats[seat]?.bot || review.seats.every(({ bot }) => bot);
  const nextFault = moments.findIndex(
    ({ event, choice }, n) => n >= walk.at && isFault(choice?.grade) && matters(event.seat),
  );
  const person = Math.max(
    review.seats.findIndex((seat) => !seat.bot),
    0,
  );
  const ownSeat = me.value?.tables.find((table) => table.id === id)?.you.me;
  const hasOwnFaults = moments.some(
    ({ event, choice }) => event.seat === ownSeat && isFault(choice?.grade),
  );
  const show = (at: number) => {
    walk.go(at);
    board.current?.scrollIntoView();
  };
  useEffect(() => {
    if (walk.at > 0) board.current?.scrollIntoView();
  }, []);
  // What a button under the board has put on it must be seen.
  useEffect(() => {
    const { top = 0, height = 0 } = board.current?.getBoundingClientRect() ?? {};
    if (top < -height / 4) board.current?.scrollIntoView();
  }, [walk.look, !walk.inLine]);
  const actions = (
    <>
      <LinkButton
        kind="quiet"
        icon="download"
        label={t("study.download")}
        href={`/api/reviews/${id}/record`}
        download={`${review.game}-${id}.json`}
      />
      {!IS_POCKET && (
        <Button
          kind="quiet"
          icon="share"
          label={t("study.share")}
          onClick={() => setSharing(true)}
        />
      )}
    </>
  );
  return (
    <Page
      title={t("study.review")}
      back={back}
      layout="wide"
      class="study review"
      actions={actions}
    >
      <Verdicts review={review} ui={ui} names={names} hasDice={hasDice} onShow={show}>
        {hasOwnFaults && (
          <LinkButton icon="puzzle" href="/puzzles">
            {t("study.practise")}
          </LinkButton>
        )}
      </Verdicts>
      <div class={`study-board ${hasDice ? "with-dice" : ""}`} ref={board}>
        <ui.Board key={walk.look} {...walk.board} names={names} facing={person} />
      </div>
      <div class="study-notes stack">
        <Stepper at={walk.at} length={moments.length} onGo={walk.go}>
          <Button
            aria-disabled={nextFault < 0}
            onClick={() => nextFault >= 0 && walk.go(nextFault + 1)}
          >
            {t("study.next_fault")}
          </Button>
        </Stepper>
        <MomentCard walk={walk} unit={review.unit} ui={ui} names={names} />
        <Chances review={review} ui={ui} names={names} at={walk.at} onGo={walk.go} />
      </div>
      {sharing && (
        <Dialog title={t("study.share")} onClose={() => setSharing(false)}>
          <Share path={addressOf(walk.at)} />
        </Dialog>
      )}
    </Page>
  );
}
