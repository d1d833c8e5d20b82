/** What is printed, in place of the tournament's page. */
import { useEffect } from "preact/hooks";
import { t } from "../../words";
import { Bracket, branches } from "./Bracket";
import { CrossTable } from "./CrossTable";
import { playing, type Round, type Tournament } from "./feed";
import { publicPath, signUpPath } from "./Links";
import { Diplomas, Poster } from "./Posters";
import { Standings } from "./Standings";
import { about, figureOf, nameOf, namesOf, roundName } from "./wording";
import "./paper.css";

const SHEETS = ["pairings", "slips", "cross", "standings", "bracket"] as const;
const DIPLOMAS = ["diplomas", "all_diplomas"] as const;
export type Printed = (typeof SHEETS | typeof DIPLOMAS)[number] | "public" | "sign_up";

/** As many rounds of a bracket as fit on one page. */
const ROUNDS_A_PAGE = 4;

/** What there is to print so far, besides posters. */
export function printable(view: Tournament): Printed[] {
  if (view.rounds.length === 0) return ["standings"];
  const sheets = SHEETS.filter((what) => what !== "bracket" || view.bracket);
  return view.over ? [...sheets, ...DIPLOMAS] : sheets;
}

interface Props {
  view: Tournament;
  /** The index of the round on show. */
  round: number;
  /** Each new one opens the browser's dialog. Without any, the page prints as it is. */
  request: { what: Printed; count: number } | null;
}

export function Paper({ view, round, request }: Props) {
  if (!request) return null;
  const { what, count } = request;
  return (
    <div key={count} class={`tournament-paper ${what}-paper`}>
      {what === "public" ? (
        <Poster view={view} path={publicPath(view)} call={t("tournament.poster.public")} />
      ) : what === "sign_up" ? (
        <Poster view={view} path={signUpPath(view)} call={t("tournament.poster.sign_up")} />
      ) : (
        <Sheet view={view} index={round} what={what} />
      )}
    </div>
  );
}

function Sheet({ view, index, what }: { view: Tournament; index: number; what: Printed }) {
  useEffect(() => void print(), []);
  if (what === "diplomas" || what === "all_diplomas") {
    return <Diplomas view={view} forAll={what === "all_diplomas"} />;
  }
  const round = view.rounds[index];
  const ofRound = what === "pairings" || what === "slips";
  const when = round && roundName(view, ofRound ? index : view.rounds.length - 1);
  return (
    <>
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
      {what === "bracket" && <BracketPages view={view} />}
    </>
  );
}

/** Each page begins with the round that the pages before it ended with. */
function BracketPages({ view }: { view: Tournament }) {
  const count = view.bracket?.rounds.length ?? 0;
  const starts = [0];
  for (let from = ROUNDS_A_PAGE - 1; from < count - 1; from += ROUNDS_A_PAGE - 1) starts.push(from);
  const pages = starts.flatMap((from) => branches(view, from, ROUNDS_A_PAGE));
  return (
    <>
      {pages.map((branch, page) => (
        <Bracket key={page} view={view} branch={branch} />
      ))}
    </>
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
          {round.games.map((game) => (
            <tr key={game.id}>
              <td class="total">{game.number}</td>
              {columns.map((side) => (
                <td key={side} class="name">
                  {nameOf(view, game.entrants[side] ?? -1)}
                </td>
              ))}
              <td>{game.places?.map((_, side) => figureOf(view, game, side)).join(" – ")}</td>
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
                <th>{t(round.best_of > 1 ? "tournament.games_won" : "export.column.score")}</th>
                <th>{t("tournament.paper.signature")}</th>
              </tr>
            </thead>
            <tbody>
              {playing(game).map((entrant) => (
                <tr key={entrant}>
                  <td class="name">{nameOf(view, entrant)}</td>
                  <td />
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
