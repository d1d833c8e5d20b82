/** Who scored what against whom: a grid for a league or a group, or else round by round. */
import { t } from "../../words";
import type { Listed } from "./feed";
import { groupsOf, Name, type Row } from "./Standings";
import { pointsInWords } from "./wording";

/** A larger league is shown round by round, as a Swiss is. */
const LARGEST_GRID = 24;

export function CrossTable({ view }: { view: Listed }) {
  const title = t("tournament.print.cross");
  const parts = view.groups ? groupsOf(view) : [{ name: title, rows: view.standings }];
  const isGrid =
    view.groups !== null || (view.system === "league" && view.standings.length <= LARGEST_GRID);
  return (
    <section class="stack">
      <h2>{title}</h2>
      {parts.map((part) => (
        <Part key={part.name} view={view} isGrid={isGrid} {...part} />
      ))}
      <p class="soft small">{t(isGrid ? "tournament.cross.grid" : "tournament.cross.rounds")}</p>
    </section>
  );
}

function Part(props: { view: Listed; isGrid: boolean; name: string; rows: Row[] }) {
  const { view, isGrid, name, rows } = props;
  const order = rows.map((row) => row.entrant);
  const cells = isGrid ? againstEach(view, order) : byRound(view, order);
  const columns = (isGrid ? order : view.rounds).map((_, index) => index + 1);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <div class="card tournament-table cross-table" tabIndex={0}>
      <table aria-label={view.groups ? `${t("tournament.print.cross")}: ${name}` : name}>
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col" class="name">
              {view.groups ? name : t("export.column.name")}
            </th>
            {columns.map((number) => (
              <th key={number} scope="col">
                {isGrid ? number : t("tournament.round.short", { number })}
              </th>
            ))}
            <th scope="col">{t("export.column.points")}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ entrant, points }, line) => (
            <tr key={entrant}>
              <td>{line + 1}</td>
              <Name view={view} entrant={entrant} />
              {columns.map((number) => (
                <td key={number} class={isGrid && number === line + 1 ? "self" : undefined}>
                  {cells.get(`${entrant} ${number}`)?.join(" ")}
                </td>
              ))}
              <td class="total">{pointsInWords(points)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The texts of each cell, under "entrant column". */
class Cells extends Map<string, string[]> {
  add(entrant: number, column: number, text: string): void {
    const key = `${entrant} ${column}`;
    this.set(key, [...(this.get(key) ?? []), text]);
  }
}

function againstEach(view: Listed, order: number[]): Cells {
  const cells = new Cells();
  const struckOut = new Set(view.standings.flatMap((row) => (row.struck_out ? [row.entrant] : [])));
  const games = [
    ...view.rounds.flatMap((round) => (round.knockout || round.play_off ? [] : round.games)),
    ...view.walkovers.map((entrants) => ({ entrants, places: [1, 2], absent: entrants.slice(1) })),
  ];
  for (const { entrants, places, absent } of games) {
    if (entrants.some((entrant) => struckOut.has(entrant))) continue;
    places?.forEach((place, side) => {
      const entrant = entrants[side] ?? 0;
      for (const [other, rival] of entrants.entries()) {
        const score = absent.includes(entrant)
          ? 0
          : (1 + Math.sign((places[other] ?? 0) - place)) / 2;
        if (other !== side) cells.add(entrant, order.indexOf(rival) + 1, pointsInWords(score));
      }
    });
  }
  return cells;
}

function byRound(view: Listed, order: number[]): Cells {
  const cells = new Cells();
  const lines = new Map(order.map((entrant, line) => [entrant, line + 1]));
  for (const [index, { games, byes, play_off }] of view.rounds.entries()) {
    for (const entrant of play_off ? [] : byes)
      cells.add(entrant, index + 1, `${pointsInWords(view.bye_points)} (—)`);
    for (const { entrants, points } of games) {
      for (const [side, entrant] of entrants.entries()) {
        const rivals = entrants.filter((each) => each !== entrant).map((each) => lines.get(each));
        const score = points ? `${pointsInWords(points[side] ?? 0)} ` : "";
        cells.add(entrant, index + 1, `${score}(${rivals.join(", ")})`);
      }
    }
  }
  return cells;
}
