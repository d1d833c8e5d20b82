/**
 * Container queries and units, by measuring. A query is answered once for the whole page, by the
 * first element that it styles: the boards on one screen are all of a size.
 */
import { holds, type Query } from "./query";

/** Each container's name by its selector, and each query by the rule that stands for it. */
const names = new Map<string, string>();
const queries = new Map<CSSMediaRule, Query>();
const containers = new Map<Element, { name: string; size?: DOMRectReadOnly }>();

const resizing = new ResizeObserver((entries) => {
  for (const { target, contentRect: size } of entries) {
    Object.assign(containers.get(target) ?? {}, { size });
    const { style } = target as HTMLElement;
    style.setProperty("--own-cqw", `${size.width / 100}px`);
    style.setProperty("--own-cqh", `${size.height / 100}px`);
  }
  answerQueries();
});

export function followContainers(): void {
  const changes = { childList: true, subtree: true, attributeFilter: ["class"] };
  new MutationObserver(findContainers).observe(document.body, changes);
}

/** Takes note of the containers and the queries in a style sheet that has loaded. */
export function readContainers({ cssRules }: CSSStyleSheet | CSSMediaRule): void {
  for (const rule of Array.from(cssRules)) {
    if (rule instanceof CSSMediaRule) readContainers(rule);
    if (!(rule instanceof CSSStyleRule)) continue;
    const name = rule.style.getPropertyValue("--container").trim();
    const query = rule.style.getPropertyValue("--query").trim().slice(1, -1);
    if (name) names.set(rule.selectorText, name);
    if (query) queries.set(rule.parentRule as CSSMediaRule, JSON.parse(decodeURIComponent(query)));
  }
}

function findContainers(): void {
  for (const element of containers.keys()) {
    if (element.isConnected) continue;
    containers.delete(element);
    resizing.unobserve(element);
  }
  for (const [selector, name] of names) {
    for (const element of document.querySelectorAll(selector)) {
      if (containers.has(element)) continue;
      containers.set(element, { name });
      resizing.observe(element);
    }
  }
  answerQueries();
}

function answerQueries(): void {
  if (containers.size === 0) return;
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const [{ media }, query] of queries) {
    const size = sizeFor(query);
    const wanted = size && holds(query, size, rem) ? "all" : "not all";
    if (size && media.mediaText !== wanted) media.mediaText = wanted;
  }
}

function sizeFor({ name, subjects }: Query): DOMRectReadOnly | undefined {
  let element = subjects.map(firstMatch).find(Boolean)?.parentElement;
  for (; element; element = element.parentElement) {
    const container = containers.get(element);
    if (container && (!name || name === container.name)) return container.size;
  }
  return undefined;
}

function firstMatch(selector: string): Element | null {
  try {
    return document.querySelector(selector);
  } catch {
    // This browser does not know the selector, and has dropped its rule.
    return null;
  }
}
