import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { sound } from "../../device/sound";
import { t } from "../../words";
import { useKeptFocus } from "../focus";
import type { BoardProps } from "../game";
import { Moment } from "../Moment";
import { type Playback, usePlayback } from "../playback";
import { Toss } from "../Toss";
import { Felt } from "./Felt";
import { boxName, keeping, type Position, readMove, scoring, THROWS } from "./position";
import { Sheet } from "./Sheet";
import { type Scene, script } from "./script";
import { arranged, IN_CUP, keptFaces, type Slot, withKept } from "./slots";
import { Token } from "./Token";
import "../board.css";
import "./board.css";
import "./bold.css";

export function Board(props: BoardProps<Position>) {
  const playback = usePlayback(props, script);
  const root = useKeptFocus();
  const { frame, scene, ready, lastMove } = playback;
  const { board } = frame;
  const [slots, toggle] = useSlots(playback);
  const [rethrowing, rethrow] = useRethrow(playback);
  const [question, setQuestion] = useState<{ frame: unknown; box: string } | null>(null);
  const toCrossOut = ready && question?.frame === frame ? question.box : null;

  const choosing = ready && frame.dice_due === 0 && !rethrowing;
  const canKeep = choosing && board.throws < THROWS;
  const canThrow = canKeep || (ready && frame.dice_due > 0 && !rethrowing);
  const kept = keptFaces(slots);
  const suggested = props.suggestion && !scene ? readMove(props.suggestion) : {};
  const landing = !frame.toss && scene?.landing;
  const shaking = !frame.toss && (playback.shaking || rethrowing);

  const press = () => {
    if (canKeep) rethrow(keeping(kept));
    else if (canThrow) void playback.throwDice();
  };
  const choose = (box: string) => {
    if (board.offers[box] === 0) setQuestion({ frame, box });
    else void playback.play(scoring(box));
  };

  const title = () => {
    if (!props.active) return t(frame.dice_due ? "board.to_throw" : "board.generala.deciding");
    if (frame.toss) return t("board.throw_die");
    if (scene?.box || (frame.dice_due === 0 && board.throws === THROWS)) {
      return t("board.generala.choose_box");
    }
    const count = IN_CUP.length - kept.length;
    return count ? t("board.generala.throw", { count }) : t("board.generala.all_kept");
  };
  const caption = () => {
    if (landing || shaking || frame.dice_due > 0) return "";
    if (board.served && frame.outcome) return t("board.generala.served");
    return canKeep && kept.length === 0 ? t("board.generala.tap_to_keep") : "";
  };
  // A finished game is all sheet, unless it was the dice that won it.
  const ending = frame.outcome ? (board.dice.length > 0 ? "served" : "over") : "";
  const thrown = board.throws + (landing ? 1 : 0);

  return (
    <div class={`board generala-board ${ending}`} ref={root} tabIndex={-1}>
      <div class="generala-tray">
        <Felt
          slots={slots}
          loose={landing ? "tumbling" : shaking ? "shaking" : "lying"}
          suggested={suggested.kept ? withKept(slots, suggested.kept) : null}
          caption={caption()}
          onToggle={canKeep ? toggle : undefined}
          onCup={press}
        />
        {toCrossOut ? (
          <fieldset class="cross-out-question" aria-labelledby="cross-out-question">
            <p id="cross-out-question">
              {t("board.generala.cross_out_question", { box: boxName(toCrossOut) })}
            </p>
            <Button data-next onClick={() => setQuestion(null)}>
              {t("board.generala.no")}
            </Button>
            <Button kind="danger" onClick={() => playback.play(scoring(toCrossOut))}>
              {t("board.generala.yes")}
            </Button>
          </fieldset>
        ) : (
          !frame.outcome && (
            <button type="button" class="throw" aria-disabled={!canThrow} data-next onClick={press}>
              <span class="throw-words">
                {title()}
                <small class="clipped">{props.names[frame.turn]}</small>
              </span>
              {!frame.toss && <ThrowsLeft count={THROWS - thrown} />}
            </button>
          )
        )}
      </div>
      <div class="generala-sheet">
        <Sheet
          position={board}
          names={props.names}
          turn={frame.turn}
          winners={frame.outcome?.winners}
          writing={scene?.box}
          last={lastMove ? { seat: lastMove.seat, ...readMove(lastMove.move) } : undefined}
          suggested={suggested.box}
          toCrossOut={toCrossOut}
          onChoose={choosing ? choose : undefined}
        />
        {frame.toss && (
          <Toss
            toss={frame.toss}
            landing={scene?.landing}
            shaking={playback.shaking}
            names={props.names}
            token={(seat) => <Token seat={seat} />}
          />
        )}
      </div>
      <Moment occasion={playback.occasion} />
    </div>
  );
}

function ThrowsLeft({ count }: { count: number }) {
  return (
    <span class="throws-left" role="img" aria-label={t("board.generala.throws_left", { count })}>
      {Array.from({ length: THROWS }, (_, index) => (
        <i key={index} class={index < THROWS - count ? "spent" : ""}>
          {index + 1}
        </i>
      ))}
    </span>
  );
}

/** The dice as they lie, with those that the player has marked to keep, and a way to mark one. */
function useSlots({ frame, scene }: Playback<Position, Scene>) {
  const laid = useRef<{ frame: unknown; slots: Slot[] }>({ frame: null, slots: IN_CUP });
  const [, redraw] = useState({});
  const { dice, kept } = frame.board;
  if (laid.current.frame !== frame) {
    const slots = arranged(laid.current.slots, dice.slice(0, kept), dice.slice(kept));
    laid.current = { frame, slots };
  }
  const toggle = (index: number) => {
    laid.current.slots = laid.current.slots.map((slot, at) =>
      slot && at === index ? { ...slot, kept: !slot.kept } : slot,
    );
    sound("tap");
    redraw({});
  };
  const { slots } = laid.current;
  if (scene?.kept) return [withKept(slots, scene.kept), toggle] as const;
  if (scene?.landing && !frame.toss) return [arranged(slots, dice, scene.landing), toggle] as const;
  return [slots, toggle] as const;
}

/** Keeping and throwing the rest are two steps of the game, and one press for the player. */
function useRethrow(playback: Playback<Position, Scene>) {
  const [keptFrom, setKeptFrom] = useState<unknown>(null);
  const { frame, ready } = playback;
  useEffect(() => {
    if (!keptFrom || keptFrom === frame || (frame.dice_due > 0 && !ready)) return;
    if (frame.dice_due > 0 && frame.board.throws > 0) void playback.throwDice();
    setKeptFrom(null);
  }, [keptFrom, frame, ready]);
  const rethrow = async (move: string) => {
    setKeptFrom(frame);
    if (!(await playback.play(move, 1))) setKeptFrom(null);
  };
  return [keptFrom !== null && !playback.scene, rethrow] as const;
}
