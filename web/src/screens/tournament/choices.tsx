/** The choices that making a tournament and changing one have in common. */
import { Segments, Select, Switch } from "../../design/fields";
import { t } from "../../words";
import type { Tournament } from "./feed";

export const MOST_ROUNDS = 30;
export const USUAL_LIMIT = 32;

const VENUES = ["screens", "boards"] as const;
const MINUTES = [1, 2, 5, 10, 15, 20, 25, 30, 40, 45, 60, 90, 120];
const FINALS = [2, 3, 4, 6, 8, 12, 16, 24, 32, 64];
const LIMITS = [4, 6, 8, 12, 16, 20, 24, 32, 40, 48, 64, 96, 128, 200, 400];
const LARGEST_LEAGUE = 64;
const BEST_OF = [1, 3, 5] as const;

interface Choice<T> {
  value: T;
  onChange: (value: T) => void;
}

export function VenueChoice(props: Choice<Tournament["on"]>) {
  return (
    <Segments
      {...props}
      label={t("tournament.new.on")}
      options={VENUES.map((on) => [on, t(`tournament.on.${on}`)])}
    />
  );
}

export function MinutesChoice(props: Choice<number | null> & { label: string }) {
  const minutes = withValue(MINUTES, props.value).map(
    (count) => [count, t("tournament.minutes", { count })] as const,
  );
  return <Select {...props} options={[[null, t("tournament.minutes.none")], ...minutes]} />;
}

export function FinalChoice({ entrants, ...props }: Choice<number> & { entrants: number }) {
  const sizes = withValue(
    FINALS.filter((size) => size <= entrants),
    props.value,
  );
  return (
    <Select
      {...props}
      label={t("tournament.new.final")}
      options={[
        [0, t("tournament.new.final.none")],
        ...sizes.map((number) => [number, t("tournament.new.final.best", { number })] as const),
      ]}
    />
  );
}

export function GroupsChoice({ entrants, ...props }: Choice<number> & { entrants: number }) {
  const counts = Array.from({ length: Math.floor(entrants / 2) }, (_, n) => n + 1);
  const inWords = (count: number) => {
    const sizes = new Set([Math.floor(entrants / count), Math.ceil(entrants / count)]);
    return t("tournament.new.groups.of", { count, size: [...sizes].join("–") });
  };
  return (
    <Select
      {...props}
      label={t("tournament.system.groups")}
      options={withValue(counts, props.value).map((count) => [count, inWords(count)])}
    />
  );
}

export function KnockoutChoices({
  value,
  onChange,
}: Choice<Pick<Tournament, "best_of" | "third_place">>) {
  return (
    <>
      <Segments<Tournament["best_of"]>
        label={t("tournament.new.best_of")}
        value={value.best_of}
        options={BEST_OF.map((games) => [
          games,
          games > 1 ? t("tournament.best_of", { games }) : t("tournament.new.one_game"),
        ])}
        onChange={(best_of) => onChange({ ...value, best_of })}
      />
      <Switch
        label={t("tournament.new.third_place")}
        value={value.third_place}
        onChange={(third_place) => onChange({ ...value, third_place })}
      />
    </>
  );
}

export function LimitChoice({ system, ...props }: Choice<number> & Pick<Tournament, "system">) {
  const offered = LIMITS.filter((limit) => system !== "league" || limit <= LARGEST_LEAGUE);
  return (
    <Select
      {...props}
      label={t("tournament.sign_up.limit")}
      options={withValue(offered, props.value).map((limit) => [limit, `${limit}`])}
    />
  );
}

/** A program may have chosen a number that the page does not offer. */
function withValue(offered: number[], value: number | null): number[] {
  return [...new Set(value ? [...offered, value] : offered)].sort((a, b) => a - b);
}
