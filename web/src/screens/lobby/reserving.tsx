/** Planning a table in a club: its house rules, and seats reserved for members. */
import type { ComponentChildren } from "preact";
import { isObject } from "../../device/stored";
import { t } from "../../words";
import type { Club } from "../club/feed";
import { MemberSelect } from "../club/names";
import { soundRules } from "./houseRules";
import { type Chair, type Plan, type Planned, soundPlan, withRules } from "./plan";

/**
 * The plan that was `found` in storage; or else me and an open seat. It keeps its rules only while
 * its `houseRules` are still the club's.
 */
export function clubPlan(info: Planned, found: unknown, club: Club): Plan {
  const hasCompany = club.members.some(
    ({ id, has_device }) => has_device && id !== club.you.member,
  );
  const chairs = [
    { kind: "person", member: club.you.member },
    { kind: hasCompany ? "guest" : "person" },
  ];
  const old: Record<string, unknown> = isObject(found) ? found : { chairs };
  const plan = soundPlan(info, old, "");
  // Someone may have left the club since.
  const isGone = ({ member }: Chair) => member && !club.members.some(({ id }) => id === member);
  for (const chair of plan.chairs) if (isGone(chair)) chair.member = undefined;
  if (old.houseRules === houseRulesOf(info, club)) return plan;
  return withRules(info, plan, soundRules(info, club.rules[info.name]));
}

export function houseRulesOf(info: Planned, club: Club): string {
  return JSON.stringify(club.rules[info.name] ?? {});
}

export const memberAt = (chair: Chair, club: Club | null) =>
  chair.kind === "person" ? club?.members.find(({ id }) => id === chair.member) : undefined;

export const isUnchosen = (chair: Chair) => chair.kind === "person" && chair.member === undefined;

interface Props {
  club: Club;
  plan: Plan;
  index: number;
  onChange: (changes: Partial<Chair>) => void;
  /** The field for the name of someone who is no member. */
  children: ComponentChildren;
}

export function Reservation({ club, plan, index, onChange, children }: Props) {
  const chair = plan.chairs[index] as Chair;
  const member = memberAt(chair, club);
  return (
    <>
      <MemberSelect
        label={t("core.player", { number: index + 1 })}
        members={club.members}
        value={chair.member}
        taken={plan.chairs.map((other) => other.member)}
        other={t("club.seat.other")}
        onChange={(chosen) => onChange({ member: chosen })}
      />
      {chair.member === "" && children}
      {member && member.id !== club.you.member && (
        <p class="soft small">
          {t(member.has_device ? "club.seat.own_device" : "club.seat.this_device")}
        </p>
      )}
    </>
  );
}
