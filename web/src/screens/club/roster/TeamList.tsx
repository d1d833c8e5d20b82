import { t } from "../../../words";
import type { Team } from "./teams";

interface Props {
  teams: Team[];
  onTicks: (ticks: Record<string, boolean>) => void;
}

export function TeamList({ teams, onTicks }: Props) {
  const anyTicked = teams.some(({ ticked }) => ticked);
  const tickAll = () => onTicks(Object.fromEntries(teams.map(({ key }) => [key, !anyTicked])));
  return (
    <div class="roster-teams">
      <label class="roster-tick">
        <input type="checkbox" checked={anyTicked} onChange={tickAll} />
        <strong>{t("club.roster.teams")}</strong>
      </label>
      {teams.map(({ key, name, people, ticked }) => {
        const members = people.map((person) => person.name).join(" · ");
        return (
          <label key={key} class="roster-tick">
            <input type="checkbox" checked={ticked} onChange={() => onTicks({ [key]: !ticked })} />
            <span>
              {name || members} {name && <small>{members}</small>}
            </span>
          </label>
        );
      })}
    </div>
  );
}
