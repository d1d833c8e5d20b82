/** A tournament's standings and its cross-table, on the screen and on paper. */
import { t } from "../../words";
import type { Tournament } from "./feed";
import { nameOf, pointsInWords } from "./wording";

/** A larger league is shown round by round, as a Swiss is. */
const LARGEST_GRID = 24;

export function Standings({ view }: { view: Tournament }) {
  const short = (name: string) => t(`tournament.tie_break.${name}.short`);
  return (
    <section class="stack">
      <div class="card tournament-table">
        <table aria-label={t("tournament.tab.standings")}>
          <thead>
            <tr>
              <th scope="col" aria-label={t("export.column.place")} />
              <th scope="col" class="name">
                {t("export.column.name")}
              </th>
              <th scope="col">{t("export.column.points")}</th>
              {view.tie_breaks.map((name) => (
                <th key={name} scope="col">
                  <abbr title={t(`tournament.tie_break.${name}`)}>{short(name)}</abbr>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {view.standings.map((row) => (
              <tr key={row.entrant} class={row.entrant === view.you.entrant ? "mine" : undefined}>
                <td>{row.place}</td>
                <Name view={view} entrant={row.entrant} />
                <td class="total">{pointsInWords(row.points)}</td>
                {row.tie_breaks.map((value, index) => (
                  <td key={index} class="soft">
                    {pointsInWords(value)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="soft small">
        {view.tie_breaks.map(
          (name) => `${short(name)}: ${t(`tournament.tie_break.${name}.about`)} `,
        )}
        {view.rounds.some((round) => round.knockout) && t("tournament.knockout_first")}
      </p>
    </section>
  );
}

function Name({ view, entrant }: { view: Tournament; entrant: number }) {
  return (
    <th scope="row" class="name">
      {nameOf(view, entrant)}
      {!view.entrants[entrant]?.present && <small class="soft"> ({t("tournament.left")})</small>}
    </th>
  );
}

export function CrossTable({ view }: { view: Tournament }) {
  const order = view.standings.map((row) => row.entrant);
  const isGrid = view.system === "league" && order.length <= LARGEST_GRID;
  const cells = isGrid ? againstEach(view, order) : byRound(view, order);
  const columns = (isGrid ? order : view.rounds).map((_, index) => index + 1);
  return (
    <section class="stack">
      <h2>{t("tournament.print.cross")}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div class="card tournament-table cross-table" tabIndex={0}>
        <table aria-label={t("tournament.print.cross")}>
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col" class="name">
                {t("export.column.name")}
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
            {view.standings.map(({ entrant, points }, line) => (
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
      <p class="soft small">{t(isGrid ? "tournament.cross.grid" : "tournament.cross.rounds")}</p>
    </section>
  );
}

/** The texts of each cell, under "entrant column". */
class Cells extends Map<string, string[]> {
  add(entrant: number, column: number, text: string): void {
    const key = `${entrant} ${column}`;
    this.set(key, [...(this.get(key) ?? []), text]);
  }
}

function againstEach(view: Tournament, order: number[]): Cells {
  const cells = new Cells();
  const games = view.rounds.flatMap((round) => (round.knockout ? [] : round.games));
  for (const { entrants, places, absent } of games) {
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

function byRound(view: Tournament, order: number[]): Cells {
  const cells = new Cells();
  const lines = new Map(order.map((entrant, line) => [entrant, line + 1]));
  for (const [index, { games, byes }] of view.rounds.entries()) {
    for (const entrant of byes)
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
