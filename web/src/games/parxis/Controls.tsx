import { t } from "../../words";
import { Die } from "../Die";
import type { Playback } from "../playback";
import { Choices } from "./Choices";
import type { Choosing } from "./choosing";
import type { Perspective } from "./geometry";
import { movingSeat, type Position, prompt } from "./position";
import type { Scene } from "./script";
import { Token } from "./Token";

interface Props {
  view: Perspective;
  playback: Playback<Position, Scene>;
  choosing: Choosing;
}

/** The dice, and a full-size button for each move. */
export function Controls({ view, playback, choosing }: Props) {
  const { frame, ready, props } = playback;
  const { board } = frame;
  const canThrow = ready && frame.dice_due > 0;
  const moving = movingSeat(frame);
  return (
    <div class="parxis-controls">
      <button
        type="button"
        class="throw"
        aria-disabled={!canThrow}
        data-next={choosing.options.length === 0 || undefined}
        onClick={() => canThrow && playback.throwDice()}
      >
        {dice(playback)}
        <span class="throw-words">
          {caption(playback)}
          {moving === frame.turn ? (
            <small class="clipped">
              {choosing.pieceFirst && !choosing.picked && choosing.origins.length > 0
                ? t("board.parxis.pick_first")
                : props.names[moving]}
            </small>
          ) : (
            <small class="helping">
              <Token board={board} seat={moving} />
              <span>{t("board.parxis.helping", { owner: props.names[moving] ?? "" })}</span>
            </small>
          )}
        </span>
        <Run board={board} />
      </button>
      <Choices view={view} choosing={choosing} suggestion={props.suggestion} />
    </div>
  );
}

/** The throw on the table, or the bonus. Of two dice, one that has been played is crossed out. */
function dice({ frame, scene, shaking, lastDice }: Props["playback"]) {
  const { die, bonus, thrown, dice: unplayed = [] } = frame.board;
  const landing = frame.toss ? undefined : scene?.landing;
  const motion = shaking && !frame.toss ? "spinning" : landing && "tumbling";
  const count = thrown && !frame.toss ? 2 : 1;
  const playing = die ? [die] : thrown?.length ? thrown : undefined;
  const [first = 5, second = 2] = landing ?? playing ?? [...lastDice.values()].at(-1) ?? [];
  const faces = [first, second].slice(0, count);
  // Of a double, the first die is the first to be played.
  const isUsed = (index: number) =>
    !!thrown?.length && faces.lastIndexOf(unplayed[0] ?? 0) !== index && unplayed.length < 2;
  return (
    <span class={`thrown ${count > 1 ? "two" : ""} ${bonus ? "with-bonus" : ""}`}>
      {bonus && <span class="bonus">+{bonus}</span>}
      {faces.map((face, index) => {
        if (count === 1) return !bonus && <Die key={index} face={face} motion={motion} />;
        const used = isUsed(index);
        const words = used ? "board.parxis.die_used" : "board.parxis.die_to_play";
        return (
          <span key={index} class={used ? "used" : undefined}>
            <Die face={face} motion={motion} />
            {playing && <span class="visually-hidden">{t(words, { face })}</span>}
          </span>
        );
      })}
    </span>
  );
}

/** The sixes or the doubles in a row, since a third is punished. */
function Run({ board: { sixes, doubles } }: { board: Position }) {
  if (doubles)
    return <span class="run badge">{t("board.parxis.doubles", { count: doubles })}</span>;
  if (!sixes) return null;
  return (
    <span class="run" role="img" aria-label={t("board.parxis.sixes", { count: sixes })}>
      {sixes > 2 ? `${sixes} ×` : sixes === 2 && <Die face={6} />}
      <Die face={6} />
    </span>
  );
}

function caption({ frame, scene, shaking, props }: Props["playback"]): string {
  if (shaking || scene?.landing)
    return t(
      frame.board.thrown && !frame.toss ? "board.parxis.rolling_two" : "board.parxis.rolling",
    );
  return frame.dice_due > 0 && !props.active ? t("board.to_throw") : prompt(frame);
}
