/** The planillas that this browser may write on, the latest first. */
import { post } from "../../api/client";
import type { Rules } from "../../api/types";
import { navigate } from "../../device/router";
import { listOf, stored } from "../../device/stored";
import { PLANILLAS, type PlanillaView } from "./api";

export interface Mine {
  id: string;
  token: string;
  names?: string[];
  rules?: Rules;
  over?: boolean;
  /** Seconds since 1970. */
  seen?: number;
}

export const myPlanillas = stored("planillas", listOf<Mine>("id", "token"));

export function tokenFor(id: string): string | undefined {
  return myPlanillas.value.find((mine) => mine.id === id)?.token;
}

function remember(mine: Mine): void {
  const latest = { ...mine, seen: Date.now() / 1000 };
  myPlanillas.update((old) => [latest, ...old.filter(({ id }) => id !== mine.id)]);
}

/** Keeps enough to list it without asking the server. */
export function note({ id, names, rules, outcome }: PlanillaView, token: string): void {
  remember({ id, token, names, rules, over: outcome !== null });
}

export function forget(id: string): void {
  myPlanillas.update((old) => old.filter((mine) => mine.id !== id));
}

/** Starts a planilla, and goes to it. */
export async function begin(names: string[], rules: Rules): Promise<void> {
  const made = await post<{ id: string; token: string }>(PLANILLAS, { names, rules });
  remember({ ...made, names, rules });
  navigate(`/p/${made.id}`);
}
