/** A flourish over the board. It takes no taps, and the game goes on under it. */
import { useLayoutEffect, useRef } from "preact/hooks";
import { pause, settings } from "../device/settings";
import { t } from "../words";
import "./moment.css";

export interface Occasion {
  kind: "capture" | "crown" | "cheer";
  /** A selector for the part of the board where it happened. */
  at: string;
  /** The key of what a cheer says. */
  words?: string;
}

const LASTS_MS = { capture: 700, crown: 1300, cheer: 1800 };
const SPARKS = 10;

const BURST =
  "M0-46L9-24 29-38 25-14 48-12 30 3 44 23 20 20 17 44 0 27-17 44-20 20-44 23-30 3-48-12-25-14-29-38-9-24z";
const CROWN = "M-34 24L-42-20-19-2 0-34 19-2 42-20 34 24zM-34 24h68v10h-68z";

/** Give it a new `occasion` object for each time. */
export function Moment({ occasion }: { occasion: Occasion | null }) {
  const moment = useRef<HTMLDivElement>(null);
  const ms = occasion && settings.value.celebrations ? pause(LASTS_MS[occasion.kind]) : 0;
  useLayoutEffect(() => {
    const element = moment.current;
    const board = element?.closest(".board");
    const spot = occasion && board?.querySelector(occasion.at)?.getBoundingClientRect();
    if (!element || !board || !spot) return;
    // Measuring lays it out while it is hidden, so its animations start again.
    const { x, y } = board.getBoundingClientRect();
    element.style.left = `${spot.x + spot.width / 2 - x}px`;
    element.style.top = `${spot.y + spot.height / 2 - y}px`;
    element.style.setProperty("--spot", `${Math.min(spot.width, spot.height)}px`);
    element.hidden = false;
    const hide = () => {
      element.hidden = true;
    };
    const timer = setTimeout(hide, ms);
    return () => {
      clearTimeout(timer);
      hide();
    };
  }, [occasion]);
  if (!occasion || ms === 0) return null;
  return (
    <div class="flourishes">
      <div ref={moment} class={`flourish ${occasion.kind}`} aria-hidden="true" hidden>
        {Array.from({ length: SPARKS }, (_, spark) => (
          <i key={spark} style={{ "--angle": `${(360 * spark) / SPARKS}deg` }} />
        ))}
        {occasion.words ? (
          <b>{t(occasion.words)}</b>
        ) : (
          <svg viewBox="-50 -50 100 100" aria-hidden="true">
            <path d={occasion.kind === "crown" ? CROWN : BURST} />
          </svg>
        )}
      </div>
    </div>
  );
}
