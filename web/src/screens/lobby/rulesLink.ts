/** A link to the new-game screen can bring rules, after its `#`. */
import type { GameInfo, Rules } from "../../api/types";
import { fromHash } from "../../device/router";
import { soundRules } from "./houseRules";

export function rulesLink(rules: Rules): string {
  return `#${new URLSearchParams({ rules: JSON.stringify(rules) })}`;
}

export function linkedRules(info: GameInfo): Rules | undefined {
  try {
    return soundRules(info, JSON.parse(fromHash("rules") ?? ""));
  } catch {
    return undefined;
  }
}
