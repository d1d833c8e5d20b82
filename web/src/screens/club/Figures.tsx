/** Choosing which results count, and reading a figure that follows them. */
import { get } from "../../api/client";
import { Segments, Select } from "../../design/fields";
import { useLoad } from "../../design/useLoad";
import { language, t } from "../../words";
import type { ClubFeed } from "./feed";
import { currentSeason, type Filter, queryOf } from "./period";

export interface Filtered {
  feed: ClubFeed;
  filter: Filter;
}

/** Reads one of the club's routes again whenever a result, a name or the filter changes. */
export function useFigures<Answer>({ feed, filter }: Filtered, route: string) {
  const { seasons, results_version, members } = feed.view.value;
  const address = `${feed.path}/${route}?${queryOf(filter, seasons)}`;
  const names = members.map(({ name }) => name).join();
  return useLoad(() => get<Answer>(address), [address, results_version, names]);
}

export function Filters(props: Filtered & { onChange: (filter: Filter) => void }) {
  const { feed, filter, onChange } = props;
  const { seasons } = feed.view.value;
  const chosen = seasons.find(({ since }) => since === filter.period);
  const season = chosen ?? currentSeason(seasons) ?? seasons[0];
  const periods: [Filter["period"], string][] = [
    ["today", t("club.period.today")],
    ["all", t("club.period.all")],
  ];
  if (season) periods.splice(1, 0, [season.since, t("club.period.season")]);
  const games = feed.games.map(({ name }) => [name, t(`${name}.name`)] as const);
  const setPeriod = (period: Filter["period"]) => onChange({ ...filter, period });
  return (
    <div class="club-filters">
      <Segments<string | null>
        label={t("club.game")}
        value={filter.game}
        options={[[null, t("club.game.all")], ...games]}
        onChange={(game) => onChange({ ...filter, game })}
      />
      <Segments
        label={t("club.period")}
        value={filter.period}
        options={periods}
        onChange={setPeriod}
      />
      {chosen && seasons.length > 1 && (
        <Select
          bare
          label={t("club.period.season")}
          value={chosen.since}
          options={seasons.toReversed().map(({ since, name }) => [since, name])}
          onChange={setPeriod}
        />
      )}
    </div>
  );
}

/** "Dames · Today". */
export function filterInWords({ feed, filter: { game, period } }: Filtered): string {
  const season = feed.view.value.seasons.find(({ since }) => since === period);
  const when = season?.name ?? t(period === "today" ? "club.period.today" : "club.period.all");
  return `${game ? t(`${game}.name`) : t("club.game.every")} · ${when}`;
}

export function day(time: number): string {
  return new Date(time * 1000).toLocaleDateString(language(), { dateStyle: "medium" });
}
