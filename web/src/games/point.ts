export interface Point {
  x: number;
  y: number;
}

export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

export function middle(points: Point[]): Point {
  const mean = (axis: "x" | "y") => points.reduce((sum, p) => sum + p[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

/** The point that is this share of the way from one to another. */
export const towards = (from: Point, to: Point, share: number): Point => ({
  x: from.x + (to.x - from.x) * share,
  y: from.y + (to.y - from.y) * share,
});

/** For the `points` of a polygon or a polyline. */
export const listed = (points: Point[]) => points.map(({ x, y }) => `${x},${y}`).join(" ");

/** Where a pointer is, from 0 to 1 across and down the element that listens to it. */
export function pointed(event: MouseEvent): Point {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height };
}
