import { t } from "../../words";
import { Die } from "../Die";
import { Cup } from "./Cup";
import type { Slot } from "./slots";
import "./felt.css";

interface Props {
  slots: Slot[];
  /** What the dice that are not kept are doing. */
  loose: "lying" | "shaking" | "tumbling";
  /** The dice to point out. */
  suggested: Slot[] | null;
  caption: string;
  /** Missing while dice cannot be kept. */
  onToggle?: (index: number) => void;
  onCup: () => void;
}

/** The cup and the five dice. A kept die moves up to the rail. */
export function Felt({ slots, loose, suggested, caption, onToggle, onCup }: Props) {
  const empty = slots.every((slot) => !slot);
  const keepsNone = suggested?.every((slot) => !slot?.kept);
  return (
    <div class={`felt ${loose} ${empty ? "empty" : ""}`}>
      <svg
        class={`cup ${keepsNone ? "suggested" : ""}`}
        viewBox="0 0 80 100"
        aria-hidden="true"
        onClick={onCup}
      >
        <Cup />
      </svg>
      <p class="felt-caption">{caption}</p>
      <div class="slots">
        {slots.map(
          (slot, index) =>
            slot && (
              <button
                key={index}
                type="button"
                class={`slot ${suggested?.[index]?.kept ? "suggested" : ""}`}
                style={{ "--slot": index }}
                aria-label={t("board.generala.die", { number: index + 1, face: slot.face })}
                aria-pressed={slot.kept}
                aria-disabled={!onToggle}
                data-face={slot.face}
                onClick={() => onToggle?.(index)}
              >
                <Die face={slot.face} motion={loose === "tumbling" && !slot.kept ? loose : null} />
              </button>
            ),
        )}
      </div>
    </div>
  );
}
