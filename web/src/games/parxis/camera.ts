/** On a small screen a large board is shown from closer while its player chooses. */
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Point } from "../point";

export interface Camera extends Point {
  zoom: number;
}

interface Size {
  width: number;
  height: number;
}

export const WHOLE_BOARD: Camera = { x: 0, y: 0, zoom: 1 };

/** In pixels to a unit, of which a piece has ten. */
export const HARD_TO_SEE = 1.45;
export const FAIR_TO_SEE = 1.8;
const EASY_TO_SEE = 2.2;
/** How many times larger things must be for someone who has chosen the bold look. */
export const POOR_SIGHT = 1.5;
/** In units: enough to show what stands a few squares away. */
const MARGIN = 28;
const WORTH_ZOOMING = 1.35;

/** The closest view that holds all the points, and nothing beyond the board's own box. */
export function framing(points: Point[], board: Size, pixelsPerUnit: number): Camera {
  if (points.length === 0) return WHOLE_BOARD;
  const span = (axis: "x" | "y", length: number) => {
    const along = points.map((point) => point[axis]);
    const low = Math.max(Math.min(...along) - MARGIN, -length / 2);
    const high = Math.min(Math.max(...along) + MARGIN, length / 2);
    return { middle: (low + high) / 2, zoom: length / (high - low), length };
  };
  const [across, down] = [span("x", board.width), span("y", board.height)];
  const zoom = Math.min(across.zoom, down.zoom, EASY_TO_SEE / pixelsPerUnit);
  if (zoom < WORTH_ZOOMING) return WHOLE_BOARD;
  const within = ({ middle, length }: typeof across) => {
    const slack = (length - length / zoom) / 2;
    return Math.max(-slack, Math.min(middle, slack));
  };
  return { x: within(across), y: within(down), zoom };
}

/** An element's width in pixels, or Infinity until it has one. */
export function useWidth(element: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(Number.POSITIVE_INFINITY);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry?.contentRect.width) setWidth(entry.contentRect.width);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return width;
}
