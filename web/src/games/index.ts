/** The one list of games. Only their lobby artwork is part of the first load. */
import type { ComponentType } from "preact";
import { ApiError } from "../api/client";
import { useLoad } from "../design/useLoad";
import { loadWords } from "../words";
import { DamesArt } from "./dames/Art";
import type { GameUi } from "./game";
import { GeneralaArt } from "./generala/Art";
import type { Guide } from "./guide";
import { ParxisArt } from "./parxis/Art";

interface Entry {
  Art: ComponentType;
  ui: () => Promise<{ ui: unknown }>;
  guide: () => Promise<{ guide: Guide }>;
}

const GAMES = new Map<string, Entry>(
  Object.entries({
    generala: {
      Art: GeneralaArt,
      ui: () => import("./generala"),
      guide: () => import("./generala/guide"),
    },
    parxis: { Art: ParxisArt, ui: () => import("./parxis"), guide: () => import("./parxis/guide") },
    dames: { Art: DamesArt, ui: () => import("./dames"), guide: () => import("./dames/guide") },
  }),
);

function entry(name: string): Entry {
  const found = GAMES.get(name);
  if (!found) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  return found;
}

/** A 4:3 picture of the game that fills its parent's width. */
export const artOf = (name: string) => entry(name).Art;

export async function loadGameUi(name: string): Promise<GameUi> {
  const [{ ui }] = await Promise.all([entry(name).ui(), loadWords("board", name)]);
  return ui as GameUi;
}

export async function loadGuide(name: string): Promise<Guide> {
  const [{ guide }] = await Promise.all([entry(name).guide(), loadWords("learn", name)]);
  return guide;
}

/** Null while it loads. A failure goes to the screen's error boundary. */
export function useGameUi(name: string): GameUi | null {
  const { value, error } = useLoad(async () => ({ name, ui: await loadGameUi(name) }), [name]);
  if (error) throw error;
  return value?.name === name ? value.ui : null;
}
