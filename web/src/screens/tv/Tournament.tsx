/** A tournament's pairings and standings in turn, under the round's clock. */
import { useState } from "preact/hooks";
import { Waiting } from "../../design/States";
import { useFeed } from "../../design/useFeed";
import { useRefresh } from "../../design/useRefresh";
import { language, t } from "../../words";
import { clockFace } from "../table/clockFace";
import { Bracket, branches } from "../tournament/Bracket";
import { type Fixture, latestGames, openGames, type Tournament as View } from "../tournament/feed";
import { groupsOf, hasOverall } from "../tournament/Standings";
import { figureOf, nameOf, namesOf, pointsInWords, roundName } from "../tournament/wording";
import { ScreenFeed } from "./feed";
import { Drawing, ONE_COLUMN, type Slide, Slides, Standing } from "./Slides";
import { useAfter, useRetry } from "./timers";

/** How long the final standings stay up. */
export const PRIZE_GIVING_MS = 20 * 60_000;
const LAST_MINUTES = 5 * 60;
const ROUNDS_A_SCREEN = 3;

export function Tournament(props: { id: string; token: string; onDone: () => void }) {
  const loaded = useFeed(
    () => ScreenFeed.open<View>(`/api/tournaments/${props.id}`, props.token),
    [props.id],
  );
  const feed = loaded.value?.feed;
  const view = feed?.view.value;
  useRetry(loaded);
  useAfter(PRIZE_GIVING_MS, view?.over, props.onDone);
  if (!feed || !view) return <Waiting />;
  const hasScores = view.standings.some((row) => row.played > 0);
  const slides = [
    ...(view.over ? [] : [view.rounds.length > 0 ? pairings(view) : entrants(view)]),
    ...(view.over || (hasScores && !view.bracket)
      ? [hasOverall(view) ? standings(view) : groups(view)]
      : []),
    ...bracket(view),
  ];
  // A new round starts again from its pairings.
  return (
    <Slides
      key={`${view.rounds.length} ${view.over}`}
      heading={view.name}
      clock={<RoundClock feed={feed} />}
      slides={slides}
    />
  );
}

function RoundClock({ feed }: { feed: ScreenFeed<View> }) {
  const [, redraw] = useState({});
  useRefresh(() => redraw({}), 500);
  const { rounds, now } = feed.view.value;
  const round = rounds.at(-1);
  if (!round?.ends_at || openGames(round).length === 0) return null;
  const left = Math.ceil(round.ends_at - now - (Date.now() / 1000 - feed.receivedAt));
  if (left <= 0) return <p class="tv-clock late words">{t("tournament.time_up")}</p>;
  return (
    <p class={left <= LAST_MINUTES ? "tv-clock late" : "tv-clock"} role="timer">
      {clockFace(left, language(), false)}
    </p>
  );
}

function entrants(view: View): Slide {
  return {
    title: t("tournament.tab.entrants"),
    crowded: view.entrants.length > ONE_COLUMN,
    lines: view.entrants.map(
      ({ present }, entrant) =>
        present && (
          <li key={entrant} class="tv-line">
            <span class="names">{nameOf(view, entrant)}</span>
          </li>
        ),
    ),
  };
}

function pairings(view: View): Slide {
  const { games = [], byes = [] } = view.rounds.at(-1) ?? {};
  const current = latestGames(games);
  return {
    title: roundName(view, view.rounds.length - 1),
    crowded: current.flatMap((game) => game.entrants).length + byes.length > ONE_COLUMN,
    lines: (
      <>
        {current.map((game) => (
          <Pairing key={game.id} view={view} game={game} />
        ))}
        {byes.length > 0 && (
          <li class="tv-line">
            <span class="names">
              {t("tournament.byes", { count: byes.length, names: namesOf(view, byes) })}
            </span>
          </li>
        )}
      </>
    ),
  };
}

function Pairing({ view, game }: { view: View; game: Fixture }) {
  return (
    <li class="tv-line tv-pairing">
      <span class="number">
        <small>{t("tv.table")}</small>
        {game.number}
      </span>
      <span class="names">
        {game.entrants.map((entrant, index) => (
          <span key={entrant} class={game.absent.includes(entrant) ? "absent" : undefined}>
            <span>{nameOf(view, entrant)}</span>
            <b>{figureOf(view, game, index)}</b>
          </span>
        ))}
      </span>
    </li>
  );
}

function groups(view: View): Slide {
  return {
    title: t("tournament.system.groups"),
    crowded: true,
    lines: groupsOf(view).map(({ name, rows }) => (
      <li key={name} class="tv-group">
        <h3>{name}</h3>
        <ol class="bare-list">
          {rows.map(({ entrant, place, points }) => (
            <Standing
              key={entrant}
              place={place}
              name={nameOf(view, entrant)}
              figure={pointsInWords(points)}
            />
          ))}
        </ol>
      </li>
    )),
  };
}

/** From the round under way, or earlier if there is room. A wide one takes several screens. */
function bracket(view: View): Slide[] {
  const current = view.rounds.filter((round) => round.knockout).length - 1;
  const latest = (view.bracket?.rounds.length ?? 0) - ROUNDS_A_SCREEN;
  const parts = branches(view, Math.max(0, Math.min(current, latest)), ROUNDS_A_SCREEN);
  return parts.map((branch, index) => ({
    title: t("tournament.tab.bracket"),
    legend: parts.length > 1 ? t("tv.page", { page: index + 1, pages: parts.length }) : undefined,
    crowded: false,
    lines: (
      <Drawing>
        <Bracket view={view} branch={branch} />
      </Drawing>
    ),
  }));
}

/** Tie-breaks are shown at the end, when they decide the prizes and the clock has left room. */
function standings(view: View): Slide {
  const explains = view.over && view.tie_breaks.length > 0 && view.groups === null;
  const names = view.tie_breaks.map((name) => t(`tournament.tie_break.${name}`));
  return {
    legend: explains ? t("tv.legend.points", { tie_breaks: names.join(" / ") }) : undefined,
    title: t(view.over ? "tv.final_standings" : "tournament.tab.standings"),
    crowded: view.standings.length > ONE_COLUMN,
    lines: view.standings.map(({ entrant, place, points, tie_breaks }) => (
      <Standing
        key={entrant}
        place={place}
        name={nameOf(view, entrant)}
        figure={view.groups === null ? pointsInWords(points) : ""}
        aside={explains ? `/ ${tie_breaks.map(pointsInWords).join(" / ")}` : undefined}
      />
    )),
  };
}
