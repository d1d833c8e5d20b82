/** About how long a planned game will last. The server simulates its throws. */
import { post } from "../../api/client";
import type { Schema } from "../../api/types";
import { useLoad } from "../../design/useLoad";
import { t } from "../../words";
import { type Plan, type Planned, rulesOf } from "./plan";

const throwsKnown = new Map<string, number | null>();

async function throwsOf(table: object): Promise<number | null> {
  const key = JSON.stringify(table);
  if (!throwsKnown.has(key)) {
    const { throws } = await post<Schema<"GameLength">>("/api/length", table);
    throwsKnown.set(key, throws);
  }
  return throwsKnown.get(key) ?? null;
}

/** In words, or empty if it is not known. */
export function useLength(game: Planned, plan: Plan): string {
  const { planning } = game;
  const table = { game: game.name, rules: rulesOf(game, plan), players: plan.chairs.length };
  const { value: throws, error } = useLoad(
    async () => planning && throwsOf(table),
    [JSON.stringify(table)],
  );
  if (!planning || !throws || error) return "";
  const round = plan.chairs
    .map(({ kind }) => planning.throwSeconds(table.rules, kind === "computer" ? kind : "person"))
    .reduce((sum, seconds) => sum + seconds);
  return lengthInWords((throws * round) / table.players / 60);
}

/** No more exact than the estimate is. */
function lengthInWords(exact: number): string {
  const step = exact < 10 ? 1 : exact < 60 ? 5 : 15;
  const rounded = Math.max(1, step * Math.round(exact / step));
  const [hours, minutes] = [Math.floor(rounded / 60), rounded % 60];
  const unit = hours === 0 ? "minutes" : minutes === 0 ? "hours" : "both";
  return t(`new_game.length.${unit}`, { hours, minutes });
}
