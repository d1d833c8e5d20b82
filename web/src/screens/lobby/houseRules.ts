/** House rules as a person chooses, saves and reads them. */
import type { GameInfo, OptionValue, Rules } from "../../api/types";
import { isObject, listOf, stored } from "../../device/stored";
import { t } from "../../words";

export interface SavedRules {
  game: string;
  name: string;
  rules: Rules;
}

export const savedRules = stored("house-rules", listOf<SavedRules>("game", "name"));

export function saveRules(entry: SavedRules): void {
  forgetRules(entry);
  savedRules.update((old) => [...old, entry]);
}

export function forgetRules({ game, name }: SavedRules): void {
  savedRules.update((old) => old.filter((other) => other.game !== game || other.name !== name));
}

/** Every option of the game: as `found` has it if that is allowed, or else the default. */
export function soundRules(info: GameInfo, found: unknown): Rules {
  const rules = { ...info.defaults };
  for (const [name, allowed] of Object.entries(info.options)) {
    const value = (isObject(found) ? found[name] : undefined) as OptionValue;
    const fits = Array.isArray(allowed)
      ? allowed.includes(value)
      : Number.isInteger(value) && +value >= allowed.min && +value <= allowed.max;
    if (fits) rules[name] = value;
  }
  return rules;
}

export function differences(rules: Rules, base: Rules): string[] {
  return Object.keys(base).filter((name) => rules[name] !== base[name]);
}

/** The game's own named sets of rules; for a game with none, its defaults. */
export function presetsOf(info: GameInfo): { name: string; rules: Rules }[] {
  const presets = Object.entries(info.presets).map(([preset, rules]) => ({
    name: t(`${info.name}.preset.${preset}`),
    rules,
  }));
  return presets.length ? presets : [{ name: t("page.rules.usual"), rules: info.defaults }];
}

/** The preset that these rules are closest to, and the options in which they differ from it. */
export function nearestPreset(info: GameInfo, rules: Rules): { name: string; changed: string[] } {
  return presetsOf(info)
    .map((preset) => ({ name: preset.name, changed: differences(rules, preset.rules) }))
    .reduce((best, next) => (next.changed.length < best.changed.length ? next : best));
}

export function valueInWords(info: GameInfo, option: string, value: OptionValue): string {
  if (typeof value === "boolean") return t(value ? "page.yes" : "page.no");
  return Array.isArray(info.options[option])
    ? t(`${info.name}.option.${option}.${value}`)
    : `${value}`;
}
