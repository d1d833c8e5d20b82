import type { ComponentChildren } from "preact";
import type { Frame } from "../api/types";
import { shortNames } from "../design/shortNames";
import { t } from "../words";
import { Die } from "./Die";
import type { Beat } from "./playback";

export interface Landing {
  /** Dice that have been thrown, and that the frame does not show yet. */
  landing?: number[];
}

/** Dice tumble, and then lie long enough to be read. */
export function throwBeats(before: Frame, dice: number[]): Beat<Landing>[] {
  const closesToss = before.toss && before.toss.faces.length + 1 === before.toss.contenders.length;
  return [{ scene: { landing: dice }, ms: closesToss ? 1500 : 650, sound: "dice" }];
}

interface Props extends Landing {
  toss: NonNullable<Frame["toss"]>;
  shaking: boolean;
  names: string[];
  token: (seat: number) => ComponentChildren;
}

/** With more contenders than this, those who threw first make room for the rest. */
const SHOWN = 8;
const LETTERS = 10;

/** The throw for who starts, laid over the board. */
export function Toss({ toss, landing = [], shaking, names, token }: Props) {
  const faces = [...toss.faces, ...landing];
  const short = shortNames(names, LETTERS);
  const turn = toss.faces.length;
  const first = Math.floor(turn / SHOWN) * SHOWN;
  const throws = toss.contenders.map((seat, index) => ({ seat, index, face: faces[index] }));
  return (
    <section class="toss" aria-label={t("board.toss")}>
      <p class="toss-title">{t("board.toss")}</p>
      <ul class="bare-list">
        {throws.slice(first, first + SHOWN).map(({ seat, index, face }) => (
          <li key={seat} class={index === turn ? "throwing" : ""}>
            <span class="toss-die">
              {face ? (
                <Die face={face} motion={index === turn ? "tumbling" : null} />
              ) : (
                index === turn && shaking && <Die face={1} motion="spinning" />
              )}
            </span>
            <span class="toss-name">
              {token(seat)}
              <bdi>{short[seat]}</bdi>
            </span>
            <span class="visually-hidden">{face}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
