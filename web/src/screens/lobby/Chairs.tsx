/** Who will sit at a new table. */

import type { ComponentChildren } from "preact";
import { LONGEST } from "../../api/limits";
import { Button } from "../../design/Button";
import { Segments, Select } from "../../design/fields";
import { teamLetter, teamName } from "../../games/teams";
import { t } from "../../words";
import type { Club } from "../club/feed";
import { LevelChoice } from "./LevelChoice";
import {
  type Chair,
  coloursOf,
  KINDS,
  type Plan,
  type Planned,
  teamsOf,
  withChairs,
  withColour,
  withoutChairs,
} from "./plan";
import { Reservation } from "./reserving";

const COMPANY = ["computer", "person", "guest"] as const;

interface Props {
  info: Planned;
  plan: Plan;
  club: Club | null;
  token: (chair: number) => ComponentChildren;
  onChange: (plan: Plan) => void;
}

export function Chairs(props: Props) {
  const { info, plan, onChange } = props;
  const teams = teamsOf(info, plan);
  const { chairs } = plan;
  const kinds = new Set(chairs.slice(1).map((chair) => chair.kind));

  function keepCompany(kind: Chair["kind"] | undefined) {
    const all = chairs.length > 1 ? chairs : withChairs(info, plan, 2).chairs;
    onChange({
      ...plan,
      chairs: all.map((chair, n) =>
        n ? { ...chair, kind: kind ?? "person", member: undefined } : { ...chair, kind: "person" },
      ),
    });
  }

  const more = withChairs(info, plan, chairs.length + 1);
  const row = (index: number) => <ChairRow key={index} {...props} index={index} />;
  const team = (members: number[], number: number, all: number[][]) => [
    <li key={teamLetter(number)} class="team">
      <strong>{teamName(number)}</strong>
      {all.length > 2 && (
        <Button
          kind="quiet"
          icon="close"
          label={t("new_game.remove_team", { letter: teamLetter(number) })}
          onClick={() => onChange(withoutChairs(info, plan, members))}
        />
      )}
    </li>,
    ...members.map(row),
  ];

  return (
    <section class="card stack chairs">
      <Segments
        label={t("lobby.company")}
        value={kinds.size === 1 ? [...kinds][0] : undefined}
        options={COMPANY.filter((kind) => KINDS.some((offered) => offered === kind)).map((kind) => [
          kind,
          t(props.club ? `club.company.${kind}` : `lobby.company.${kind}`),
        ])}
        onChange={keepCompany}
      />
      <ol class="bare-list">{teams ? teams.flatMap(team) : [...chairs.keys()].map(row)}</ol>
      {more.chairs.length > chairs.length && (
        <Button kind="quiet" class="add" icon="plus" onClick={() => onChange(more)}>
          {t(teams ? "new_game.add_team" : "lobby.add_player")}
        </Button>
      )}
    </section>
  );
}

/** Enter goes on to the next name, and after the last it puts a phone's keyboard away. */
function toNextName({ key, currentTarget }: KeyboardEvent & { currentTarget: HTMLInputElement }) {
  if (key !== "Enter") return;
  const names = [...(currentTarget.closest("ol")?.querySelectorAll("input") ?? [])];
  const next = names[names.indexOf(currentTarget) + 1];
  if (next) next.focus();
  else currentTarget.blur();
}

function ChairRow(props: Props & { index: number }) {
  const { info, plan, club, index, onChange } = props;
  const chair = plan.chairs[index] as Chair;
  const number = index + 1;
  const change = (changes: Partial<Chair>) =>
    onChange({
      ...plan,
      chairs: plan.chairs.map((old) => (old === chair ? { ...old, ...changes } : old)),
    });
  const nameField = (
    <input
      aria-label={t("lobby.name_of", { number })}
      placeholder={t("lobby.name")}
      value={chair.name}
      maxLength={LONGEST.name}
      autocomplete="off"
      autocapitalize="words"
      enterkeyhint="next"
      onKeyDown={toNextName}
      onInput={(event) => change({ name: event.currentTarget.value })}
    />
  );
  return (
    <li class="chair">
      <span class="chair-token">
        {props.token(index)}
        {chair.colour && (
          <Select
            bare
            label={t("lobby.colour_of", { number })}
            value={chair.colour}
            options={coloursOf(info, plan).map((colour) => [
              colour,
              t(`${info.name}.colour.${colour}`),
            ])}
            onChange={(colour) => onChange(withColour(info, plan, index, colour))}
          />
        )}
      </span>
      <div class="chair-fields">
        <Select
          bare
          label={t("lobby.kind_of", { number })}
          value={chair.kind}
          options={KINDS.map((kind) => [
            kind,
            t(club ? `club.kind.${kind}` : `lobby.kind.${kind}`),
          ])}
          onChange={(kind) => change({ kind, member: undefined })}
        />
        {chair.kind === "person" && !club && nameField}
        {chair.kind === "person" && club && (
          <Reservation club={club} plan={plan} index={index} onChange={change}>
            {nameField}
          </Reservation>
        )}
        {chair.kind === "computer" && (
          <LevelChoice
            game={info.name}
            label={t("lobby.level_of", { number })}
            level={chair.level}
            onChange={(level) => change({ level })}
          />
        )}
        {chair.kind === "guest" && (
          <p class="soft small">{t(club ? "club.seat.open" : "lobby.guest_note")}</p>
        )}
      </div>
      {!teamsOf(info, plan) && plan.chairs.length > info.seats.min && (
        <Button
          kind="quiet"
          icon="close"
          label={t("lobby.remove_player", { number })}
          onClick={() => onChange(withoutChairs(info, plan, [index]))}
        />
      )}
    </li>
  );
}
