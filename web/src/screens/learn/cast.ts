import { t } from "../../words";

/** What to call each seat where nobody real sits. The learner has the first seat of `team`. */
export function castOf(players: number, team = [0]): string[] {
  let rivals = 0;
  return Array.from({ length: players }, (_, seat) => {
    if (team.includes(seat)) return t(seat === team[0] ? "learn.you" : "learn.partner");
    return players === 2 ? t("learn.rival") : t("learn.rival_number", { number: ++rivals });
  });
}
