/** Who starts at a new table, and how much time there is. */
import { useState } from "preact/hooks";
import type { GameInfo } from "../../api/types";
import { Fold } from "../../design/Fold";
import { Select, Switch } from "../../design/fields";
import { t } from "../../words";
import { span } from "../../words/time";
import { CLOCKS, type Clock, clockInWords, INCREMENTS, MINUTES, presetLike, timed } from "./clocks";
import { type Plan, roundTheTable, TIMERS } from "./plan";

interface Props {
  info: GameInfo;
  plan: Plan;
  names: string[];
  onChange: (changes: Partial<Plan>) => void;
}

export function Turns({ info, plan, names, onChange }: Props) {
  const byLuck = t(info.has_dice ? "lobby.first.toss" : "lobby.first.random");
  const timer = (seconds: number | null) =>
    seconds ? t("lobby.timer.some", { time: span(seconds) }) : t("lobby.timer.none");
  const first =
    plan.first === "luck" ? byLuck : t("lobby.first.player", { player: names[plan.first] ?? "" });
  const time = plan.clock ? clockInWords(plan.clock) : timer(plan.timer);
  return (
    <Fold icon="clock" title={t("lobby.terms")} summary={`${first} · ${time}`}>
      <Select<Plan["first"]>
        label={t("lobby.first")}
        value={plan.first}
        options={[
          ...roundTheTable(info, plan).map((chair) => [chair, names[chair] ?? ""] as const),
          ["luck", byLuck],
        ]}
        onChange={(first) => onChange({ first })}
      />
      <ClockChoice clock={plan.clock} onChange={(clock) => onChange({ clock, timer: null })} />
      {!plan.clock && (
        <Select
          label={t("lobby.timer")}
          value={plan.timer}
          options={TIMERS.map((seconds) => [seconds, timer(seconds)])}
          onChange={(timer) => onChange({ timer })}
        />
      )}
      {plan.timer && <p class="soft small">{t("lobby.timer.note")}</p>}
      {plan.chairs.filter((chair) => chair.kind !== "computer").length > 1 && (
        <Switch
          label={t("lobby.hints")}
          value={plan.hints}
          onChange={(hints) => onChange({ hints })}
        />
      )}
    </Fold>
  );
}

export function ClockChoice(props: {
  clock: Clock | null;
  onChange: (clock: Clock | null) => void;
}) {
  const { clock, onChange } = props;
  const [ownTime, setOwnTime] = useState(false);
  const chosen = clock && ((!ownTime && presetLike(clock)) || "other");
  function choose(choice: Clock | "other" | null) {
    setOwnTime(choice === "other");
    if (choice !== "other") onChange(choice);
    else if (!clock || clock.per_move) onChange(timed(20, 5));
  }
  return (
    <>
      <Select<Clock | "other" | null>
        label={t("new_game.clock")}
        value={chosen}
        options={[
          [null, t("new_game.clock.none")],
          ...CLOCKS.map((each) => [each, clockInWords(each)] as const),
          ["other", t("new_game.clock.other")],
        ]}
        onChange={choose}
      />
      {clock && chosen === "other" && (
        <div class="own-clock">
          <Select
            label={t("new_game.clock.minutes")}
            value={clock.seconds / 60}
            options={MINUTES.map((minutes) => [minutes, `${minutes}`])}
            onChange={(minutes) => onChange(timed(minutes, clock.increment))}
          />
          <Select
            label={t("new_game.clock.seconds")}
            value={clock.increment}
            options={INCREMENTS.map((seconds) => [seconds, `${seconds}`])}
            onChange={(increment) => onChange({ ...clock, increment })}
          />
        </div>
      )}
      {clock && <p class="soft small">{t("new_game.clock.note")}</p>}
    </>
  );
}
