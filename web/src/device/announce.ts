const KEPT_LINES = 8;

/** Has a screen reader say this, after whatever it is saying. */
export function announce(text: string): void {
  // A modal dialog silences everything outside it, so each has an announcer of its own.
  const region =
    [...document.querySelectorAll("dialog[open] > .announcer")].at(-1) ??
    document.querySelector("body > .announcer");
  if (!region) return;
  region.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (region.childElementCount > KEPT_LINES) region.firstElementChild?.remove();
}
