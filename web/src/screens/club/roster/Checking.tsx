/** A roster as we read it, to be checked and changed before anybody is added. */
import { useEffect, useState } from "preact/hooks";
import { post, reasonOf, sendWithRetry } from "../../../api/client";
import type { Schema } from "../../../api/types";
import { Button } from "../../../design/Button";
import { Dialog } from "../../../design/Dialog";
import { Segments } from "../../../design/fields";
import { Waiting } from "../../../design/States";
import { toast } from "../../../design/Toasts";
import { useLoad } from "../../../design/useLoad";
import { say, t } from "../../../words";
import type { ClubFeed } from "../feed";
import { Grid } from "./Grid";
import { TeamList } from "./TeamList";
import { teamsOf } from "./teams";
import { faultOf, NO_CHANGES, peopleOf } from "./ticks";

interface Props {
  feed: ClubFeed;
  /** A `File`, or what was typed. */
  source: Blob;
  onBack: (refusal?: unknown) => void;
  onAdded: () => void;
  onClose: () => void;
}

/** Well past the server's limit, so that it refuses a huge file without waiting for all of it. */
const MOST_BYTES = 4 * 2 ** 20;

export function Checking({ feed, source, onBack, onAdded, onClose }: Props) {
  const [roles, setRoles] = useState<Record<number, string[]>>({});
  const [encoding, setEncoding] = useState<string>();
  const [changes, setChanges] = useState(NO_CHANGES);
  // As it was on opening, so that the list does not untick itself while it is being added.
  const [members] = useState(feed.view.value.members);

  const query = new URLSearchParams({ typed: `${!(source instanceof File)}` });
  if (encoding) query.set("encoding", encoding);
  const lastChanged = Math.max(-1, ...Object.keys(roles).map(Number));
  for (let sheet = 0; sheet <= lastChanged; sheet++) query.append("roles", `${roles[sheet] ?? ""}`);
  const asked = `${feed.path}/roster/preview?${query}`;
  const { value, error, retry } = useLoad(async () => {
    const preview = await post<Schema<"RosterPreview">>(asked, source.slice(0, MOST_BYTES));
    return { ...preview, asked };
  }, [asked]);
  // A list that cannot be read at all is mended where it was typed.
  useEffect(() => {
    if (error && !value) onBack(error);
  }, [error]);

  const sheets = value?.sheets ?? [];
  const people = peopleOf(sheets, members, changes);
  const everyone = people.flat(2);
  const names = everyone.filter(({ ticked }) => ticked).map(({ name }) => name);
  const found = teamsOf(sheets, people, changes);
  const teams = found
    .filter(({ ticked }) => ticked)
    .map((team) => ({ name: team.name || null, members: team.people.map(({ who }) => who) }));
  const faults = names.filter(faultOf).length;
  const known = everyone.filter((each) => !each.ticked && each.namesake === "known").length;
  const unticked = people.flat().filter((row) => !row.some((p) => p.ticked || p.namesake)).length;
  const isTable = sheets.some((sheet) => sheet.roles.length > 1);

  async function add() {
    if (faults) return document.querySelector<HTMLElement>(".roster [aria-invalid=true]")?.focus();
    await sendWithRetry(`${feed.path}/roster/names`, { names, teams });
    toast(
      names.length ? t("club.roster.added", { count: names.length }) : t("club.roster.teams_added"),
    );
    onAdded();
  }

  const footer = (
    <>
      <Button onClick={() => onBack()}>{t("page.back")}</Button>
      {names.length + teams.length > 0 && (
        <Button kind="primary" disabled={value?.asked !== asked} onClick={add}>
          {addLabel(names.length, teams.length)}
        </Button>
      )}
    </>
  );
  const spellings = value?.spellings ?? [];
  return (
    <Dialog title={t("club.roster.check")} onClose={onClose} footer={footer} wide={isTable}>
      <div class="stack roster">
        {!value && !error && <Waiting />}
        {Boolean(error) && (
          <p class="notice bad" role="alert">
            {say(reasonOf(error))} <Button onClick={retry}>{t("page.retry")}</Button>
          </p>
        )}
        {spellings.length > 0 && (
          <details open={Boolean(encoding) || value?.unclear?.key === "roster.other_encoding"}>
            <summary>{t("club.roster.accents")}</summary>
            <Segments
              label={t("club.roster.spelling")}
              value={encoding ?? spellings[0]?.encoding}
              options={spellings.map((each) => [each.encoding, each.word] as const)}
              onChange={setEncoding}
            />
          </details>
        )}
        {isTable && (
          <p class={sheets.some((sheet) => sheet.is_unclear) ? "notice" : "soft small"}>
            {t("club.roster.columns")}
          </p>
        )}
        {faults > 0 && (
          <p class="notice bad" role="alert">
            {t("club.roster.faults", { count: faults })}
          </p>
        )}
        {known + unticked > 0 && (
          <p class="soft small" role="status">
            {known > 0 && t("club.roster.known", { count: known })}{" "}
            {unticked > 0 && t("club.roster.unticked", { count: unticked })}
          </p>
        )}
        {sheets.map((sheet, number) => (
          <Grid
            key={number}
            number={number}
            sheet={{ ...sheet, roles: roles[number] ?? sheet.roles }}
            title={sheets.length > 1 ? sheet.name : t("club.roster.all")}
            people={people[number] ?? []}
            onRoles={(chosen) => setRoles({ ...roles, [number]: chosen })}
            onChange={setChanges}
          />
        ))}
        {found.length > 0 && (
          <TeamList
            teams={found}
            onTicks={(ticks) => setChanges({ ...changes, ticks: { ...changes.ticks, ...ticks } })}
          />
        )}
      </div>
    </Dialog>
  );
}

function addLabel(members: number, teams: number): string {
  if (members === 0) return t("club.roster.add_teams", { count: teams });
  const add = t("club.roster.add", { count: members });
  return teams ? t("club.roster.and_teams", { add, count: teams }) : add;
}
