/** Whether the page can run in this browser, and with what help. */

const RECENT_CSS = [
  "(container-type: size)",
  "selector(:has(a))",
  "(color: color-mix(in srgb, red, red))",
  "(height: 1lh)",
];

/** Resolves to false if the browser is too old, which the page's style sheet has then said. */
export async function prepareBrowser(): Promise<boolean> {
  const notice = document.getElementById("too-old") as HTMLElement;
  if (getComputedStyle(notice).display !== "none") return false;
  notice.remove();
  const needsHelp = !RECENT_CSS.every((feature) => CSS.supports(feature));
  if (needsHelp) await (await import("./fill")).fillGaps();
  return true;
}
