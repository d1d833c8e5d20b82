/** Everything that a player reads. A component that calls `t` follows the language by itself. */

import { signal } from "@preact/signals";
import { IS_POCKET } from "../api/edition";
import type { Message, Param, Seat } from "../api/types";
import { LANGUAGES, type Language, settings } from "../device/settings";
import { type Entry, type Reader, text, translate } from "./template";

type Section = Record<string, Entry>;

const FILES = IS_POCKET
  ? import.meta.glob<Section>("./*/*.json", {
      base: "../../../src/sobretaula/locales",
      import: "default",
    })
  : import.meta.glob<Section>(["./*/*.json", "!./*/pocket.json"], {
      base: "../../../src/sobretaula/locales",
      import: "default",
    });

const wanted = new Set<string>();
const catalogue = signal({ language: chosenLanguage(), sections: {} as Record<string, Section> });

/** The language that the settings ask for, or else the browser's first that we speak. */
export function chosenLanguage(): Language {
  const asked = [settings.value.language, ...(globalThis.navigator?.languages ?? [])];
  const spoken = asked.map((tag) => LANGUAGES.find((code) => code === tag.split("-")[0]));
  return spoken.find(Boolean) ?? "en";
}

/** The language on show, for `Intl`. */
export function language(): Language {
  return catalogue.value.language;
}

/** Loads sections ahead of need. With none, it brings those in use into the chosen language. */
export async function loadWords(...names: string[]): Promise<void> {
  for (const name of names) wanted.add(name);
  const language = chosenLanguage();
  const known = () => (catalogue.peek().language === language ? catalogue.peek().sections : {});
  const missing = [...wanted].filter((name) => !(name in known()));
  if (missing.length === 0) return;
  const loaded = await Promise.all(
    missing.map(async (name) => [name, (await FILES[`./${language}/${name}.json`]?.()) ?? {}]),
  );
  if (language !== chosenLanguage()) return loadWords();
  catalogue.value = { language, sections: { ...known(), ...Object.fromEntries(loaded) } };
}

/** Loads the sections that a message from the server uses. */
export function loadWordsOf(message: Message): Promise<void> {
  const sections = (value: Param): string[] => {
    if (typeof value !== "object" || "seat" in value) return [];
    if (Array.isArray(value)) return value.flatMap(sections);
    return [split(value.key)[0], ...Object.values(value.params).flatMap(sections)];
  };
  return loadWords(...sections(message));
}

/** A sentence of the catalogue. It is empty until its section has loaded. */
export function t(key: string, params: Message["params"] = {}): string {
  return say({ key, params });
}

/** A sentence from the server, with `names` for the seats that it mentions. */
export function say(message: Message, names: readonly string[] = []): string {
  return translate(message, reader(names));
}

/** A number as the language writes it, or a list as "a, b and c". */
export function written(value: Param): string {
  return text(value, reader([]));
}

export function computerName(level: number): string {
  return t(`core.computer.${level}`);
}

/** For a list of opponents or of results, where no face or seat tells the level. */
export function computerWithLevel(level: number): string {
  return t("core.computer_with_level", { name: computerName(level), level });
}

/** What to call each seat, as `Record.names` does. Computers of one level each have a name. */
export function seatNames(seats: readonly Partial<Pick<Seat, "name" | "bot">>[]): string[] {
  const taken = new Set(seats.map(({ name }) => name));
  return seats.map(({ name, bot }, index) => {
    if (name) return name;
    const usual = bot ? computerName(bot) : t("core.player", { number: index + 1 });
    const kin = bot ? t(`core.computer_kin.${bot}`).split(", ") : [];
    let free = [usual, ...kin].find((each) => !taken.has(each)) ?? usual;
    for (let copy = 2; taken.has(free); copy++) free = `${usual} (${copy})`;
    taken.add(free);
    return free;
  });
}

function reader(names: readonly string[]): Reader {
  return { language: language(), entry, names };
}

function entry(key: string): Entry {
  const [name, rest] = split(key);
  const section = catalogue.value.sections[name];
  if (!section) {
    // Offline, the words stay blank until the next `loadWords` tries again.
    if (!wanted.has(name)) loadWords(name).catch(() => {});
    return "";
  }
  if (section[rest] === undefined) console.error(`The catalogue has no ${key}`);
  return section[rest] ?? key;
}

function split(key: string): [section: string, rest: string] {
  const dot = key.indexOf(".");
  return [key.slice(0, dot), key.slice(dot + 1)];
}
