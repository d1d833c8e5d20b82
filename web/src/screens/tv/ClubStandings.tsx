/** With no tournament and no game to show: today's tally, and the season's or that of all time. */
import type { Schema } from "../../api/types";
import { Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { useRefresh } from "../../design/useRefresh";
import { t } from "../../words";
import type { Club } from "../club/feed";
import { currentSeason, type Filter, queryOf } from "../club/period";
import { ranked, usualOrder } from "../club/ranking";
import { read, type ScreenFeed } from "./feed";
import { ONE_COLUMN, type Slide, Slides, Standing } from "./Slides";

const MOST_LINES = 48;
/** A day ends, and a failed reading is tried again, with no change in the club. */
const REFRESH_MS = 60_000;

export function ClubStandings({ feed }: { feed: ScreenFeed<Club> }) {
  const club = feed.view.value;
  const season = currentSeason(club.seasons);
  const periods: Filter["period"][] = ["today", season?.since ?? "all"];
  async function load(period: Filter["period"]) {
    const address = `${feed.path}/standings?${queryOf({ game: null, period }, club.seasons)}`;
    return { period, ...(await read<Schema<"ClubStandings">>(address, feed.token)) };
  }
  const { value, retry } = useLoad(
    () => Promise.all(periods.map(load)),
    [club.results_version, season?.since],
  );
  useRefresh(retry, REFRESH_MS);
  if (!value) return <Waiting />;

  const slides = value
    .filter(({ rows }) => rows.length > 0)
    .map(({ period, rows }): Slide => {
      const order = usualOrder(period);
      const lines = ranked(rows, order).slice(0, MOST_LINES);
      return {
        title: period === "today" ? t("tv.today") : (season?.name ?? t("tv.all_time")),
        legend: t(order === "won" ? "tv.legend.won" : "tv.legend.rating"),
        crowded: lines.length > ONE_COLUMN,
        lines: lines.map((row) => (
          <Standing
            key={row.member}
            place={row.place}
            name={row.name}
            figure={`${row[order]}`}
            aside={order === "won" ? `/ ${row.played}` : undefined}
          />
        )),
      };
    });
  if (slides.length > 0) return <Slides heading={club.name} slides={slides} />;
  return (
    <div class="tv-welcome">
      <img src="/icon.svg" alt="" />
      <h1>{club.name}</h1>
      <p>{t("tv.nothing_yet")}</p>
    </div>
  );
}
