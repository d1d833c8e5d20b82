/** Taking a CSS value apart. */
import parseValue, { type FunctionNode, type Node } from "postcss-value-parser";

/** "0 calc(1px + 2px)" has two. */
export function wordsOf(value: string | Node[]): string[] {
  const nodes = typeof value === "string" ? parseValue(value).nodes : value;
  return nodes.filter(({ type }) => type !== "space").map((node) => parseValue.stringify(node));
}

/** The words between each of a function's commas. */
export function argumentsOf({ nodes }: FunctionNode): string[][] {
  const found: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === "div" && node.value === ",") found.push([]);
    else found.at(-1)?.push(node);
  }
  return found.map(wordsOf);
}
