/** Puts each style sheet's twin, in older CSS, in its place: now, and as each screen brings its own. */
import { readContainers } from "./containers";

const OFF = "not all";

export async function useOlderStyles(): Promise<void> {
  document.head.addEventListener("load", holdBack, true);
  new MutationObserver(swapAll).observe(document.head, { childList: true });
  await swapAll();
}

function swapAll(): Promise<unknown> {
  const recent = `link[rel="stylesheet"]:not([media="${OFF}"]):not([href$=".old.css"])`;
  return Promise.all([...document.querySelectorAll<HTMLLinkElement>(recent)].map(swap));
}

/** The first stays in the page, turned off, or else the next screen would ask for it again. */
async function swap(link: HTMLLinkElement): Promise<void> {
  const twin = document.createElement("link");
  link.media = OFF;
  link.after(Object.assign(twin, { rel: link.rel, href: link.href.replace(/css$/, "old.css") }));
  const { type } = await new Promise<Event>((end) =>
    Object.assign(twin, { onload: end, onerror: end }),
  );
  if (type === "load" && twin.sheet) readContainers(twin.sheet);
  link.dispatchEvent(new Event(type));
}

/** A screen waits for its style sheet to load, and must wait for the twin instead. */
function holdBack(event: Event): void {
  if (event.isTrusted && (event.target as HTMLLinkElement).media === OFF) event.stopPropagation();
}
