/**
 * Chrome before 104 has no `translate`, `rotate` or `scale`. There each is kept in a custom
 * property, and one `transform` is made of them all.
 */
import { AtRule, type Declaration, type Root, type Rule } from "postcss";
import { PARTS, partOf, TRANSFORM } from "../../src/old-browsers/transform.ts";
import { wordsOf } from "./values.ts";

const SEPARATE = /(?<![\w-])(translate|rotate|scale)(?![\w(-])/g;

export function separateTransforms(root: Root): void {
  const blocks: [original: Rule | AtRule, twin: Rule | AtRule][] = [];
  root.walkAtRules("keyframes", (keyframes) => {
    const twin = keyframes.clone();
    twin.walkRules(inOneKeyframe);
    if (`${twin}` !== `${keyframes}`) blocks.push([keyframes, twin]);
  });
  root.walkRules((rule) => {
    if ((rule.parent as AtRule).name === "keyframes") return;
    const twin = inCustomProperties(rule);
    if (twin.nodes.length > 0) blocks.push([rule, twin]);
  });
  for (const [original, twin] of blocks) {
    original.after(new AtRule({ name: "supports", params: "not (translate: 0)" }).append(twin));
  }
}

function inCustomProperties(rule: Rule): Rule {
  const twin = rule.clone({ nodes: [] });
  const parts = partsIn(rule);
  for (const part of parts) twin.append({ prop: `--${part.prop}`, value: functionOf(part) });
  if (parts.length > 0) twin.append({ prop: "transform", value: TRANSFORM });
  rule.walkDecls(/^transition/, ({ prop, value }) => {
    const changed = value.replace(SEPARATE, "transform");
    if (changed !== value) twin.append({ prop, value: changed });
  });
  return twin;
}

/** Custom properties do not animate, so their values are written out. */
function inOneKeyframe(keyframe: Rule): void {
  const parts = partsIn(keyframe);
  let value = TRANSFORM;
  for (const part of parts) {
    value = value.replace(`var(--${part.prop})`, functionOf(part));
    part.remove();
  }
  if (parts.length > 0) keyframe.append({ prop: "transform", value });
}

const partsIn = ({ nodes }: Rule) =>
  nodes.filter((node): node is Declaration => node.type === "decl" && PARTS.includes(node.prop));

function functionOf({ prop, value }: Declaration): string {
  const words = wordsOf(value);
  if (prop === "translate" && /^var\(/.test(value) && words.length === 1) {
    throw new Error(`For old browsers, write the two lengths of "translate: ${value}" apart`);
  }
  return partOf(prop, words);
}
