/** Where the 32 dark squares lie. A point counts columns and rows from the top left corner. */
import type { Point } from "../point";

export type Layout = "english" | "spanish";

export type Colour = "black" | "red" | "white";

/** By seat. */
export const USUAL_COLOURS: Record<Layout, Colour[]> = {
  english: ["black", "red"],
  spanish: ["white", "black"],
};

export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/** The board as one seat sees it, with its own back row at the bottom. */
export class Perspective {
  constructor(
    private readonly layout: Layout,
    private readonly facing: number,
  ) {}

  point(square: number): Point {
    const row = Math.floor((square - 1) / 4);
    const cornerIsDark = (row % 2 === 0) === (this.layout === "spanish");
    const fromRight = ((square - 1) % 4) * 2 + (cornerIsDark ? 0 : 1);
    return this.facing === 0 ? { x: 7 - fromRight, y: 7 - row } : { x: fromRight, y: row };
  }

  centre(square: number): Point {
    const { x, y } = this.point(square);
    return { x: x + 0.5, y: y + 0.5 };
  }

  square({ x, y }: Point): number | undefined {
    return SQUARES.find((square) => this.point(square).x === x && this.point(square).y === y);
  }

  /** The squares strictly between two on one diagonal; none if they share no diagonal. */
  between(from: number, to: number): number[] {
    const [a, b] = [this.point(from), this.point(to)];
    const length = Math.abs(b.x - a.x);
    if (length !== Math.abs(b.y - a.y)) return [];
    return Array.from({ length: length - 1 }, (_, index) => index + 1).flatMap(
      (step) =>
        this.square({
          x: a.x + step * Math.sign(b.x - a.x),
          y: a.y + step * Math.sign(b.y - a.y),
        }) ?? [],
    );
  }
}
