/** A tournament's names, points and rounds in words. */
import { language, t, written } from "../../words";
import type { Game, Tournament } from "./feed";

export function nameOf(view: Tournament, entrant: number): string {
  return view.entrants[entrant]?.names.join(" + ") ?? "";
}

export function namesOf(view: Tournament, entrants: readonly number[]): string {
  return written(entrants.map((entrant) => nameOf(view, entrant)));
}

/** "2½" as at a chess club, and "1.67" for a share of a larger table. */
export function pointsInWords(points: number): string {
  if (points % 1 === 0.5) return `${Math.floor(points) || ""}½`;
  return points.toLocaleString(language(), { maximumFractionDigits: 2 });
}

/** `index` counts from 0, and may be that of a round yet to be paired. */
export function roundName(view: Tournament, index: number): string {
  const total = view.rounds.length + view.rounds_left;
  const round = view.rounds[index];
  const contenders = new Set(round?.games.flatMap((game) => game.entrants)).size;
  if (round?.knockout && index === total - 1) return t("tournament.round.final");
  if (round?.knockout && index === total - 2 && contenders > 2) {
    return t("tournament.round.semifinals");
  }
  return t("tournament.round.of", { number: index + 1, total });
}

export function verdict(view: Tournament, game: Game, places: readonly number[]): string {
  const best = Math.min(...places);
  const first = game.entrants.filter((_, index) => places[index] === best);
  if (first.length === places.length) return t("tournament.tie");
  if (places.length === 2) return t("tournament.winner", { name: namesOf(view, first) });
  return game.entrants
    .map((entrant, index) => ({ entrant, place: places[index] ?? 0 }))
    .sort((a, b) => a.place - b.place)
    .map(({ entrant, place }) => `${place}. ${nameOf(view, entrant)}`)
    .join(" · ");
}

/** "Dames · Swiss". */
export function about(view: Tournament): string {
  return `${t(`${view.game}.name`)} · ${t(`tournament.system.${view.system}`)}`;
}
