/**
 * Where things lie on the Parxís board, in SVG units from its centre.
 *
 * The board is one arm and one nest, drawn four times. Quarter 0 is the bottom arm with the nest on
 * its right, and the quarters follow anticlockwise:
 *
 *       goal
 *    60  c7   8
 *     :   :   :
 *    63  c4   5   nest
 *     :   :   :
 *    67  68   1
 */
import { middle, type Point } from "../point";

export const COLOURS = ["yellow", "blue", "red", "green"] as const;
export type Colour = (typeof COLOURS)[number];

export const SQUARES = 68;
const QUARTER = SQUARES / 4;
const ARM = 8;
export const CORRIDOR = 7;
export const SHORT = 10;
export const LONG = 22;
export const NEST = CORRIDOR * SHORT;
export const HALF = NEST + 1.5 * LONG;
/** Half the side of the four goals. */
export const GOAL = HALF - ARM * SHORT;
const RIM = 3;
export const SIDE = 2 * (HALF + RIM);

export const isSafe = (square: number) => [0, 5, 12].includes(square % QUARTER);
export const startOf = (colour: Colour) => COLOURS.indexOf(colour) * QUARTER + 5;

/** A ring square's or a corridor's cell: columns count from the arm's middle, rows from the edge. */
interface Cell {
  quarter: number;
  column: number;
  row: number;
}

function cellOf(place: string, colour: Colour): Cell {
  if (place.startsWith("c")) {
    return { quarter: COLOURS.indexOf(colour), column: 0, row: Number(place.slice(1)) };
  }
  const quarter = Math.round(Number(place) / QUARTER);
  const offset = Number(place) - quarter * QUARTER;
  return { quarter, column: Math.sign(offset), row: Math.max(Math.abs(offset) - 1, 0) };
}

/** The board as seen by the player of one colour, whose nest is at the bottom right. */
export class Perspective {
  constructor(private readonly facing: Colour) {}

  /** Takes a point of quarter 0 to the same point of another quarter. */
  turn(quarter: number | Colour, { x, y }: Point): Point {
    const index = typeof quarter === "number" ? quarter : COLOURS.indexOf(quarter);
    for (let turns = (index + 4 - COLOURS.indexOf(this.facing)) % 4; turns > 0; turns--) {
      [x, y] = [y, -x];
    }
    return { x, y };
  }

  /** The corners of a cell. The innermost of an arm's side is cut by the diagonal. */
  outline(place: string, colour: Colour): Point[] {
    const { quarter, column, row } = cellOf(place, colour);
    const outer = HALF - row * SHORT;
    const corners = [
      { x: (column - 0.5) * LONG, y: outer },
      { x: (column + 0.5) * LONG, y: outer },
      { x: (column + 0.5) * LONG, y: outer - SHORT },
      { x: (column - 0.5) * LONG, y: outer - SHORT },
    ];
    return corners.map(({ x, y }) => this.turn(quarter, { x: Math.max(-y, Math.min(x, y)), y }));
  }

  /** A point on a cell's long axis, `shift` from its middle and away from the corridor. */
  along(place: string, colour: Colour, shift: number): Point {
    const { quarter, column, row } = cellOf(place, colour);
    // What is left of a cut cell lies nearer the corridor.
    const cut = column !== 0 && row === ARM - 1;
    const distance = cut ? Math.min(shift * 0.7 - 3.2, 0.7) : shift;
    return this.turn(quarter, {
      x: column * LONG + (column || 1) * distance,
      y: HALF - (row + 0.5) * SHORT,
    });
  }

  nest(colour: Colour): Point {
    return this.turn(colour, { x: HALF - NEST / 2, y: HALF - NEST / 2 });
  }

  goal(colour: Colour): Point[] {
    const corners = [
      { x: 0, y: 0 },
      { x: -GOAL, y: GOAL },
      { x: GOAL, y: GOAL },
    ];
    return corners.map((corner) => this.turn(colour, corner));
  }

  centre(place: string, colour: Colour): Point {
    if (place === "nest") return this.nest(colour);
    return place === "goal" ? middle(this.goal(colour)) : this.along(place, colour, 0);
  }

  /** Where a piece stands. In the nest and the goal each has its own spot, by its `index`. */
  spot(place: string, colour: Colour, index: number, side: -1 | 0 | 1 = 0): Point {
    if (place === "nest") {
      const { x, y } = this.nest(colour);
      return { x: x + (index % 2 ? 12.5 : -12.5), y: y + (index < 2 ? -12.5 : 12.5) };
    }
    if (place === "goal") {
      return this.turn(colour, { x: [0, -10, 10, 0][index] ?? 0, y: index < 3 ? 17.5 : 8.5 });
    }
    return this.along(place, colour, side * 5.4);
  }
}
