/**
 * Where things lie on a Parxís board, in SVG units from its centre.
 *
 * `boards.json` holds yellow's sector of each board, written by `parxis/drawing/geometry.py`.
 * Here it is only turned: to each colour, and so that the board faces its player.
 */
import type { Point } from "../point";
import boards from "./boards.json";

export const COLOURS = ["yellow", "blue", "red", "green", "orange", "purple", "pink", "cyan"];
/** Ring squares to a sector. */
const ARM = 17;

type Sector = (typeof boards)["4"];
type SquareName = keyof Sector["squares"];

export interface Square {
  outline: Point[];
  number: Point;
  centre: Point;
  pair: Point[];
  pairScale: number;
  safe: boolean;
}

export interface Home {
  outline: Point[];
  centre: Point;
  spots: Point[];
}

export const onRing = (place: string) => /^\d/.test(place);
export const isHome = (place: string) => place === "nest" || place === "goal";

/** A board as the player of one colour sees it, with their own arm and nest at the bottom. */
export class Perspective {
  readonly colours: string[];
  /** The numbered squares, in order. */
  readonly ring: string[];
  readonly corridor: string[];
  readonly width: number;
  readonly height: number;
  readonly nestRadius: number;
  private readonly sector: Sector;

  constructor(
    readonly arms = 4,
    private readonly facing = "yellow",
  ) {
    this.sector = boards[String(arms) as keyof typeof boards];
    this.colours = COLOURS.slice(0, arms);
    this.ring = Array.from({ length: arms * ARM }, (_, index) => String(index + 1));
    this.corridor = Object.keys(this.sector.squares).filter((name) => name.startsWith("c"));
    this.nestRadius = this.sector.nest_radius;
    const corners = this.corners("rim");
    this.width = 2 * Math.max(...corners.map(({ x }) => x));
    this.height = 2 * Math.max(...corners.map(({ y }) => y));
  }

  /** For the `viewBox` of an SVG that shows the whole board. */
  get box(): string {
    return `${-this.width / 2} ${-this.height / 2} ${this.width} ${this.height}`;
  }

  corners(of: "corner" | "rim"): Point[] {
    return this.colours.map((colour) => this.turn(colour, this.sector[of]));
  }

  /** How far a colour's sector is turned from yellow's as it is stored: degrees, clockwise. */
  angle(colour: string): number {
    const sectors = COLOURS.indexOf(colour) - COLOURS.indexOf(this.facing) + this.sector.tilt;
    return (-360 * sectors) / this.arms;
  }

  start(colour: string): string {
    return String(COLOURS.indexOf(colour) * ARM + this.sector.start);
  }

  /** A square of the ring, or of that colour's corridor. */
  square(place: string, colour = "yellow"): Square {
    const arm = Math.round(Number(place) / ARM);
    const name = onRing(place) ? String(Number(place) - arm * ARM) : place;
    const owner = (onRing(place) && COLOURS[arm % this.arms]) || colour;
    const { outline, number, centre, pair, pair_scale, safe } =
      this.sector.squares[name as SquareName];
    const turn = (point: number[]) => this.turn(owner, point);
    return {
      outline: outline.map(turn),
      number: turn(number),
      centre: turn(centre),
      pair: pair.map(turn),
      pairScale: pair_scale,
      safe,
    };
  }

  home(place: "nest" | "goal", colour: string): Home {
    const { outline, centre, spots } = this.sector[place];
    const turn = (point: number[]) => this.turn(colour, point);
    return { outline: outline.map(turn), centre: turn(centre), spots: spots.map(turn) };
  }

  /** Any place on a colour's route. */
  place(place: string, colour: string): Square | Home {
    return isHome(place) ? this.home(place, colour) : this.square(place, colour);
  }

  isSafe(place: string): boolean {
    return onRing(place) && this.square(place).safe;
  }

  /** Where a player's name or last throw is shown. */
  byNest(what: "name" | "dice", colour: string): Point {
    return this.turn(colour, this.sector[what]);
  }

  private turn(colour: string, [x = 0, y = 0]: number[]): Point {
    const angle = (this.angle(colour) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const round = (length: number) => Math.round(100 * length) / 100;
    return { x: round(x * cos - y * sin), y: round(x * sin + y * cos) };
  }
}
