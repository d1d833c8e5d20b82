/** Which game the analysis board shows: the one that its address names, or else the last one. */
import { ApiError } from "../../api/client";
import type { GameInfo } from "../../api/types";
import { fromHash } from "../../device/router";
import { stored } from "../../device/stored";
import { t } from "../../words";
import { gameLink, linkedPosition } from "../study/links";
import { KeptGame } from "./keeping";
import { takeInOldBoard } from "./oldBoard";
import { BLANK, type Study } from "./study";
import { lineThrough, pathTo, withLine } from "./tree";

const lastAddress = stored("study-last", (found) => (typeof found === "string" ? found : ""));

/** A new board is titled and dated, so that it can be found again. */
export function newBoard(from: Partial<Study> = {}): KeptGame {
  const now = new Date();
  const day = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = day.map((part) => `${part}`.padStart(2, "0")).join(".");
  return KeptGame.begin({ ...BLANK, tags: { Event: t("study.analysis"), Date: date }, ...from });
}

/** At so many moves of its main line, and `then` along a variation if it still has it. */
export async function openAt(id: string, ply: number, then: string[] = []): Promise<KeptGame> {
  const game = await KeptGame.open(encodeURIComponent(id));
  const { nodes } = game.study.value;
  const [, ids] = withLine(nodes, lineThrough(nodes, 0)[ply] ?? 0, then);
  game.at.value = ids.findLast((node) => node < nodes.length) ?? 0;
  return game;
}

/** The game and the move that is on the board. A game that is not kept has no address. */
export function addressOf(game: KeptGame): string {
  if (!game.isKept) return "/analysis";
  const { nodes } = game.study.value;
  const [path, mainLine] = [pathTo(nodes, game.at.value), lineThrough(nodes, 0)];
  const then = path.filter((id, ply) => id !== mainLine[ply]).map((id) => nodes[id]?.move);
  const link = gameLink(game.id, path.length - 1 - then.length);
  return then.length > 0 ? `${link}&then=${encodeURI(then.join())}` : link;
}

function openAddress(address: string): Promise<KeptGame> {
  const fields = new URLSearchParams(address.split("#")[1]);
  return openAt(
    fields.get("game") ?? "",
    Number(fields.get("ply")),
    fields.get("then")?.split(","),
  );
}

/** The board opens there the next time. */
export function remember(address: string): void {
  lastAddress.update(() => address);
}

/** Hands over whatever this browser alone has. Gives the board of an earlier release, if any. */
export async function saveWhatIsLeft(): Promise<KeptGame | undefined> {
  const old = await takeInOldBoard();
  if (old) remember(addressOf(old));
  await KeptGame.saveDrafts();
  return old;
}

export async function gameOfAddress(info: GameInfo): Promise<KeptGame> {
  const old = await saveWhatIsLeft();
  const linked = linkedPosition(info);
  if (linked) return newBoard(linked);
  if (fromHash("game")) return openAddress(location.hash);
  if (old || !lastAddress.value.includes("#")) return old ?? newBoard();
  return openAddress(lastAddress.value).catch((error) => {
    if (error instanceof ApiError && [401, 404].includes(error.status)) return newBoard();
    throw error;
  });
}
