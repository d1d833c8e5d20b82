/** For each player or team: the sentence that settles the argument, its figures, and their worst moves. */
import { Button } from "../../design/Button";
import type { GameUi } from "../../games/game";
import { sidesOf } from "../../games/teams";
import { say, t } from "../../words";
import { amount, signed } from "./amounts";
import { isFault, type Review } from "./api";

interface Props {
  review: Review;
  ui: GameUi;
  names: string[];
  hasDice: boolean;
  onShow: (at: number) => void;
}

const WORST = 2;

export function Verdicts({ review, ui, names, hasDice, onShow }: Props) {
  const { unit, players, verdicts, start, moments } = review;
  const worst = (seat: number) =>
    moments
      .flatMap(({ event, choice }, index) =>
        choice && event.seat === seat && isFault(choice.grade) ? { ...choice, at: index + 1 } : [],
      )
      .sort((a, b) => b.loss - a.loss)
      .slice(0, WORST);
  return (
    <section class="card verdicts">
      <h2>{t(hasDice ? "study.was_it_luck" : "study.how_it_went")}</h2>
      <ul class="bare-list">
        {sidesOf(ui, start.frame.board, names.length).flatMap((side) =>
          side.map((seat, place) => (
            <li key={seat}>
              <ui.Token board={start.frame.board} seat={seat} />
              <div>
                {place === 0 && verdicts[seat] && <p>{say(verdicts[seat], names)}</p>}
                {side.length > 1 && <strong>{names[seat]}</strong>}
                <dl class="row small">
                  {hasDice && (
                    <>
                      <dt>{t("coach.luck")}</dt>
                      <dd>{signed(players[seat]?.luck ?? 0, unit)}</dd>
                    </>
                  )}
                  <dt>{t("coach.error")}</dt>
                  <dd>{amount(players[seat]?.error ?? 0, unit)}</dd>
                </dl>
                <div class="row">
                  {worst(seat).map(({ at, grade, loss }) => (
                    <Button key={at} class="small" onClick={() => onShow(at)}>
                      {t(`coach.grade.${grade}`)} {signed(-loss, unit)}
                    </Button>
                  ))}
                </div>
              </div>
            </li>
          )),
        )}
      </ul>
      <p class="soft small">{t(`coach.unit.${unit}`)}</p>
    </section>
  );
}
