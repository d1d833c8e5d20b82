/** How this person likes the page. */
import { signal } from "@preact/signals";
import { isObject, stored } from "./stored";

export const LANGUAGES = ["ca", "es", "en"] as const;
export type Language = (typeof LANGUAGES)[number];

const TEMPO = { slow: 1.6, normal: 1, fast: 0.5, instant: 0 };

/** Every setting with its values, the default first. */
export const CHOICES = {
  language: ["auto", ...LANGUAGES],
  theme: ["auto", "light", "dark"],
  speed: ["normal", "slow", "fast", "instant"],
  reducedMotion: [false, true],
  largeText: [false, true],
  boldLook: [false, true],
  speech: [false, true],
  sound: [true, false],
  vibrate: [true, false],
  celebrations: [true, false],
  reactions: [true, false],
  playForced: [false, true],
  notify: [false, true],
} as const;

export type Settings = { [Name in keyof typeof CHOICES]: (typeof CHOICES)[Name][number] };

export const settings = stored("settings", (found) => {
  const entries = Object.entries<readonly unknown[]>(CHOICES).map(([name, values]) => {
    const value = isObject(found) ? found[name] : undefined;
    return [name, values.includes(value) ? value : values[0]];
  });
  return Object.fromEntries(entries) as Settings;
});

export function changeSettings(changes: Partial<Settings>): void {
  settings.update((old) => ({ ...old, ...changes }));
}

/** Follows a media query. */
export function media(query: string): { readonly value: boolean } {
  const list = globalThis.matchMedia?.(query);
  const matches = signal(list?.matches ?? false);
  list?.addEventListener("change", () => {
    matches.value = list.matches;
  });
  return matches;
}

const systemWantsStillness = media("(prefers-reduced-motion: reduce)");

/** How long to wait so that a person can follow. Reduced motion does not shorten it. */
export function pause(ms: number): number {
  return ms * TEMPO[settings.value.speed];
}

/** How long an animation of `ms` at normal speed lasts. Zero means: do not animate. */
export function duration(ms: number): number {
  return settings.value.reducedMotion || systemWantsStillness.value ? 0 : pause(ms);
}
