/**
 * A game with its variations, as a flat list. Node 0 is the starting position, every other node is
 * a move that comes after its parent in the list, and a node's first child continues its line.
 */
import type { Schema } from "../../api/types";

export type Node = Schema<"MoveNode">;
export type Tree = Node[];

export const START: Tree = [{ parent: -1, move: "" }];

/** For each node, its children in order. */
export function childrenIn(tree: Tree): number[][] {
  const children = tree.map((): number[] => []);
  for (const [id, { parent }] of tree.entries()) children[parent]?.push(id);
  return children;
}

/** The nodes from the start to this one. */
export function pathTo(tree: Tree, id: number): number[] {
  const path = [];
  for (let at = id; at >= 0; at = tree[at]?.parent ?? -1) path.push(at);
  return path.reverse();
}

/** The path to a node, and on from it to the end of its line. */
export function lineThrough(tree: Tree, id: number): number[] {
  const [line, children] = [pathTo(tree, id), childrenIn(tree)];
  for (let at = children[id]?.[0]; at !== undefined; at = children[at]?.[0]) line.push(at);
  return line;
}

/** The board stays at the last legal move of a line, while the rest of it is read. */
const playableTo = (tree: Tree, id: number) =>
  pathTo(tree, id).filter((at) => !tree[at]?.unplayable);

export function movesTo(tree: Tree, id: number): string[] {
  return playableTo(tree, id).flatMap((at) => tree[at]?.move || []);
}

/** The tree with this move after a node, and the move's own node. It is added only if it is new. */
export function withMove(tree: Tree, after: number, move: string): [Tree, number] {
  const parent = playableTo(tree, after).at(-1) ?? 0;
  const known = tree.findIndex((node) => node.parent === parent && node.move === move);
  return known > 0 ? [tree, known] : [[...tree, { parent, move }], tree.length];
}

/** The same for several moves, one after another. Gives `after` and the node of each. */
export function withLine(tree: Tree, after: number, moves: string[]): [Tree, number[]] {
  let [longer, at] = [tree, after];
  const ids = [at];
  for (const move of moves) {
    [longer, at] = withMove(longer, at, move);
    ids.push(at);
  }
  return [longer, ids];
}

export function withComment(tree: Tree, id: number, comment: string): Tree {
  return tree.map((node, at) => (at === id ? { ...node, comment } : node));
}

/** The tree without a move and all that follows it, and the node before that move. */
export function without(tree: Tree, id: number): [Tree, number] {
  const gone = new Set([id]);
  for (const [at, { parent }] of tree.entries()) if (gone.has(parent)) gone.add(at);
  const left = [...tree.keys()].filter((at) => !gone.has(at));
  return rearranged(tree, left, tree[id]?.parent ?? 0);
}

/** The tree with the path to a node as its main line, and that node. */
export function promoted(tree: Tree, id: number): [Tree, number] {
  return rearranged(tree, [...new Set([...pathTo(tree, id), ...tree.keys()])], id);
}

function rearranged(tree: Tree, order: number[], id: number): [Tree, number] {
  const place = new Map(order.map((old, now) => [old, now]));
  const nodes = order.flatMap((old) => tree[old] ?? []);
  const moved = nodes.map((node) => ({ ...node, parent: place.get(node.parent) ?? -1 }));
  return [moved, place.get(id) ?? 0];
}
