import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../words";
import { distance, type Point, pointed } from "../point";
import { type Colour, type Perspective, SQUARES } from "./geometry";
import { PIECE_BOX, Piece } from "./Piece";
import { pieceName, type Standing } from "./position";
import { Surface } from "./Surface";
import "../board.css";
import "./board.css";

export interface Drawn extends Standing {
  /** Stays the same while the piece slides from square to square. */
  id: number;
  look?: string;
}

/** How a square stands out, and what a screen reader adds to its name. */
export interface Marking {
  look?: string;
  says?: string;
  /** It is worth a tap: Tab stops here, and a near miss counts. */
  inviting?: boolean;
}

interface Props {
  view: Perspective;
  colours: Colour[];
  pieces: Drawn[];
  marking?: (square: number) => Marking;
  canDrag: (square: number) => boolean;
  onTap: (square: number) => void;
  onLift?: (square: number) => void;
  onDrop: (from: number, to: number) => void;
  /** A tap or a drop on a light square. Without this, such a tap may count as a near miss. */
  onLight?: () => void;
  onEscape?: () => void;
  /** SVG over the pieces, 100 units to a square. */
  children?: ComponentChildren;
}

/** In squares: how far a press moves before it is a drag, and how far a tap may miss. */
const DRAG = 0.25;
const REACH = 1;
/** The click that a browser makes of a drop comes within this time, and is no tap. */
const DROP_CLICK_MS = 30;

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -2, y: 0 },
  ArrowRight: { x: 2, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const translated = ({ x, y }: Point) => ({ translate: `${x * 100}% ${y * 100}%` });

/** The board and its pieces, which turns pointers and keys into taps and drops on squares. */
export function Grid(props: Props) {
  const { view, colours, pieces, marking = (): Marking => ({}) } = props;
  const surface = useMemo(() => <Surface view={view} />, [view]);
  const ordered = useMemo(() => {
    const order = (square: number) => view.point(square).y * 8 + view.point(square).x;
    return SQUARES.toSorted((a, b) => order(a) - order(b));
  }, [view]);
  const [cursor, setCursor] = useState<number | null>(null);
  const [drag, setDrag] = useState<{ from: number; at: Point } | null>(null);
  const press = useRef<{ square: number; at: Point; lifted: boolean } | null>(null);
  const droppedAt = useRef(Number.NEGATIVE_INFINITY);

  const located = (event: MouseEvent) => {
    const { x, y } = pointed(event);
    return { x: x * 8, y: y * 8 };
  };
  const under = (at: Point) => view.square({ x: Math.floor(at.x), y: Math.floor(at.y) });
  /** A near miss may pick up a piece, which is harmless, but it never says where one goes. */
  const squareAt = (at: Point) => {
    const away = (square: number) => distance(at, view.centre(square));
    const near = SQUARES.filter((square) => away(square) < REACH).sort((a, b) => away(a) - away(b));
    return (
      under(at) ?? near.find((it) => !props.onLight && props.canDrag(it) && marking(it).inviting)
    );
  };

  const down = (event: PointerEvent) => {
    if (!event.isPrimary || event.button !== 0) return;
    const at = located(event);
    const square = squareAt(at);
    press.current = square && props.canDrag(square) ? { square, at, lifted: false } : null;
  };
  const move = (event: PointerEvent) => {
    const held = press.current;
    if (!held || !event.isPrimary || event.buttons === 0) return;
    const at = located(event);
    if (!held.lifted && distance(at, held.at) > DRAG) {
      held.lifted = true;
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      props.onLift?.(held.square);
    }
    const within = (value: number) => Math.max(0.3, Math.min(value, 7.7));
    if (held.lifted) setDrag({ from: held.square, at: { x: within(at.x), y: within(at.y) } });
  };
  const up = (event: PointerEvent) => {
    const held = press.current;
    if (!held || !event.isPrimary) return;
    press.current = null;
    if (!held.lifted) return;
    setDrag(null);
    droppedAt.current = event.timeStamp;
    const at = located(event);
    if (event.type !== "pointerup" || [at.x, at.y].some((value) => value < 0 || value >= 8)) return;
    const to = under(at);
    if (!to) props.onLight?.();
    else if (to !== held.square) props.onDrop(held.square, to);
  };
  const click = (event: MouseEvent) => {
    if (event.timeStamp - droppedAt.current < DROP_CLICK_MS) return;
    const named = (event.target as HTMLElement).dataset.square;
    const square = named ? Number(named) : squareAt(located(event));
    if (square) props.onTap(square);
    else props.onLight?.();
  };

  const key = (event: KeyboardEvent, square: number) => {
    if (event.key === "Escape") props.onEscape?.();
    const step = ARROWS[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y } = view.point(square);
    // Up and down zigzag within a pair of columns.
    const next = view.square({ x: step.y ? x ^ 1 : x + step.x, y: y + step.y });
    const board = (event.currentTarget as Element).parentElement;
    board?.querySelector<HTMLElement>(`[data-square="${next}"]`)?.focus();
  };

  const marked = ordered.map((square) => ({ square, ...marking(square) }));
  const entry = cursor ?? (marked.find(({ inviting }) => inviting) ?? marked[0])?.square;
  return (
    <div class="dames-frame">
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: keys reach it as the clicks of its buttons. */}
      <fieldset
        class="dames-grid"
        aria-label={t("board.dames.grid")}
        onPointerDown={down}
        onPointerMove={move}
        onPointerUp={up}
        onPointerCancel={up}
        onClick={click}
      >
        <svg class="printed" viewBox="0 0 800 800" aria-hidden="true">
          {surface}
        </svg>
        {marked.map(({ square, look = "", says, inviting }) => {
          const piece = pieces.find((it) => it.square === square);
          const holds = piece && pieceName(colours[piece.seat] ?? "black", piece.queen);
          return (
            <button
              key={square}
              type="button"
              class={`cell ${look} ${props.canDrag(square) ? "draggable" : ""}`}
              style={translated(view.point(square))}
              aria-label={[square, holds ?? t("board.dames.empty"), says]
                .filter(Boolean)
                .join(", ")}
              tabIndex={inviting || square === entry ? 0 : -1}
              data-square={square}
              onFocus={() => setCursor(square)}
              onKeyDown={(event) => key(event, square)}
            />
          );
        })}
        <div aria-hidden="true">
          {pieces.map(({ id, square, seat, queen, look = "" }) => {
            const held = drag?.from === square ? drag.at : null;
            const point = held ? { x: held.x - 0.5, y: held.y - 0.5 } : view.point(square);
            return (
              <div key={id} class={`mover ${look} ${held ? "held" : ""}`} style={translated(point)}>
                <svg viewBox={PIECE_BOX} aria-hidden="true">
                  <Piece colour={colours[seat] ?? "black"} queen={queen} />
                </svg>
              </div>
            );
          })}
        </div>
        <svg class="marks" viewBox="0 0 800 800" aria-hidden="true">
          {props.children}
        </svg>
      </fieldset>
    </div>
  );
}
