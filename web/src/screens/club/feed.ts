/** A club, kept current, and what its screens ask of it. */
import { signal } from "@preact/signals";
import { ApiError, get, getParlour } from "../../api/client";
import { Feed } from "../../api/feed";
import type { Body, GameInfo, Schema } from "../../api/types";
import { ensureMe, myName, refreshMe } from "../../device/me";
import { loadWords } from "../../words";

export type Club = Schema<"ClubView">;
export type ClubTable = Schema<"ClubTable">;
export type Member = Schema<"MemberView">;
export type Result = Schema<"ResultView">;

export class ClubFeed extends Feed<Club, Body<"/api/clubs/{club_id}/actions">> {
  /** Set once this device is no longer let in. */
  readonly refusal = signal<ApiError | null>(null);

  static async open(id: string): Promise<ClubFeed> {
    const [club, { games }] = await Promise.all([
      get<Club>(`/api/clubs/${id}`),
      getParlour(),
      refreshMe(),
    ]);
    await loadWords(...games.map((game) => game.name));
    // Someone who picked their name from the roster has never typed it.
    const own = club.members.find((member) => member.id === club.you.member);
    if (own && !myName.value) await ensureMe(own.name);
    return new ClubFeed(club, games);
  }

  private constructor(
    club: Club,
    readonly games: GameInfo[],
  ) {
    super(`/api/clubs/${club.id}`, club);
  }

  get isOrganiser(): boolean {
    return this.view.value.you.role === "organiser";
  }

  /** A socket that closes does not say whether we were removed or the network failed. */
  async checkAccess(): Promise<void> {
    await get(this.path).catch((error) => {
      if (isShutOut(error)) this.refusal.value = error;
    });
  }
}

export function isShutOut(error: unknown): error is ApiError {
  return error instanceof ApiError && [401, 403, 404].includes(error.status);
}
