/** Links that carry a position after their `#`. Nothing is stored, so they work for anyone. */
import type { GameInfo, Rules } from "../../api/types";
import { fromHash } from "../../device/router";

export interface Linked {
  rules: Rules;
  position: string;
}

/** Short enough for a QR code: rules go as their nearest preset, and what differs from it. */
export function positionHash(
  info: GameInfo,
  { rules, position }: Linked,
  more: Record<string, string> = {},
): string {
  const options = Object.entries({ ...info.defaults, ...rules });
  const [nearest] = Object.entries(info.presets)
    .map(([preset, usual]) => ({ preset, changes: options.filter(([k, v]) => usual[k] !== v) }))
    .sort((one, other) => one.changes.length - other.changes.length);
  const fields = new URLSearchParams({ preset: nearest?.preset ?? "", position, ...more });
  if (nearest?.changes.length) {
    fields.set("rules", JSON.stringify(Object.fromEntries(nearest.changes)));
  }
  return `#${fields}`.replace(/%2C/g, ",").replace(/%3A/g, ":");
}

/** The server says what is wrong with a link that has been damaged. */
export function linkedPosition(info: GameInfo): Linked | undefined {
  const [position, preset] = [fromHash("position"), fromHash("preset") ?? ""];
  if (!position) return;
  return { position, rules: { ...info.presets[preset], ...changedRules() } };
}

function changedRules(): Rules {
  try {
    return JSON.parse(fromHash("rules") ?? "{}");
  } catch {
    return {};
  }
}

/** A pupil cannot read it at a glance, which is all that it is hidden from. */
export const hidden = (moves: string[]) => btoa(moves.join()).replace(/=/g, "");

export function revealed(text: string): string[] {
  try {
    return atob(text).split(",").filter(Boolean);
  } catch {
    return [];
  }
}

export const gameLink = (id: string, ply = 0) => `/analysis#game=${id}${ply ? `&ply=${ply}` : ""}`;
