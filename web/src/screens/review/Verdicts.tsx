/** For each player or team: the sentence that settles the argument, its figures, and the worst moves. */
import type { ComponentChildren } from "preact";
import { Button } from "../../design/Button";
import type { GameUi } from "../../games/game";
import { say, t } from "../../words";
import { amount, gradeAndLoss, signed } from "./amounts";
import { isFault, type Review } from "./api";

interface Props {
  review: Review;
  ui: GameUi;
  names: string[];
  hasDice: boolean;
  onShow: (at: number) => void;
  children?: ComponentChildren;
}

const WORST = 2;

export function Verdicts({ review, ui, names, hasDice, onShow, children }: Props) {
  const { unit, teams, verdicts, start, moments } = review;
  const worst = (seats: number[]) =>
    moments
      .flatMap(({ event, choice }, index) =>
        choice && seats.includes(event.seat) && isFault(choice.grade)
          ? { ...choice, at: index + 1 }
          : [],
      )
      .sort((a, b) => b.loss - a.loss)
      .slice(0, WORST);
  const figures = ({ luck, error, stand_in_error, unplayed, total }: Review["players"][0]) => {
    const alone = unit === "points";
    return Object.entries({
      [t("coach.luck")]: hasDice && signed(luck, unit),
      [t("coach.error")]: amount(error, unit),
      [t("study.stand_in_error")]: alone && stand_in_error && amount(stand_in_error, unit),
      [t("study.unplayed")]: unplayed && amount(unplayed, unit),
      [t("study.total")]: alone && review.over && amount(total ?? 0, unit),
    }).filter(([, figure]) => figure);
  };
  return (
    <section class="card verdicts">
      <h2>{t(hasDice ? "study.was_it_luck" : "study.how_it_went")}</h2>
      <ul class="bare-list">
        {teams.map(({ seats, performance }) => (
          <li key={seats[0]}>
            <div class="tokens">
              {seats.map((seat) => (
                <ui.Token key={seat} board={start.frame.board} seat={seat} />
              ))}
            </div>
            <div>
              <p>{verdicts.map((verdict, seat) => seat === seats[0] && say(verdict, names))}</p>
              <dl class="row small">
                {figures(performance).map(([label, figure]) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>{figure}</dd>
                  </div>
                ))}
              </dl>
              <div class="row">
                {worst(seats).map((choice) => (
                  <Button key={choice.at} class="small" onClick={() => onShow(choice.at)}>
                    {gradeAndLoss(choice, unit)}
                  </Button>
                ))}
              </div>
            </div>
          </li>
        ))}
      </ul>
      {children}
      <p class="soft small">{t(`coach.unit.${unit}`)}</p>
    </section>
  );
}
