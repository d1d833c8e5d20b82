/** One sheet of a roster: the names that each row gives, and beside them the file's own cells. */
import { useMemo } from "preact/hooks";
import { LONGEST } from "../../../api/limits";
import { Select } from "../../../design/fields";
import { language, t } from "../../../words";
import { LARGEST_TEAM } from "./teams";
import { type Changes, faultOf, type Person, type Sheet, withSheet } from "./ticks";

type Change = (change: (changes: Changes) => Changes) => void;

interface Props {
  sheet: Sheet;
  number: number;
  title: string;
  people: Person[][];
  onRoles: (roles: string[]) => void;
  onChange: Change;
}

const REMARKS = {
  added: "club.roster.namesake.added",
  known: "club.roster.namesake.known",
  repeated: "club.roster.namesake.repeated",
};
/** What may stand between two people in one cell. */
const BETWEEN_NAMES = /[/&+,]| (i|y|and) /;

export function Grid({ sheet, number, title, people, onRoles, onChange }: Props) {
  const { roles, rows } = sheet;
  const isTable = roles.length > 1;
  const anyTicked = people.some((row) => row.some(({ ticked }) => ticked));
  const options = roleOptions(roles);
  const choose = (column: number, role: string) =>
    onRoles(roles.map((old, index) => (index === column ? role : old)));
  const joined = rows.filter(({ cells }) => BETWEEN_NAMES.test(cells.join()));
  const mayBePairs = !isTable && 3 * joined.length > rows.length;
  return (
    <>
      {mayBePairs && (
        <Select
          label={t("club.roster.each_line")}
          value={roles[0] ?? ""}
          options={[
            ["name1", t("club.roster.one_person")],
            ["players", t("club.roster.role.players")],
          ]}
          onChange={(role) => choose(0, role)}
        />
      )}
      <div class={isTable ? "roster-grid with-columns" : "roster-grid"}>
        <table>
          <thead>
            <tr>
              <th scope="col">
                <label class="roster-tick">
                  <input
                    type="checkbox"
                    checked={anyTicked}
                    onChange={() => onChange((old) => withSheet(old, number, !anyTicked))}
                  />
                  <span>{title}</span>
                </label>
              </th>
              {isTable &&
                roles.map((role, column) => (
                  <th key={column} scope="col" class={role === "none" ? undefined : "used"}>
                    <Select
                      bare
                      label={t("club.roster.column", { number: column + 1 })}
                      value={role}
                      options={options}
                      onChange={(chosen) => choose(column, chosen)}
                    />
                  </th>
                ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ line, cells }, index) => (
              <Row key={line} {...{ cells, roles, onChange }} people={people[index] ?? []} />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

/** One player more than the sheet has so far, so that the list is short until it needs to be long. */
function roleOptions(roles: string[]): [string, string][] {
  const used = Math.max(1, ...roles.map((role) => Number(role.slice(-1)) || 0));
  const options: [string, string][] = [
    ["none", t("club.roster.role.none")],
    ["name1", t("club.roster.role.name")],
    ["surname1", t("club.roster.role.surname")],
  ];
  for (let number = 2; number <= Math.min(used + 1, LARGEST_TEAM); number++) {
    options.push([`name${number}`, t("club.roster.role.name_of", { number })]);
    options.push([`surname${number}`, t("club.roster.role.surname_of", { number })]);
  }
  options.push(["players", t("club.roster.role.players")], ["team", t("club.roster.role.team")]);
  return options;
}

function Row(props: { cells: string[]; roles: string[]; people: Person[]; onChange: Change }) {
  const { cells, roles, people, onChange } = props;
  // A tick must not redraw the other two thousand rows.
  return useMemo(() => {
    const isTable = roles.length > 1;
    // A list's number needs no showing, but a telephone that was taken off does.
    const losesSomething = !isTable && !cells[0]?.endsWith(people.at(-1)?.read ?? "\n");
    return (
      <tr class={people.some(({ ticked }) => ticked) ? "ticked" : undefined}>
        <th scope="row">
          {people.map((person) => (
            <Tick key={person.key} {...{ person, onChange }} />
          ))}
          {losesSomething && <small class="roster-line">{cells[0]}</small>}
        </th>
        {isTable &&
          roles.map((role, column) => (
            <td key={column} class={role === "none" ? undefined : "used"}>
              {cells[column]}
            </td>
          ))}
      </tr>
    );
  }, [
    cells,
    roles.join(),
    JSON.stringify(people.map((each) => ({ ...each, who: null }))),
    language(),
  ]);
}

function Tick({ person, onChange }: { person: Person; onChange: Change }) {
  const { key, read, name, ticked, namesake } = person;
  const fault = faultOf(name);
  return (
    <>
      <label class="roster-tick">
        <input
          type="checkbox"
          checked={ticked}
          onChange={() => onChange((old) => ({ ...old, ticks: { ...old.ticks, [key]: !ticked } }))}
        />
        <span>
          {name}
          {namesake && <small>{t(REMARKS[ticked ? "added" : namesake])}</small>}
        </span>
      </label>
      {ticked && faultOf(read) && (
        <label class="roster-correction">
          <input
            defaultValue={name}
            aria-label={t("club.roster.correction")}
            aria-invalid={Boolean(fault)}
            maxLength={LONGEST.name}
            onInput={({ currentTarget: { value } }) =>
              onChange((old) => ({
                ...old,
                ticks: { ...old.ticks, [key]: true },
                corrections: { ...old.corrections, [read]: value },
              }))
            }
          />
          {fault && <small>{t(`club.roster.fault.${fault}`, { limit: LONGEST.name })}</small>}
        </label>
      )}
    </>
  );
}
