/** A knockout drawn as a tree, with the final on the right. */
import type { Schema } from "../../api/types";
import { t } from "../../words";
import type { Listed } from "./feed";
import { nameOf, roundName } from "./wording";
import "./bracket.css";

type Match = Schema<"BracketMatch">;

/** Part of a bracket: one match, and those that lead to it from the round `from`. */
export interface Branch {
  from: number;
  round: number;
  match: number;
}

/** The bracket from one round on, in branches of at most so many rounds. */
export function branches(view: Listed, from: number, most: number): Branch[] {
  const rounds = view.bracket?.rounds ?? [];
  const round = Math.min(from + most, rounds.length) - 1;
  return rounds[round]?.map((_, match) => ({ from, round, match })) ?? [];
}

export function ScrollingBracket({ view }: { view: Listed }) {
  const [whole] = branches(view, 0, Number.POSITIVE_INFINITY);
  if (!whole) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="bracket-window" aria-label={t("tournament.tab.bracket")} tabIndex={0}>
      <Bracket view={view} branch={whole} />
    </section>
  );
}

export function Bracket({ view, branch }: { view: Listed; branch: Branch }) {
  const { rounds = [], third_place = null } = view.bracket ?? {};
  const first = view.rounds.findIndex((round) => round.knockout);
  const columns = [...rounds.keys()].slice(branch.from, branch.round + 1);
  const third = branch.round === rounds.length - 1 && third_place;
  return (
    <div class="bracket" style={{ "--columns": columns.length }}>
      <div class="bracket-rounds">
        {columns.map((round) => (
          <h3 key={round}>{roundName(view, first + round)}</h3>
        ))}
      </div>
      <Tree view={view} {...branch} />
      {third && (
        <div class={columns.length > 2 ? "bracket-third under-final" : "bracket-third"}>
          <h3>{t("tournament.third_place")}</h3>
          <Box view={view} match={third} />
        </div>
      )}
    </div>
  );
}

function Tree({ view, from, round, match: index }: Branch & { view: Listed }) {
  const match = view.bracket?.rounds[round]?.[index];
  if (!match) return null;
  return (
    <div class="bracket-tree">
      {round > from && (
        <div class="bracket-before">
          {match.after.map((each) => (
            <Tree key={each} view={view} from={from} round={round - 1} match={each} />
          ))}
        </div>
      )}
      <Box view={view} match={match} />
    </div>
  );
}

function Box({ view, match }: { view: Listed; match: Match }) {
  const { sides, winner, number } = match;
  const look = (entrant: number | null) =>
    `${winner === null ? "" : entrant === winner ? "won" : "lost"} ${
      entrant !== null && entrant === view.you?.entrant ? "mine" : ""
    }`;
  return (
    <div class="bracket-match">
      {number !== null && <small>{t("tournament.mine.table", { number })}</small>}
      {sides.map(({ entrant, score }, side) => (
        <p key={side} class={look(entrant)}>
          <span>{entrant === null ? "…" : nameOf(view, entrant)}</span>
          <b>{score ?? (entrant !== null && entrant === winner && "✓")}</b>
        </p>
      ))}
      {sides.length < 2 && <p class="lost">{sides.length ? t("tournament.bye") : "—"}</p>}
    </div>
  );
}
