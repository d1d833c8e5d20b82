import { useMemo, useState } from "preact/hooks";
import { language, t } from "../../words";
import { Die } from "../Die";
import { useKeptFocus } from "../focus";
import type { BoardProps } from "../game";
import { usePlayback } from "../playback";
import { listed, type Point, pointed } from "../point";
import { Toss } from "../Toss";
import { aim, type Target } from "./aim";
import { Controls } from "./Controls";
import { type Colour, Perspective, SIDE } from "./geometry";
import { PIECE, PIECE_BOX, Piece } from "./Piece";
import { type Position, placeName, type Standing, standings } from "./position";
import { BOARD_BOX, Surface } from "./Surface";
import { type Scene, script } from "./script";
import { Trail } from "./Trail";
import "../board.css";
import "./board.css";

export function Token({ board, seat }: { board: Position; seat: number }) {
  return (
    <svg class="piece-token" viewBox={PIECE_BOX} aria-hidden="true">
      <Piece colour={board.colours[seat] ?? "yellow"} />
    </svg>
  );
}

export function Board(props: BoardProps<Position>) {
  const playback = usePlayback(props, script);
  const root = useKeptFocus();
  const { frame, scene, ready, lastMove } = playback;
  const { colours, moves, tries, barriers } = frame.board;
  const colourOf = (seat: number): Colour => colours[seat] ?? "yellow";
  const facing = colourOf(props.facing);
  const view = useMemo(() => new Perspective(facing), [facing]);
  const surface = useMemo(() => <Surface view={view} name={placeName} />, [view, language()]);
  const [preview, setPreview] = useState<{ move: string | null; frame: unknown } | null>(null);
  const previewed = preview?.frame === frame ? preview.move : null;
  const onPreview = (move: string | null) => {
    if (move !== previewed) setPreview({ move, frame });
  };

  const walker = scene?.walker;
  const places = frame.board.pieces.map((own, seat) =>
    walker?.seat === seat ? own.with(walker.index, walker.place) : own,
  );
  const pieces = standings({ colours, pieces: places }, view, walker);
  const colour = colourOf(frame.turn);
  const choosing = ready && frame.dice_due === 0;
  const moveOf = ({ seat, place }: Standing) =>
    choosing && seat === frame.turn ? moves.find(({ from }) => from === place)?.move : undefined;

  const aimed = (event: MouseEvent) => {
    if (!choosing) return null;
    const targets: Target[] = [
      ...pieces.flatMap((piece) => {
        const move = piece.seat === frame.turn && (moveOf(piece) ?? tries[piece.place]);
        return move ? { point: piece.point, move, legal: !!moveOf(piece), piece: true } : [];
      }),
      ...moves.map(({ move, to }) => {
        return { point: view.centre(to, colour), move, legal: true, piece: false };
      }),
    ];
    const { x, y } = pointed(event);
    const scale = (event.currentTarget as Element).clientWidth / SIDE;
    return aim({ x: (x - 0.5) * SIDE, y: (y - 0.5) * SIDE }, targets, scale);
  };
  const tap = (event: MouseEvent) => {
    const found = aimed(event);
    if (found && (found.sure || found.move === previewed)) void playback.play(found.move);
    else onPreview(found?.move ?? null);
  };
  const hover = (event: PointerEvent) => {
    const move = aimed(event)?.move ?? null;
    if (event.pointerType === "mouse") onPreview(move);
  };

  return (
    <div class={`board parxis-board ${frame.outcome ? "over" : ""}`} ref={root} tabIndex={-1}>
      {/* biome-ignore lint/a11y: the buttons under the board make the same moves by keyboard. */}
      <div
        class={`parxis-field ${previewed ? "aiming" : ""}`}
        key={facing}
        onClick={tap}
        onPointerMove={hover}
      >
        <ul class="bare-list" aria-label={t("board.pieces")}>
          {pieces.map((piece) => (
            <li
              key={`${piece.seat}.${piece.index}`}
              class={`mover ${motionOf(piece, scene)} ${moveOf(piece) ? "movable" : ""}`}
              style={{
                "--step": walker && `${walker.ms}ms`,
                translate: `${(piece.point.x / PIECE) * 100}% ${(piece.point.y / PIECE) * 100}%`,
              }}
              data-seat={piece.seat}
              data-place={piece.place}
            >
              <svg
                class={piece.place === "nest" ? "nested" : ""}
                viewBox={PIECE_BOX}
                role="img"
                aria-label={t(
                  barriers.includes(Number(piece.place))
                    ? "board.parxis.piece_in_barrier"
                    : "board.parxis.piece",
                  { player: props.names[piece.seat] ?? "", place: placeName(piece.place) },
                )}
              >
                <circle class="halo" r="6.6" />
                <Piece colour={piece.colour} />
              </svg>
            </li>
          ))}
        </ul>
        <svg class="printed" viewBox={BOARD_BOX} aria-label={t("board.squares")}>
          {surface}
        </svg>
        <svg class="marks" viewBox={BOARD_BOX} aria-hidden="true">
          {lastMove?.move.split("-").map((place, index) => {
            const mover = colourOf(lastMove.seat);
            if (place === "nest") return null;
            const corners = place === "goal" ? view.goal(mover) : view.outline(place, mover);
            return <polygon key={index} class={`last ${mover}`} points={listed(corners)} />;
          })}
          {barriers.map(String).map((place) => (
            <polygon key={place} class="barrier" points={listed(view.outline(place, colour))} />
          ))}
          {!scene &&
            moves.map(({ move, from, path }) => {
              const suggested = move === props.suggestion;
              const look = suggested ? "suggested" : move === previewed ? "previewed" : "offered";
              const way = from === "nest" || look === "offered" ? path.slice(-1) : [from, ...path];
              return (
                (choosing || suggested) && (
                  <Trail key={move} view={view} colour={colour} places={way} class={look} />
                )
              );
            })}
        </svg>
        {colours.map((own, seat) => {
          const face = playback.lastDice.get(seat)?.[0];
          const nest = view.nest(own);
          const playing = seat === frame.turn && !frame.outcome;
          return (
            <div key={own} class={`owner ${own} ${playing ? "playing" : ""}`} style={placed(nest)}>
              <span class={`owner-name clipped ${nest.y < 0 ? "above" : ""}`} aria-hidden="true">
                {props.names[seat]}
              </span>
              {face && <Die face={face} />}
            </div>
          );
        })}
        {frame.toss && (
          <Toss
            toss={frame.toss}
            landing={scene?.landing}
            shaking={playback.shaking}
            names={props.names}
            token={(seat) => <Token board={frame.board} seat={seat} />}
          />
        )}
      </div>
      {!frame.outcome && (
        <Controls playback={playback} previewed={previewed} onPreview={onPreview} />
      )}
    </div>
  );
}

const placed = ({ x, y }: Point) => ({
  left: `${50 + (100 * x) / SIDE}%`,
  top: `${50 + (100 * y) / SIDE}%`,
});

function motionOf(piece: Standing, scene: Scene | null): string {
  const same = (other?: { seat: number; index: number }) =>
    other?.seat === piece.seat && other.index === piece.index;
  return same(scene?.walker) ? "walking" : scene?.evicted?.some(same) ? "evicted" : "";
}
