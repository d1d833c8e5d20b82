/** My collections, as the server keeps them. */
import { get, post, sendWithRetry } from "../../api/client";
import type { Schema } from "../../api/types";
import { ensureMe, me } from "../../device/me";
import { language, t } from "../../words";

export type Collection = Schema<"GameCollection">;
export type Search = Schema<"GameSearch">;
export type Found = Schema<"FoundGames">;

/** The sources that are not a club's id. */
export const BOARDS = "boards";
export const PLAYED = "played";

/** Whether it follows the games that are played in this parlour. */
export const isMirror = ({ source }: Collection) => source !== null && source !== BOARDS;

export function nameOf({ name, source }: Pick<Collection, "name" | "source">): string {
  if (source === BOARDS) return t("collections.boards");
  if (source === PLAYED) return t("collections.played");
  return name ?? me.value?.clubs.find(({ id }) => id === source)?.name ?? t("collections.old_club");
}

export async function myCollections(): Promise<Schema<"SizedCollection">[]> {
  return me.value ? (await get<Schema<"MyCollections">>("/api/collections")).collections : [];
}

/** Gives its id. For a source, that is the one that I already have, if any. */
export async function makeCollection(made: Schema<"NewCollection">): Promise<string> {
  await ensureMe();
  return (await sendWithRetry<Schema<"CollectionId">>("/api/collections", made)).id;
}

/** Brings in the games that have been played since. Gives whether it follows any. */
export async function refreshed(collection: Collection): Promise<boolean> {
  const { id, source } = collection;
  const isFollowed = source === PLAYED || !!me.value?.clubs.some((club) => club.id === source);
  const path = `/api/collections/${id}/refresh?language=${language()}`;
  for (let left = isFollowed; left; ) {
    left = (await post<Schema<"Refreshed">>(path, undefined)).left > 0;
  }
  return isFollowed;
}

export function search(id: string, asked: Search): Promise<Found> {
  return post(`/api/collections/${id}/search`, { ...asked, language: language() });
}
