/** A tournament, kept current, and what its screens ask of it. */
import { get, sendWithRetry } from "../../api/client";
import { Feed } from "../../api/feed";
import type { Body, Schema } from "../../api/types";

export type Tournament = Schema<"TournamentView">;
export type Round = Schema<"RoundView">;
export type Fixture = Schema<"TournamentGame">;
/** What a member's page and the public one can both show. */
export type Listed = Schema<"PublicTournament"> & Partial<Pick<Tournament, "you">>;
export type ListedFixture = Schema<"PublicGame"> & Partial<Pick<Fixture, "table" | "claim">>;
export type Settling = Schema<"NextRound">["ties"];

type Action = Body<"/api/tournaments/{tournament_id}/actions">;

export class TournamentFeed extends Feed<Tournament, Action> {
  /** How far the server's clock is ahead of this device's, in seconds. */
  private ahead = 0;

  static async open(id: string): Promise<TournamentFeed> {
    const path = `/api/tournaments/${id}`;
    const view = await get<Tournament>(path);
    const feed = new TournamentFeed(path, view);
    feed.receive(view);
    return feed;
  }

  get now(): number {
    return Date.now() / 1000 + this.ahead;
  }

  /** It names the round, so that two organisers who tap together make one. */
  async pair(ties?: Settling): Promise<void> {
    const round = this.view.peek().rounds.length + 1;
    this.show(await sendWithRetry(`${this.path}/rounds`, { round, ties }));
  }

  async enter(game: Fixture, places: readonly number[], scores?: readonly number[] | null) {
    this.show(await sendWithRetry(`${this.path}/games/${game.id}`, { places, scores }, "PUT"));
  }

  protected override receive(view: Tournament): void {
    this.ahead = view.now - Date.now() / 1000;
    super.receive(view);
  }

  private show(view: Tournament): void {
    if (view.seq > this.view.peek().seq) this.receive(view);
  }
}

/** What most parts of the screen need. */
export interface Shown {
  feed: TournamentFeed;
  view: Tournament;
}

export const isOrganiser = (view: Listed) => view.you?.role === "organiser";

export function openGames<Each extends ListedFixture>(round?: { games: Each[] }): Each[] {
  return round?.games.filter((game) => !game.places) ?? [];
}

/** Each match by its latest game. */
export function latestGames<Each extends ListedFixture>(games: Each[]): Each[] {
  const followed = new Set(games.map(({ replays }) => replays));
  return games.filter(({ id }) => !followed.has(id));
}

/** How many games make the match that this one is entered for. On screens each is its own. */
export function gamesIn(view: Listed, game: ListedFixture): number {
  const round = view.rounds.find(({ games }) => games.includes(game));
  return game.on === "boards" ? (round?.best_of ?? 1) : 1;
}

export const playing = (game: ListedFixture) =>
  game.entrants.filter((each) => !game.absent.includes(each));

/** My latest game in the current round. */
export function myGame({ rounds, you: { entrant } }: Tournament): Fixture | undefined {
  const games = rounds.at(-1)?.games ?? [];
  return games.filter((game) => entrant !== null && playing(game).includes(entrant)).at(-1);
}
