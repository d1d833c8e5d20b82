import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

const NEAR_END_PX = 40;

/** A list that keeps its end in sight, unless the reader has gone back in it. */
export function Scroll({ label, children }: { label: string; children: ComponentChildren }) {
  const box = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  function showEnd() {
    if (following.current) box.current?.scrollTo(0, box.current.scrollHeight);
  }
  useEffect(showEnd);
  useEffect(() => {
    // A notice or the result may take some of its room.
    const observer = new ResizeObserver(showEnd);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <ol
      ref={box}
      class="bare-list scroll"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      tabIndex={0}
      onScroll={({ currentTarget: list }) => {
        following.current = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
      }}
    >
      {children}
    </ol>
  );
}
