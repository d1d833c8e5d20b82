/** Bringing together two people's changes to one game, so that no note of either is lost. */
import type { Study } from "./study";
import { childrenIn, type Node, type Tree } from "./tree";

/** A tree whose moves can be told from another's. A file may have one move twice after a node. */
class Version {
  /** For each node, its children by name, in order. */
  private readonly children: Map<string, number>[];

  constructor(readonly nodes: Tree) {
    this.children = childrenIn(nodes).map((ids) => {
      const named = new Map<string, number>();
      for (const id of ids) {
        let name = nodes[id]?.move ?? "";
        while (named.has(name)) name += "'";
        named.set(name, id);
      }
      return named;
    });
  }

  /** A node that a version lacks is -1, and has no children. */
  child(id: number, name: string): number {
    return this.children[id]?.get(name) ?? -1;
  }

  namesAfter(id: number): string[] {
    return [...(this.children[id]?.keys() ?? [])];
  }

  /** The nodes that are new since `base` or have a new comment, and those that lead to them. */
  workSince(base: Version): Set<number> {
    const before = [0];
    for (const id of this.nodes.keys()) {
      for (const name of this.namesAfter(id)) {
        before[this.child(id, name)] = base.child(before[id] ?? -1, name);
      }
    }
    const work = new Set<number>();
    for (const [id, { parent, comment }] of [...this.nodes.entries()].reverse()) {
      const was = base.nodes[before[id] ?? -1];
      if (!was || (comment && !isSame(comment, was.comment))) work.add(id);
      if (work.has(id)) work.add(parent);
    }
    return work;
  }
}

const isSame = (one = "", other = "") => one.trim() === other.trim();

function mergedText(base = "", mine = "", theirs = ""): string {
  if (isSame(theirs, base)) return mine;
  if (isSame(mine, base)) return theirs;
  if (mine.includes(theirs.trim())) return mine;
  return theirs.includes(mine.trim()) ? theirs : `${theirs}\n\n${mine}`;
}

/**
 * `mine` and `theirs` were both made from `base`. A move that one deleted stays if the other has
 * worked on it or after it. Also gives the node that `at`, one of mine, has become.
 */
export function mergedTrees(base: Tree, mine: Tree, theirs: Tree, at = 0): [Tree, number] {
  const [old, my, their] = [new Version(base), new Version(mine), new Version(theirs)];
  const [myWork, theirWork] = [my.workSince(old), their.workSince(old)];
  const places = [{ parent: -1, b: 0, m: 0, t: 0 }];
  for (const [parent, place] of places.entries()) {
    const [was, mineNow] = [old.namesAfter(place.b), my.namesAfter(place.m)];
    const lists = [their.namesAfter(place.t), mineNow];
    const iChoseTheLine = was.length > 0 && mineNow[0] !== was[0];
    for (const name of new Set((iChoseTheLine ? lists.reverse() : lists).flat())) {
      const [m, t] = [my.child(place.m, name), their.child(place.t, name)];
      const stays = (m >= 0 && t >= 0) || myWork.has(m) || theirWork.has(t);
      if (stays) places.push({ parent, b: old.child(place.b, name), m, t });
    }
  }
  const nodes = places.map(({ parent, b, m, t }): Node => {
    const [was, one, other] = [base[b], mine[m] ?? base[b], theirs[t] ?? base[b]];
    const text = (part: "preface" | "comment") =>
      mergedText(was?.[part], one?.[part], other?.[part]);
    return {
      move: "",
      ...other,
      ...one,
      parent,
      preface: text("preface"),
      comment: text("comment"),
    };
  });
  const now = new Map(places.map(({ m }, id) => [m, id]));
  let nearest = at;
  while (!now.has(nearest)) nearest = mine[nearest]?.parent ?? 0;
  return [nodes, now.get(nearest) ?? 0];
}

/** As `mergedTrees`. Where both changed a tag or the result, mine stands. */
export function merged(base: Study, mine: Study, theirs: Study, at = 0): [Study, number] {
  const [nodes, place] = mergedTrees(base.nodes, mine.nodes, theirs.nodes, at);
  const myTags = Object.entries(mine.tags).filter(([name, text]) => text !== base.tags[name]);
  const tags = { ...theirs.tags, ...Object.fromEntries(myTags) };
  const result = mine.result === base.result ? theirs.result : mine.result;
  return [{ ...mine, nodes, tags, result }, place];
}
