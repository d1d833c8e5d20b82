/**
 * Container queries become media rules, which `src/old-browsers/containers.ts` turns on and off.
 *
 * The stock polyfill writes style elements, which the page's content security policy forbids.
 */
import { type AtRule, type Root, Rule } from "postcss";
import type { Comparison, Query } from "../../src/old-browsers/query.ts";

const COMPARISON = /^\((width|height|aspect-ratio) ?([<>]=?) ?([\d.]+)(px|rem|)\)$/;

export function containerQueries(root: Root): void {
  root.walkDecls(/^container(-type)?$/, (declaration) => {
    const rule = declaration.parent as Rule;
    const name = declaration.value.match(/^(.*?) ?\//)?.[1] ?? "unnamed";
    declaration.cloneBefore({ prop: "--container", value: name });
    declaration.assign({ prop: "contain", value: "size" });
    // A container's units are for what it holds, not for itself.
    const children = new Rule({ selectors: rule.selectors.map((selector) => `${selector} > *`) });
    rule.after(children.append("--cqw: var(--own-cqw, 1vw); --cqh: var(--own-cqh, 1vh)"));
  });
  root.walkAtRules("container", (block, index) => {
    const query = encodeURIComponent(JSON.stringify(queryOf(block))).replaceAll("'", "%27");
    // None of these ever holds. They differ so that neighbours are not merged.
    block.assign({ name: "media", params: `print and (max-width: ${index}px)` });
    block.prepend(`container-query { --query: "${query}" }`);
  });
}

function queryOf(block: AtRule): Query {
  const [, name, condition = ""] = block.params.match(/^(?:([\w-]+) )?(.*)$/) ?? [];
  const subjects: string[] = [];
  block.walkRules(({ selectors }) => {
    subjects.push(...selectors.map((selector) => selector.replace(/::?(before|after)$/, "")));
  });
  const anyOf = condition.split(" or ").map((part) => part.split(" and ").map(comparisonOf));
  return { name, anyOf, subjects: [...new Set(subjects)] };
}

function comparisonOf(text: string): Comparison {
  const [, feature, operator, number, unit] = text.match(COMPARISON) ?? [];
  if (!feature) throw new Error(`Old browsers cannot be given the container query ${text}`);
  return { feature, operator, number: Number(number), inRem: unit === "rem" } as Comparison;
}
