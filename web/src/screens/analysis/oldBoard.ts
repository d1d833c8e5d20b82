/** Earlier releases kept one board, in the browser alone. It becomes one of the person's boards. */
import { ApiError, post, randomId } from "../../api/client";
import type { Schema } from "../../api/types";
import { erase, isObject, stored } from "../../device/stored";
import { KeptGame } from "./keeping";
import { BLANK, type Study } from "./study";
import { START, type Tree, withComment, withLine } from "./tree";

interface OldBoard extends Pick<Study, "rules"> {
  position?: string | null;
  tags?: Study["tags"];
  /** `own` marked a move that was not from the file. */
  tree?: (Tree[number] & { own?: boolean })[];
  /** Release 0.1 kept one line beside the opened game, and `at` counted its moves. */
  moves?: string[];
  at?: number;
  opened?: Partial<Schema<"FileGame">> | null;
  /** What it is saved as, so that two tabs save one game. */
  id?: string;
}

const oldBoard = stored("analysis", (found) =>
  isObject(found) && isObject(found.rules) ? (found as unknown as OldBoard) : null,
);

/** Gives the game that it has become, if there was one. It stays a draft until it is saved. */
export async function takeInOldBoard(): Promise<KeptGame | undefined> {
  if (!oldBoard.value) return;
  oldBoard.update((old) => old && { id: randomId(), ...old });
  const old = oldBoard.value;
  if (!old) return;
  const [study, at] = studyOf(old);
  if (old.opened?.pdn && Object.keys(study.tags).length === 0) {
    const file = new Blob([old.opened.pdn]);
    const read = await post<Schema<"GameTree">>("/api/files/tree", file).catch((error) => {
      if (!(error instanceof ApiError && error.status === 422)) throw error;
    });
    study.tags = read?.tags ?? {};
  }
  const isBlank = !study.position && study.nodes.length === 1 && !study.nodes[0]?.comment;
  const game = isBlank ? undefined : KeptGame.begin(study, old.id);
  game?.change(study, at);
  erase("analysis");
  return game;
}

export function studyOf(old: OldBoard): [Study, number] {
  const { rules, position = null, tags = {}, tree, at = 0, opened } = old;
  const [nodes, place] = tree?.length
    ? [tree.map(({ own: _, ...node }) => node), at]
    : withOneLine(old);
  return [{ rules, position, tags, nodes, result: opened?.result ?? BLANK.result }, place];
}

function withOneLine({ opened, moves = [], at = 0 }: OldBoard): [Tree, number] {
  let tree = [...START, ...(opened?.moves ?? []).map((move, parent) => ({ parent, move }))];
  for (const [id, text] of Object.entries(opened?.comments ?? {})) {
    tree = withComment(tree, Number(id), text);
  }
  const [whole, line] = withLine(tree, 0, moves);
  return [whole, line[at] ?? 0];
}
