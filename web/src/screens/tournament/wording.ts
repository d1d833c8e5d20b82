/** A tournament's names, points and rounds in words. */
import { language, t, written } from "../../words";
import type { Listed, ListedFixture } from "./feed";

/** The rounds of a knockout, counted back from its last, each with the games that it needs. */
const LAST_ROUNDS = [
  ["final", 1],
  ["semifinals", 2],
  ["quarterfinals", 3],
] as const;

export function membersOf(view: Listed, entrant: number): string {
  return view.entrants[entrant]?.names.join(" + ") ?? "";
}

export function nameOf(view: Listed, entrant: number): string {
  return view.entrants[entrant]?.name ?? membersOf(view, entrant);
}

export function namesOf(view: Listed, entrants: readonly number[]): string {
  return written(entrants.map((entrant) => nameOf(view, entrant)));
}

/** "2½" as at a chess club, and "1.67" for a share of a larger table. */
export function pointsInWords(points: number): string {
  if (points % 1 === 0.5) return `${Math.floor(points) || ""}½`;
  return points.toLocaleString(language(), { maximumFractionDigits: 2 });
}

/** One who played it has left a league early, so it counts for nobody. */
function isStruckOut(view: Listed, game: ListedFixture): boolean {
  return view.standings.some((row) => row.struck_out && game.entrants.includes(row.entrant));
}

/** What stands beside one side of a game: its score if there is one, or else its points. */
export function figureOf(view: Listed, game: ListedFixture, side: number): string {
  const figure = (game.scores ?? game.points)?.[side];
  return figure === undefined || isStruckOut(view, game) ? "" : pointsInWords(figure);
}

/** "Group A", or its number if the letters would run out. */
export function groupName(view: Listed, group: number): string {
  const letter = (view.groups ?? 0) <= 26 ? String.fromCharCode(64 + group) : group;
  return t("tournament.group", { letter });
}

/** `index` counts from 0, and may be that of a round yet to be paired. */
export function roundName(view: Listed, index: number): string {
  const total = view.rounds.length + view.rounds_left;
  if (view.rounds[index]?.play_off) return t("tournament.round.play_off");
  const first = view.rounds.findIndex((round) => round.knockout);
  const matches = first < 0 ? undefined : view.bracket?.rounds[index - first];
  const [name, fewest] = LAST_ROUNDS[(view.bracket?.rounds.length ?? 0) + first - index - 1] ?? [];
  if (name && matches && matches.length >= fewest) return t(`tournament.round.${name}`);
  return t("tournament.round.of", { number: index + 1, total });
}

export function verdict(
  view: Listed,
  game: ListedFixture,
  places: readonly number[],
  scores?: readonly number[] | null,
): string {
  if (game.decided_by === "void" && places === game.places) return t("tournament.note.void");
  if (isStruckOut(view, game) && places === game.places) return t("tournament.note.struck_out");
  const ranked = game.entrants
    .map((entrant, side) => ({ entrant, place: places[side] ?? 0, score: scores?.[side] }))
    .sort((a, b) => a.place - b.place);
  const figures = scores ? ` (${ranked.map(({ score }) => score).join("–")})` : "";
  if (new Set(places).size === 1) return t("tournament.tie") + figures;
  const names = ranked.map(({ entrant }) => nameOf(view, entrant));
  if (places.length === 2) return t("tournament.winner", { name: names[0] ?? "" }) + figures;
  return ranked.map(({ place }, line) => `${place}. ${names[line]}`).join(" · ") + figures;
}

/** What is special about a game: its group, its place in a match, or how it ended. */
export function notesOn(view: Listed, game: ListedFixture): string[] {
  const { games = [], best_of = 1 } = view.rounds.find(({ games }) => games.includes(game)) ?? {};
  const before = games.filter(({ id, number }) => number === game.number && id <= game.id);
  const notes = [
    game.group !== null && groupName(view, game.group),
    game.third_place && t("tournament.third_place"),
    best_of > 1 && t("tournament.best_of", { games: best_of }),
    best_of > 1 && game.on === "screens"
      ? t("tournament.note.game", { number: before.length })
      : game.replays !== null && t("tournament.note.replay"),
    game.decided_by === "walkover" && t("tournament.note.walkover"),
    game.decided_by === "time" && t("tournament.note.time"),
    game.decided_by === "void" && t("tournament.note.void"),
    isStruckOut(view, game) && t("tournament.note.struck_out"),
  ];
  return notes.filter((note) => note !== false);
}

/** "Dames · Swiss". */
export function about(view: Pick<Listed, "game" | "system">): string {
  return `${t(`${view.game}.name`)} · ${t(`tournament.system.${view.system}`)}`;
}
