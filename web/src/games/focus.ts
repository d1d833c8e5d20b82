import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * Keeps the keyboard in the game. When the control in use goes away, or its part of the turn is
 * over, the focus passes to the one marked `data-next`, or else to the board itself.
 */
export function useKeptFocus(): RefObject<HTMLDivElement | null> {
  const root = useRef<HTMLDivElement>(null);
  const focused = root.current?.contains(document.activeElement) ? document.activeElement : null;
  const lastNext = useRef<Element | null>(null);
  useLayoutEffect(() => {
    const next = root.current?.querySelector<HTMLElement>("[data-next]") ?? null;
    const overtaken = focused?.isConnected && next !== lastNext.current;
    const dropped = focused && document.activeElement === document.body;
    if (overtaken || dropped) (next ?? root.current)?.focus({ preventScroll: true });
    lastNext.current = next;
  });
  return root;
}
