/** The steps of a game as the log's lines. */
import type { Step } from "../../api/types";
import type { Brief } from "../../games/game";
import { say } from "../../words";

export type Turn = [Step, ...Step[]];

/** Dice, and what was done with them. */
export interface Phrase {
  dice: number[];
  clauses: string[];
}

/** A throw for who starts, a resignation and the like are no part of a turn. */
export function isPlay({ says }: Step, game: string): boolean {
  return says[0]?.key.startsWith(`${game}.`) ?? false;
}

export function turnsOf(steps: readonly Step[], game: string, brief: Brief): Turn[] {
  const turns: Turn[] = [];
  for (const step of steps) {
    const last = turns.at(-1)?.at(-1);
    const goesOn =
      last?.event.seat === step.event.seat &&
      last.event.by === step.event.by &&
      [last, step].every((each) => isPlay(each, game)) &&
      !brief.endsTurn?.(last);
    if (goesOn) turns.at(-1)?.push(step);
    else turns.push([step]);
  }
  return turns;
}

export function phrasesOf(turn: Turn, brief: Brief, names: string[]): Phrase[] {
  const phrases: Phrase[] = [{ dice: brief.dice?.(turn) ?? [], clauses: [] }];
  for (const { event, says } of turn) {
    if (event.type === "throw" && !brief.dice) phrases.push({ dice: event.dice, clauses: [] });
    for (const clause of says.map(brief.clause))
      if (clause)
        phrases.at(-1)?.clauses.push(typeof clause === "string" ? clause : say(clause, names));
  }
  return phrases.filter(({ dice, clauses }) => dice.length + clauses.length > 0);
}
