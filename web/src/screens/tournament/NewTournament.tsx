/** Making a tournament: its game and system, who takes part, and the rest folded away. */

import { useState } from "preact/hooks";
import { ApiError, get, getParlour, sendWithRetry } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import { LONGEST } from "../../api/limits";
import type { Schema } from "../../api/types";
import { Button } from "../../design/Button";
import { Fold } from "../../design/Fold";
import { Field, Segments, Select, Switch } from "../../design/fields";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { navigate } from "../../device/router";
import { loadGameUi } from "../../games";
import { language, loadWords, t } from "../../words";
import { clockInWords } from "../lobby/clocks";
import { differences } from "../lobby/houseRules";
import type { Planned } from "../lobby/plan";
import { RulesEditor } from "../lobby/RulesEditor";
import { ClockChoice } from "../lobby/Turns";
import {
  FinalChoice,
  GroupsChoice,
  KnockoutChoices,
  LimitChoice,
  MinutesChoice,
  MOST_ROUNDS,
  USUAL_LIMIT,
  VenueChoice,
} from "./choices";
import {
  type Draft,
  drafts,
  formatOf,
  largestTable,
  rulesOf,
  seatsEach,
  seeded,
  shuffled,
  soundDraft,
  TEAM_RULE,
  teamsOf,
} from "./draft";
import { MemberPicker } from "./MemberPicker";
import "./tournament.css";

type Club = Schema<"ClubView">;

const SYSTEMS = ["swiss", "league", "knockout", "groups"] as const;
const TEAMS = ["alone", "pairs", "threes", "fours"];

const range = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, n) => from + n);

async function load(id: string) {
  const [club, parlour] = await Promise.all([get<Club>(`/api/clubs/${id}`), getParlour()]);
  if (club.you.role !== "organiser") {
    await loadWords("clubs");
    throw new ApiError(403, { key: "clubs.organisers_only", params: {} });
  }
  const games = parlour.games.map(async (info): Promise<Planned> => {
    const [ui] = await Promise.all([loadGameUi(info.name), loadWords(info.name)]);
    return { ...info, planning: ui.planning };
  });
  return { club, games: await Promise.all(games) };
}

export function NewTournament({ id }: { id: string }) {
  const { value, error, retry } = useLoad(() => load(id), [id]);
  return (
    <Page title={t("tournament.new")} back={`/club/${id}`} class="tournament">
      {value ? (
        <Planner {...value} reload={retry} />
      ) : error ? (
        <Failure error={error} retry={retry} />
      ) : (
        <Waiting />
      )}
    </Page>
  );
}

interface Part {
  club: Club;
  info: Planned;
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
}

function Planner({ club, games, reload }: { club: Club; games: Planned[]; reload: () => void }) {
  const [typed, setTyped] = useState(() => soundDraft(drafts.value[club.id]));
  const info = games.find((game) => game.name === typed.game) ?? games[0];
  if (!info) return null;
  const known = new Set(club.members.map((member) => member.id));
  const draft = {
    ...typed,
    game: info.name,
    members: typed.members.filter((member) => known.has(member)),
    tableSize: Math.min(typed.tableSize, largestTable(info, typed)),
  };
  function change(changes: Partial<Draft>) {
    setTyped((old) => ({ ...old, ...changes }));
    drafts.update((all) => ({ ...all, [club.id]: { ...typed, ...changes } }));
  }
  const part = { club, info, draft, change };
  const day = new Date().toLocaleDateString(language(), { day: "numeric", month: "long" });
  const usualName = `${t(`${info.name}.name`)}, ${day}`;
  const short = (draft.teamSize - (draft.members.length % draft.teamSize)) % draft.teamSize;
  const lacking = short
    ? t("tournament.new.team_short", { count: short })
    : teamsOf(draft).length < 2 && !draft.limit && t("tournament.new.too_few");

  async function create() {
    const path = `/api/clubs/${club.id}`;
    const { rows } = await get<Schema<"ClubStandings">>(`${path}/standings?game=${draft.game}`);
    const { game, system, on, minutes, best_of, third_place } = draft;
    const { groups, final, hasMatches } = formatOf(draft);
    const made = await sendWithRetry<Schema<"CreatedInClub">>(`${path}/tournaments`, {
      name: draft.name.trim() || usualName,
      game,
      system,
      on,
      minutes,
      entrants: seeded(draft, rows),
      rules: rulesOf(part.info, draft, club),
      table_size: draft.tableSize,
      rounds: system === "swiss" ? draft.rounds : null,
      legs: (system === "league" || system === "groups") && draft.twice ? 2 : 1,
      // How many will sign up is not known yet, so the server makes the groups then.
      groups: system === "groups" && (draft.groups || !draft.limit) ? groups : null,
      final,
      ...(hasMatches && { best_of, third_place }),
      team_size: draft.teamSize,
      sign_up: draft.limit,
      clock: on === "screens" ? draft.clock : null,
    });
    change({ name: "", members: [], rules: {}, limit: null, groups: null, afterGroups: null });
    navigate(`/tournament/${made.id}`, { replace: true });
  }

  return (
    <div class="stack">
      <section class="card stack">
        <Field label={t("tournament.new.name")}>
          <input
            value={draft.name}
            placeholder={usualName}
            maxLength={LONGEST.title}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        </Field>
        <Segments
          label={t("export.column.game")}
          value={info.name}
          options={games.map(({ name }) => [name, t(`${name}.name`)])}
          onChange={(game) => change({ game })}
        />
        <Segments
          label={t("tournament.new.system")}
          value={draft.system}
          options={SYSTEMS.map((system) => [system, t(`tournament.system.${system}`)])}
          onChange={(system) => change({ system })}
        />
        <p class="soft small">{t(`tournament.system.${draft.system}.about`)}</p>
        <VenueChoice value={draft.on} onChange={(on) => change({ on })} />
        <p class="soft small">{t(`tournament.on.${draft.on}.about`)}</p>
      </section>
      <WhoPlays {...part} reload={reload} />
      <Format {...part} />
      <HouseRules {...part} />
      {lacking && <p class="notice">{lacking}</p>}
      <Button
        kind="primary"
        class="large"
        icon="trophy"
        disabled={Boolean(lacking)}
        onClick={create}
      >
        {t("tournament.new.create")}
      </Button>
    </div>
  );
}

function WhoPlays({ club, info, draft, change, reload }: Part & { reload: () => void }) {
  const { members, teamSize } = draft;
  const choose = (ids: readonly string[]) => () => change({ members: [...ids] });
  const everyone = club.members.map((member) => member.id);
  const largest = largestTable(info, draft);
  const phoneless = teamsOf(draft).filter((team) =>
    club.members.some((member) => team.includes(member.id) && !member.has_device),
  ).length;
  return (
    <section class="card stack">
      <h2>{t("tournament.new.who", { count: members.length })}</h2>
      <Segments
        label={t("tournament.new.team_size")}
        value={teamSize}
        options={TEAMS.map((kind, index) => [index + 1, t(`tournament.new.teams.${kind}`)])}
        onChange={(teamSize) => change({ teamSize })}
      />
      {teamSize > 1 && (
        <p class="soft small">
          {t("tournament.new.teams")} {seatsEach(info, draft) === 1 && t("tournament.new.one_seat")}
        </p>
      )}
      {largest > 2 && (
        <Segments
          label={t(teamSize > 1 ? "tournament.new.table_teams" : "tournament.new.table_players")}
          value={draft.tableSize}
          options={range(2, largest).map((size) => [size, `${size}`])}
          onChange={(tableSize) => change({ tableSize })}
        />
      )}
      {!IS_POCKET && (
        <Switch
          label={t("tournament.sign_up.switch")}
          value={draft.limit !== null}
          onChange={(on) => change({ limit: on ? USUAL_LIMIT : null })}
        />
      )}
      {draft.limit !== null && (
        <LimitChoice
          system={draft.system}
          value={draft.limit}
          onChange={(limit) => change({ limit })}
        />
      )}
      <ClubTeams club={club} draft={draft} change={change} />
      <div class="row">
        <Button onClick={choose([...new Set([...members, ...everyone])])}>
          {t("tournament.pick.all")}
        </Button>
        {club.here.length > 1 && (
          <Button onClick={choose(club.here)}>{t("tournament.pick.here")}</Button>
        )}
        <Button disabled={members.length === 0} onClick={choose([])}>
          {t("tournament.pick.none")}
        </Button>
        {teamSize > 1 && (
          <Button icon="die" onClick={() => change({ members: shuffled(members) })}>
            {t("tournament.pick.shuffle")}
          </Button>
        )}
      </div>
      <MemberPicker
        club={club.id}
        members={club.members}
        chosen={members}
        teamSize={teamSize}
        onChange={(members) => change({ members })}
        onNewMember={reload}
      />
      {draft.on === "screens" && phoneless > 0 && (
        <p class="notice small">{t("tournament.new.phoneless")}</p>
      )}
    </section>
  );
}

/** The club's lasting teams of this size. One that is ticked goes before any half-made team. */
function ClubTeams({ club, draft, change }: Omit<Part, "info">) {
  const teams = club.teams.filter(({ members }) => members.length === draft.teamSize);
  if (teams.length === 0) return null;
  const names = new Map(club.members.map(({ id, name }) => [id, name]));
  const chosen = teamsOf(draft);
  const unfinished = draft.members.slice(chosen.length * draft.teamSize);
  const isIn = (team: string[]) => chosen.some((each) => each.every((id) => team.includes(id)));
  function set(wanted: string[][], on: boolean) {
    let kept = chosen;
    for (const team of wanted) {
      kept = kept.filter((each) => !each.some((id) => team.includes(id)));
      if (on) kept.push(team);
    }
    const moved = wanted.flat();
    change({ members: [...kept.flat(), ...unfinished.filter((id) => !moved.includes(id))] });
  }
  return (
    <>
      <h3>{t("club.teams")}</h3>
      <div class="member-picker">
        {teams.map(({ name, members }) => (
          <label key={`${members}`}>
            <input
              type="checkbox"
              checked={isIn(members)}
              onChange={() => set([members], !isIn(members))}
            />
            <span>{name ?? members.map((id) => names.get(id)).join(" + ")}</span>
          </label>
        ))}
      </div>
      <Button
        onClick={() =>
          set(
            teams.map(({ members }) => members),
            true,
          )
        }
      >
        {t("tournament.pick.all_teams")}
      </Button>
    </>
  );
}

function Format({ draft, change }: Part) {
  const { entrants, groups, final, hasMatches } = formatOf(draft);
  const usual = Math.max(1, Math.ceil(Math.log2(entrants)));
  const { system, on, clock, minutes, best_of, third_place } = draft;
  const summary = [
    system === "swiss" && t("tournament.rounds", { count: draft.rounds ?? usual }),
    system === "league" && t(draft.twice ? "tournament.new.twice" : "tournament.new.once"),
    system === "groups" && t("tournament.groups", { count: groups }),
    final > 0 && t("tournament.new.final.best", { number: final }),
    hasMatches && best_of > 1 && t("tournament.best_of", { games: best_of }),
    on === "screens" && clock && clockInWords(clock),
    minutes
      ? t("tournament.new.each_round", { minutes })
      : !(on === "screens" && clock) && t("tournament.minutes.none"),
  ];
  return (
    <Fold
      icon="clock"
      title={t("tournament.new.format")}
      summary={summary.filter(Boolean).join(" · ")}
    >
      {system === "swiss" && (
        <Select
          label={t("tournament.new.rounds")}
          value={draft.rounds}
          options={[
            [null, t("tournament.new.rounds.usual", { number: usual })],
            ...range(1, MOST_ROUNDS).map((count) => [count, `${count}`] as const),
          ]}
          onChange={(rounds) => change({ rounds })}
        />
      )}
      {system === "groups" && (
        <GroupsChoice
          entrants={entrants}
          value={groups}
          onChange={(groups) => change({ groups })}
        />
      )}
      {(system === "league" || system === "groups") && (
        <Switch
          label={t("tournament.new.twice")}
          value={draft.twice}
          onChange={(twice) => change({ twice })}
        />
      )}
      {system !== "knockout" && (
        <FinalChoice
          entrants={entrants}
          value={final}
          onChange={(final) => change(system === "groups" ? { afterGroups: final } : { final })}
        />
      )}
      {hasMatches && <KnockoutChoices value={{ best_of, third_place }} onChange={change} />}
      {on === "screens" && <ClockChoice clock={clock} onChange={(clock) => change({ clock })} />}
      <MinutesChoice
        label={t("tournament.new.minutes")}
        value={minutes}
        onChange={(minutes) => change({ minutes })}
      />
      <Segments
        label={t("tournament.new.seeding")}
        value={draft.byLot}
        options={[
          [false, t("tournament.new.seeding.rating")],
          [true, t("tournament.new.seeding.lot")],
        ]}
        onChange={(byLot) => change({ byLot })}
      />
    </Fold>
  );
}

/** The size of a team was chosen with its members, so it is not offered again. */
function HouseRules({ club, info, draft, change }: Part) {
  const { planning } = info;
  const rules = rulesOf(info, draft, club);
  const withRules = (set: typeof rules) => ({ rules: { ...draft.rules, [info.name]: set } });
  const presets = Object.entries(planning ? info.presets : {}).filter(
    ([, set]) => set[TEAM_RULE] === info.defaults[TEAM_RULE],
  );
  const inForce = presets.find(
    ([, set]) =>
      differences(rules, rulesOf(info, { ...draft, ...withRules(set) }, club)).length === 0,
  );
  const offers: NonNullable<typeof planning>["offers"] = (option, ...rest) =>
    option !== TEAM_RULE && (planning?.offers(option, ...rest) ?? true);
  return (
    <>
      {presets.length > 1 && (
        <Segments
          label={t("new_game.style")}
          value={inForce?.[1]}
          options={presets.map(([name, set]) => [set, t(`${info.name}.preset.${name}`)])}
          onChange={(set = rules) => change(withRules(set))}
        />
      )}
      <RulesEditor
        info={{ ...info, planning: planning && { ...planning, offers } }}
        rules={rules}
        players={draft.tableSize * seatsEach(info, draft)}
        onChange={(set) => change(withRules(set))}
      />
    </>
  );
}
