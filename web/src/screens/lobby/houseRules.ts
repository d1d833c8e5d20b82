/** House rules as a person chooses, saves and reads them. */
import type { GameInfo, OptionValue, Rules } from "../../api/types";
import { changeMe, ensureMe, me } from "../../device/me";
import { isObject } from "../../device/stored";
import { t } from "../../words";

export interface SavedRules {
  game: string;
  name: string;
  rules: Rules;
}

/** The sets that I have saved, on any of my devices. */
export const savedRules = {
  get value(): SavedRules[] {
    return me.value?.rules ?? [];
  },
};

export async function saveRules({ game, name, rules }: SavedRules): Promise<void> {
  await ensureMe();
  await changeMe("PUT", "/rules", { game, name, rules });
}

export function forgetRules({ game, name }: SavedRules): Promise<void> {
  return changeMe("DELETE", `/rules?${new URLSearchParams({ game, name })}`);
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

/** My saved sets for one game. */
export function savedFor(info: GameInfo): SavedRules[] {
  return savedRules.value
    .filter((entry) => entry.game === info.name)
    .map((entry) => ({ ...entry, rules: soundRules(info, entry.rules) }));
}

export function differences(rules: Rules, base: Rules): string[] {
  return Object.keys(base).filter((name) => rules[name] !== base[name]);
}

/** Whether all that a preset changes is in force. The usual rules are in force only whole. */
export function hasPreset({ defaults }: GameInfo, rules: Rules, preset: Rules): boolean {
  const own = differences(preset, defaults);
  return (own.length ? own : Object.keys(defaults)).every((name) => rules[name] === preset[name]);
}

/** With a preset's own options put in, or if they are in, as they were `before`. Others stay. */
export function togglePreset(
  info: GameInfo,
  rules: Rules,
  preset: Rules,
  before = info.defaults,
): Rules {
  const own = differences(preset, info.defaults);
  if (own.length === 0) return preset;
  const source = hasPreset(info, rules, preset) ? before : preset;
  return {
    ...rules,
    ...Object.fromEntries(Object.entries(source).filter(([name]) => own.includes(name))),
  };
}

/** The game's own named sets of rules; for a game with none, its defaults. */
export function presetsOf(info: GameInfo): { name: string; rules: Rules }[] {
  const presets = Object.entries(info.presets).map(([preset, rules]) => ({
    name: t(`${info.name}.preset.${preset}`),
    rules,
  }));
  return presets.length ? presets : [{ name: t("page.rules.usual"), rules: info.defaults }];
}

export const hasHuffing = (rules: Rules) => rules.capture === "huff";

export function withHuffing(rules: Rules, on: boolean): Rules {
  return on === hasHuffing(rules) ? rules : { ...rules, capture: on ? "huff" : "compulsory" };
}

/** The game's presets, each with huffing if these rules have it. */
export function presetsLike(info: GameInfo, rules: Rules): { name: string; rules: Rules }[] {
  return presetsOf(info).map((set) => ({
    ...set,
    rules: withHuffing(set.rules, hasHuffing(rules)),
  }));
}

/** The preset that these rules are closest to, and the options in which they differ from it. */
export function nearestPreset(info: GameInfo, rules: Rules): { name: string; changed: string[] } {
  const { name, changed } = presetsLike(info, rules)
    .map((preset) => ({ name: preset.name, changed: differences(rules, preset.rules) }))
    .reduce((best, next) => (next.changed.length < best.changed.length ? next : best));
  return {
    name: hasHuffing(rules) ? t("page.rules.preset_with_huffing", { name }) : name,
    changed,
  };
}

export function valueInWords(info: GameInfo, option: string, value: OptionValue): string {
  if (typeof value === "boolean") return t(value ? "page.yes" : "page.no");
  return Array.isArray(info.options[option])
    ? t(`${info.name}.option.${option}.${value}`)
    : `${value}`;
}
