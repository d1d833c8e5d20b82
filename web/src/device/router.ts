/** The address bar. A plain `<a href="/…">` moves between screens without a reload. */
import { signal } from "@preact/signals";

export const path = signal(location.pathname);

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  if (path.value !== location.pathname) scrollTo(0, 0);
  path.value = location.pathname;
}

/** The values of a pattern's `:name` parts, or null if the path is another. */
export function match(pattern: string, address: string): Record<string, string> | null {
  const found = new RegExp(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}/?$`).exec(address);
  return found && { ...found.groups };
}

addEventListener("popstate", () => {
  path.value = location.pathname;
});

addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented || link.target) return;
  const isFile = link.hasAttribute("download") || /^\/api\/|\.\w+$/.test(link.pathname);
  const isAnchor = link.hash !== "" && link.pathname === location.pathname;
  if (link.origin !== location.origin || isFile || isAnchor) return;
  event.preventDefault();
  navigate(link.href);
});
