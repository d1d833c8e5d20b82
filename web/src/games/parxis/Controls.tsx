import { Icon } from "../../design/Icon";
import { t } from "../../words";
import { Die } from "../Die";
import type { Playback } from "../playback";
import { isSafe } from "./geometry";
import { describe, type Move, onRing, type Position } from "./position";
import type { Scene } from "./script";

interface Props {
  playback: Playback<Position, Scene>;
  /** The move whose way is drawn on the board. */
  previewed: string | null;
  onPreview: (move: string | null) => void;
}

/** The die, and a full-size button for each move. */
export function Controls({ playback, previewed, onPreview }: Props) {
  const { frame, scene, shaking, ready, props } = playback;
  const { die, bonus, sixes, moves } = frame.board;
  const canThrow = ready && frame.dice_due > 0;
  const choices = ready && !frame.toss ? moves : [];
  const landing = frame.toss ? undefined : scene?.landing;
  const face = landing?.[0] ?? die ?? [...playback.lastDice.values()].at(-1)?.[0] ?? 5;
  const motion = shaking && !frame.toss ? "spinning" : landing && "tumbling";
  const [title, detail] = caption(playback);
  return (
    <div class="parxis-controls">
      <button
        type="button"
        class="throw"
        aria-disabled={!canThrow}
        data-next={choices.length === 0 || undefined}
        onClick={() => canThrow && playback.throwDice()}
      >
        {bonus ? <span class="bonus">+{bonus}</span> : <Die face={face} motion={motion} />}
        <span class="throw-words">
          {title}
          {detail && <small class="clipped">{detail}</small>}
        </span>
        {sixes > 0 && (
          <span class="sixes" role="img" aria-label={t("board.parxis.sixes", { count: sixes })}>
            {sixes > 2 ? `${sixes} ×` : sixes === 2 && <Die face={6} />}
            <Die face={6} />
          </span>
        )}
      </button>
      <div class="choices">
        {choices.map((choice, index) => (
          <button
            key={choice.move}
            type="button"
            class={`choice ${choice.move === previewed ? "previewed" : ""} ${choice.move === props.suggestion ? "suggested" : ""}`}
            data-move={choice.move}
            data-next={index === 0 || undefined}
            onClick={() => playback.play(choice.move)}
            onPointerEnter={({ pointerType }) => pointerType === "mouse" && onPreview(choice.move)}
            onPointerLeave={() => onPreview(null)}
            onFocus={({ currentTarget }) =>
              currentTarget.matches(":focus-visible") && onPreview(choice.move)
            }
            onBlur={() => onPreview(null)}
          >
            <span class="visually-hidden">{describe(choice.move)}</span>
            <span aria-hidden="true">
              <End place={choice.from} />
              <Icon name="next" />
              <End place={choice.to} />
            </span>
            <small class={choice.captures ? "captures" : ""}>{remark(choice)}</small>
          </button>
        ))}
      </div>
    </div>
  );
}

/** In few enough letters for four moves to fit across a phone. */
function End({ place }: { place: string }) {
  if (place === "nest" || place === "goal")
    return <Icon name={place === "nest" ? "home" : "flag"} />;
  if (onRing(place)) return <b>{place}</b>;
  return (
    <b>
      <i>{t("board.parxis.corridor_short")}</i>
      {place.slice(1)}
    </b>
  );
}

function remark({ captures, from, to }: Move): string {
  if (captures) return t("board.parxis.captures");
  if (from === "nest") return t("board.parxis.enters");
  if (to === "goal") return t("board.parxis.arrives");
  return onRing(to) && isSafe(Number(to)) ? t("board.parxis.safe") : "";
}

/** What is to be done, and by whom. */
function caption({ frame, scene, shaking, props }: Props["playback"]): [string, string?] {
  const { bonus, sixes, moves } = frame.board;
  const player = props.names[frame.turn];
  if (shaking || scene?.landing) return [t("board.parxis.rolling"), player];
  if (frame.dice_due > 0) {
    if (!props.active) return [t("board.to_throw"), player];
    return [t(sixes > 0 ? "board.throw_again" : "board.throw_die"), player];
  }
  if (bonus) return [t("board.parxis.bonus", { count: bonus }), player];
  if (moves[0]?.from === "nest") return [t("board.parxis.enter"), player];
  return [t("board.parxis.advance", { count: moves[0]?.path.length ?? 0 }), player];
}
