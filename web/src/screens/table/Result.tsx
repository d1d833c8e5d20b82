/** Who won and why, and what next. */
import { useEffect } from "preact/hooks";
import type { Outcome } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { announce } from "../../device/announce";
import { navigate } from "../../device/router";
import { duration, settings } from "../../device/settings";
import { sound } from "../../device/sound";
import { sidesOf } from "../../games/teams";
import { say, t, written } from "../../words";
import { speak } from "../../words/speech";
import { BackToClub } from "../club/counting";
import type { TableContext } from "./context";
import { DiceButton } from "./dice/DicePanel";
import { isMember } from "./feed";
import { hasFace, SeatFace } from "./SeatFace";

const CONFETTI = 48;
const MOST_FACES = 2;
const COLOURS = ["--red", "--yellow", "--green", "--blue", "--gold"];

/** `live`: the game has ended before our eyes. */
export function Result({
  table,
  outcome,
  live,
}: {
  table: TableContext;
  outcome: Outcome;
  live: boolean;
}) {
  const { view, names } = table;
  const { winners, ranking } = outcome;
  const sides = sidesOf(table.ui, view.board, names.length);
  const places = ranking.flatMap((seat) => sides.filter(([first]) => first === seat));
  const named = (side: number[]) => written(side.map((seat) => names[seat] ?? ""));
  const won = winners.some((seat) => view.you.seats.includes(seat));
  const title = verdict(table, winners, won);
  const why = say(outcome.says, names);
  const helped = view.computer_played.map((seat) => names[seat] ?? "");
  const faces = view.seats.filter((seat, number) => winners.includes(number) && hasFace(seat));
  const celebrate = live && (won || (winners.length > 0 && view.you.seats.length === 0));
  useEffect(() => {
    if (!live) return;
    announce(`${title} ${why}`);
    speak(`${title} ${why}`);
    if (celebrate) sound("win");
  }, []);

  async function rematch() {
    if (!view.rematch) await table.ask({ action: "rematch" });
    const next = table.feed.view.peek().rematch;
    if (next) navigate(`/t/${next}`);
  }

  return (
    <section class="card result">
      {settings.value.celebrations && faces.length > 0 && (
        <div class="winners">
          {faces.slice(0, MOST_FACES).map((seat, index) => (
            <SeatFace key={index} seat={seat} />
          ))}
        </div>
      )}
      <div class="result-words">
        <h2>{title}</h2>
        <p class="small">{why}</p>
        {helped.length > 0 && (
          <p class="small">{t("seat.result.computer_played", { players: written(helped) })}</p>
        )}
        {places.length > 2 && (
          <p class="soft small">
            {places.map((side, place) => `${place + 1}. ${named(side)}`).join(" · ")}
          </p>
        )}
      </div>
      <DiceButton table={table} />
      <div class="row">
        {(isMember(view) || view.rematch) && !view.tournament && (
          <Button kind="primary" icon="redo" onClick={rematch}>
            {t(view.rematch ? "seat.rematch.go" : "seat.rematch")}
          </Button>
        )}
        <LinkButton icon="chart" href={`/t/${view.id}/review`}>
          {t("seat.review")}
        </LinkButton>
        {!view.tournament && <BackToClub club={view.club} />}
      </div>
      {celebrate && settings.value.celebrations && duration(1) > 0 && <Confetti />}
    </section>
  );
}

function verdict({ view, names, ui }: TableContext, winners: number[], won: boolean): string {
  if (names.length === 1 || winners.length === 0)
    return t(names.length === 1 ? "seat.result.over" : "seat.result.draw");
  if (won && winners.length === 1 && view.you.seats.length === 1) return t("seat.result.you");
  if (won && view.you.seats.length === 1 && ui.teams?.(view.board)) {
    const partners = winners.filter((seat) => !view.you.seats.includes(seat));
    return t("board.team_won", { partners: written(partners.map((seat) => names[seat] ?? "")) });
  }
  return t("seat.result.won", {
    count: winners.length,
    players: written(winners.map((seat) => names[seat] ?? "")),
  });
}

function Confetti() {
  // Multiples of irrational numbers scatter evenly, and the same on every render.
  const scatter = (piece: number, by: number) => (piece * Math.sqrt(by)) % 1;
  return (
    <div class="confetti" aria-hidden="true">
      {Array.from({ length: CONFETTI }, (_, piece) => (
        <i
          key={piece}
          style={{
            left: `${scatter(piece, 2) * 100}%`,
            background: `var(${COLOURS[piece % COLOURS.length]})`,
            "--late": scatter(piece, 3),
            "--drift": scatter(piece, 7) - 0.5,
          }}
        />
      ))}
    </div>
  );
}
