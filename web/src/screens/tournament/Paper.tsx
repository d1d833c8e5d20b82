/** What is printed: a round's pairings or result slips, the cross-table, or the standings. */
import { useEffect } from "preact/hooks";
import { t } from "../../words";
import { playing, type Round, type Tournament } from "./feed";
import { CrossTable, Standings } from "./Standings";
import { about, nameOf, namesOf, pointsInWords, roundName } from "./wording";
import "./paper.css";

export const PRINTED = ["pairings", "slips", "cross", "standings"] as const;
export type Printed = (typeof PRINTED)[number];

interface Props {
  view: Tournament;
  /** The index of the round on show. */
  round: number;
  /** Each new one opens the browser's dialog. Without any, the page prints as it is. */
  request: { what: Printed } | null;
}

export function Paper({ view, round: index, request }: Props) {
  useEffect(() => {
    if (request) print();
  }, [request]);
  if (!request) return null;
  const { what } = request;
  const round = view.rounds[index];
  const ofRound = what === "pairings" || what === "slips";
  const when = round && roundName(view, ofRound ? index : view.rounds.length - 1);
  return (
    <div class={`tournament-paper ${what}-paper`}>
      {what !== "slips" && (
        <header>
          <h2>{view.name}</h2>
          <p>{[view.club_name, about(view), when].filter(Boolean).join(" · ")}</p>
        </header>
      )}
      {what === "pairings" && round && <Pairings view={view} round={round} />}
      {what === "slips" && round && <Slips view={view} round={round} title={when ?? ""} />}
      {what === "cross" && <CrossTable view={view} />}
      {what === "standings" && <Standings view={view} />}
    </div>
  );
}

function Pairings({ view, round }: { view: Tournament; round: Round }) {
  const seats = Math.max(...round.games.map((game) => game.entrants.length));
  const columns = Array.from({ length: seats }, (_, side) => side);
  return (
    <>
      <table>
        <thead>
          <tr>
            <th>{t("export.column.table")}</th>
            {columns.map((side) => (
              <th key={side} class="name">
                {side === 0 && t("tournament.paper.starts")}
              </th>
            ))}
            <th>{t("export.column.result")}</th>
          </tr>
        </thead>
        <tbody>
          {round.games.map(({ id, number, entrants, points }) => (
            <tr key={id}>
              <td class="total">{number}</td>
              {columns.map((side) => (
                <td key={side} class="name">
                  {nameOf(view, entrants[side] ?? -1)}
                </td>
              ))}
              <td>{points?.map(pointsInWords).join(" – ")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {round.byes.length > 0 && (
        <p>
          {t("tournament.byes", { count: round.byes.length, names: namesOf(view, round.byes) })}
        </p>
      )}
    </>
  );
}

function Slips({ view, round, title }: { view: Tournament; round: Round; title: string }) {
  return (
    <>
      {round.games.map((game) => (
        <section key={game.id} class="slip">
          <p>
            <b>{t("tournament.mine.table", { number: game.number })}</b> · {title} · {view.name}
          </p>
          <table>
            <thead>
              <tr>
                <th class="name">{t("tournament.paper.how")}</th>
                <th>{t("export.column.place")}</th>
                <th>{t("tournament.paper.signature")}</th>
              </tr>
            </thead>
            <tbody>
              {playing(game).map((entrant) => (
                <tr key={entrant}>
                  <td class="name">{nameOf(view, entrant)}</td>
                  <td />
                  <td />
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      ))}
    </>
  );
}
