/** Filling a club's planilla by tapping names. The server knows a member by their name. */
import { Button } from "../../design/Button";
import { t } from "../../words";
import type { Club } from "../club/feed";
import { folded, useSearch } from "../club/names";

/** In a larger club, the search box finds the rest. */
const MOST_SHOWN = 30;

interface Props {
  club: Club;
  names: string[];
  most: number;
  onChange: (names: string[]) => void;
}

export function Members({ club, names, most, onChange }: Props) {
  const { box, found } = useSearch(club.members);
  const lineOf = (name: string) => names.findIndex((each) => folded(each) === folded(name));
  const isMember = (name: string) => club.members.some((m) => folded(m.name) === folded(name));
  const guests = names.filter((name) => name.trim() && !isMember(name));
  function toggle(name: string) {
    const [own, blank] = [lineOf(name), lineOf("")];
    if (own >= 0) onChange(names.length > 1 ? names.toSpliced(own, 1) : [""]);
    else if (blank >= 0) onChange(names.with(blank, name));
    else if (names.length < most) onChange([...names, name]);
  }
  return (
    <section class="card stack">
      <p>{t("club.planilla.pick")}</p>
      {box}
      <div class="row pad-members">
        {found.slice(0, MOST_SHOWN).map(({ id, name }) => (
          <Button
            key={id}
            class="rule-set"
            aria-pressed={lineOf(name) >= 0}
            onClick={() => toggle(name)}
          >
            {name}
          </Button>
        ))}
        {found.length > MOST_SHOWN && t("club.more", { count: found.length - MOST_SHOWN })}
      </div>
      {guests.length > 0 && (
        <p class="soft small">{t("club.planilla.guests", { names: guests })}</p>
      )}
    </section>
  );
}
