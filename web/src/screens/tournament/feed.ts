/** A tournament, kept current, and what its screens ask of it. */
import { get, sendWithRetry } from "../../api/client";
import { Feed } from "../../api/feed";
import type { Schema } from "../../api/types";

export type Tournament = Schema<"TournamentView">;
export type Round = Schema<"RoundView">;
export type Game = Schema<"TournamentGame">;

type Action =
  | Schema<"EnterAction">
  | Schema<"EntrantAction">
  | Schema<"NoShowAction">
  | Schema<"ReopenAction">
  | Schema<"MoveGameAction">
  | Schema<"SwapAction">
  | Schema<"RoundAction">
  | Schema<"RoundTimeAction">
  | Schema<"PlanAction">;

export class TournamentFeed extends Feed<Tournament, Action & { id?: string }> {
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
  async pair(): Promise<void> {
    const round = this.view.peek().rounds.length + 1;
    this.show(await sendWithRetry(`${this.path}/rounds`, { round }));
  }

  async enter(game: Game, places: readonly number[]): Promise<void> {
    this.show(await sendWithRetry(`${this.path}/games/${game.id}`, { places }, "PUT"));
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

export const isOrganiser = (view: Tournament) => view.you.role === "organiser";

export const openGames = (round?: Round) => round?.games.filter((game) => !game.places) ?? [];

export const playing = (game: Game) => game.entrants.filter((each) => !game.absent.includes(each));

/** My latest game in the current round. */
export function myGame({ rounds, you: { entrant } }: Tournament): Game | undefined {
  const games = rounds.at(-1)?.games ?? [];
  return games.filter((game) => entrant !== null && playing(game).includes(entrant)).at(-1);
}
