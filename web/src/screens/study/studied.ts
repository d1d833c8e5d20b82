/** The game that has an analysis board. */
import { ApiError, getParlour } from "../../api/client";
import type { GameInfo } from "../../api/types";
import { loadGameUi } from "../../games";
import type { GameUi, SetUp } from "../../games/game";

export interface Studied {
  info: GameInfo;
  ui: GameUi;
  setUp: SetUp;
}

export async function loadStudied(): Promise<Studied> {
  const info = (await getParlour()).games.find(({ offers }) => offers.includes("pdn"));
  const ui = info && (await loadGameUi(info.name));
  if (!info || !ui?.setUp) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  return { info, ui, setUp: ui.setUp };
}
