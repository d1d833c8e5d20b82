import { useEffect, useState } from "preact/hooks";
import { Hand } from "../../design/Hand";
import type { Point } from "../../games/point";

/** What it points at comes, goes and slides as the learner plays, so it looks again this often. */
const LOOK_MS = 120;
/** A little past the middle, so that the finger does not hide it. */
const AIM = 0.6;
/** The room that it needs under what it points at. */
const HAND_PX = 64;

/** Points at the first thing on the page that one of these selectors finds. It takes no taps. */
export function PointingHand({ at }: { at: string[] }) {
  const [tip, setTip] = useState<Point | null>(null);
  useEffect(() => {
    const look = () => {
      const target = at.map((selector) => document.querySelector(selector)).find(Boolean);
      const box = target?.getBoundingClientRect();
      const next = box ? { x: box.x + box.width * AIM, y: box.y + box.height * AIM } : null;
      setTip((old) => (old?.x === next?.x && old?.y === next?.y ? old : next));
    };
    look();
    const timer = setInterval(look, LOOK_MS);
    return () => clearInterval(timer);
  }, [at.join()]);
  return (
    tip && (
      <div class="pointing-hand" style={{ left: `${tip.x}px`, top: `${tip.y}px` }}>
        <span class={tip.y > innerHeight - HAND_PX ? "from-above" : undefined}>
          <Hand />
        </span>
      </div>
    )
  );
}
