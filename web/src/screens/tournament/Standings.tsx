/** A tournament's standings, or each of its groups', on the screen and on paper. */
import { t } from "../../words";
import type { Listed } from "./feed";
import { groupName, nameOf, pointsInWords } from "./wording";

export type Row = Listed["standings"][number];

/** Each group's rows, with their places in it. Any other system has none. */
export function groupsOf(view: Listed): { name: string; rows: Row[] }[] {
  return Array.from({ length: view.groups ?? 0 }, (_, index) => ({
    name: groupName(view, index + 1),
    rows: view.standings
      .filter(({ group }) => group === index + 1)
      .map((row) => ({ ...row, place: row.group_place ?? row.place }))
      .sort((a, b) => a.place - b.place),
  }));
}

/** Groups are not ranked against each other until their knockout begins. */
export const hasOverall = (view: Listed) => view.groups === null || view.bracket !== null;

const short = (tieBreak: string) => t(`tournament.tie_break.${tieBreak}.short`);

export function Standings({ view }: { view: Listed }) {
  const groups = groupsOf(view);
  return (
    <section class="stack">
      {groups.length > 0 && hasOverall(view) && <h2>{t("tournament.overall")}</h2>}
      {hasOverall(view) && <Table view={view} rows={view.standings} />}
      {groups.length > 0 && (
        <div class="tournament-groups">
          {groups.map(({ name, rows }) => (
            <Table key={name} view={view} rows={rows} group={name} />
          ))}
        </div>
      )}
      <p class="soft small">
        {view.tie_breaks.map(
          (name) => `${short(name)}: ${t(`tournament.tie_break.${name}.about`)} `,
        )}
        {view.bracket && `${t("tournament.knockout_first")} `}
        {view.standings.some((row) => row.struck_out) && `${t("tournament.struck_out.about")} `}
        {view.walkovers.length > 0 && t("tournament.walkovers.about")}
      </p>
    </section>
  );
}

function Table({ view, rows, group }: { view: Listed; rows: Row[]; group?: string }) {
  const through = new Set(
    view.bracket?.rounds[0]?.flatMap(({ sides }) => sides.map(({ entrant }) => entrant)),
  );
  // They order each group, and say nothing of one group against another.
  const tieBreaks = group || view.groups === null ? view.tie_breaks : [];
  const look = ({ entrant }: Row) =>
    `${entrant === view.you?.entrant ? "mine" : ""} ${group && through.has(entrant) ? "through" : ""}`;
  return (
    <div class="card tournament-table">
      <table aria-label={group ?? t("tournament.tab.standings")}>
        <thead>
          <tr>
            <th scope="col" aria-label={t("export.column.place")} />
            <th scope="col" class={group ? "name group-name" : "name"}>
              {group ?? t("export.column.name")}
            </th>
            <th scope="col">{t("export.column.points")}</th>
            {tieBreaks.map((name) => (
              <th key={name} scope="col">
                <abbr title={t(`tournament.tie_break.${name}`)}>{short(name)}</abbr>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.entrant} class={look(row)}>
              <td>{row.place}</td>
              <Name view={view} entrant={row.entrant} />
              <td class="total">{pointsInWords(row.points)}</td>
              {tieBreaks.map((name, index) => (
                <td key={name} class="soft">
                  {pointsInWords(row.tie_breaks[index] ?? 0)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Name({ view, entrant }: { view: Listed; entrant: number }) {
  return (
    <th scope="row" class="name">
      {nameOf(view, entrant)}
      {!view.entrants[entrant]?.present && <small class="soft"> ({t("tournament.left")})</small>}
    </th>
  );
}
