/** The choices that making a tournament and changing one have in common. */
import { Segments, Select } from "../../design/fields";
import { t } from "../../words";
import type { Tournament } from "./feed";

export const MOST_ROUNDS = 30;

const VENUES = ["screens", "boards"] as const;
const MINUTES = [1, 2, 5, 10, 15, 20, 25, 30, 40, 45, 60, 90, 120];
const FINALS = [2, 3, 4, 6, 8, 16, 32];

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

/** A program may have chosen a number that the page does not offer. */
function withValue(offered: number[], value: number | null): number[] {
  return [...new Set(value ? [...offered, value] : offered)].sort((a, b) => a - b);
}
