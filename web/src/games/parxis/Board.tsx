import { useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { isRepeat } from "../../design/guard";
import { settings } from "../../device/settings";
import { language, t } from "../../words";
import { useKeptFocus } from "../focus";
import type { BoardProps } from "../game";
import { Moment } from "../Moment";
import { usePlayback } from "../playback";
import { listed, pointed } from "../point";
import { Toss } from "../Toss";
import { aim } from "./aim";
import { Controls } from "./Controls";
import { FAIR_TO_SEE, framing, HARD_TO_SEE, POOR_SIGHT, useWidth, WHOLE_BOARD } from "./camera";
import { useChoosing } from "./choosing";
import { Perspective } from "./geometry";
import { Landings, Marks } from "./Marks";
import { Owners } from "./Owners";
import { Pieces } from "./Pieces";
import { movingSeat, type PlacedPiece, type Position, placeName, placePieces } from "./position";
import { Surface } from "./Surface";
import { script } from "./script";
import { Token } from "./Token";
import "../board.css";
import "./board.css";
import "./controls.css";

/** A shadow of a few faint outlines. A blur would be worked out again for every frame of a zoom. */
const SHADOW = [0.5, 1, 1.5, 2, 3, 4];

export function Board(props: BoardProps<Position>) {
  const playback = usePlayback(props, script);
  const choosing = useChoosing(playback);
  const root = useKeptFocus();
  const { frame, scene } = playback;
  const { colours, barriers, arms } = frame.board;
  const facing = colours[props.facing];
  const view = useMemo(() => new Perspective(arms, facing), [arms, facing]);
  const surface = useMemo(() => <Surface view={view} name={placeName} />, [view, language()]);

  const walker = scene?.walker;
  const places = frame.board.pieces.map((own, seat) =>
    walker?.seat === seat ? own.with(walker.index, walker.place) : own,
  );
  const pieces = placePieces({ colours, pieces: places }, view, walker);
  const moving = movingSeat(frame);
  const { options, origins, picked } = choosing;
  const lookOf = ({ seat, place }: PlacedPiece) => {
    if (seat !== moving || !origins.includes(place)) return "";
    if (!choosing.pieceFirst || !picked) return "movable";
    return place === picked ? "movable picked" : "movable unpicked";
  };

  const field = useRef<HTMLDivElement>(null);
  const pixelsPerUnit = useWidth(field) / view.width;
  const playsItself = settings.value.playForced && frame.moves.length === 1;
  /** The bold look comes closer, as if the board were that much smaller. */
  const sight = pixelsPerUnit / (settings.value.boldLook ? POOR_SIGHT : 1);
  const mayZoom = arms !== undefined || settings.value.boldLook;
  const spotlight = mayZoom && sight < HARD_TO_SEE && options.length > 0 && !playsItself;
  const ways = options.filter(({ from }) => !picked || from === picked);
  const stops = spotlight ? ways.flatMap(({ from, to }) => [from, to]) : [];
  const points = stops.map((place) => view.place(place, colours[moving] ?? "").centre);
  const close = framing(points, view, sight);
  const [zooms, setZooms] = useState(true);
  // The camera stays where it is while the chosen piece walks.
  const camera = useRef(WHOLE_BOARD);
  if (!walker) camera.current = zooms ? close : WHOLE_BOARD;
  const { x, y, zoom } = camera.current;

  const distant = spotlight && pixelsPerUnit * zoom < FAIR_TO_SEE;

  const aimed = (event: MouseEvent) => {
    const at = pointed(event);
    const point = { x: (at.x - 0.5) * view.width, y: (at.y - 0.5) * view.height };
    return aim(point, choosing.targets(view, pieces), pixelsPerUnit * zoom);
  };
  const hover = (event: PointerEvent) =>
    event.pointerType === "mouse" && choosing.preview(aimed(event)?.option?.id);

  return (
    <div
      class={`board parxis-board arms-${view.arms} ${frame.outcome ? "over" : ""}`}
      style={{ "--across": view.width, "--down": view.height }}
      ref={root}
      tabIndex={-1}
    >
      <div
        class={`parxis-field ${zoom > 1 ? "zoomed" : ""} ${distant ? "distant" : ""}`}
        ref={field}
      >
        {/* biome-ignore lint/a11y: the buttons under the board make the same moves by keyboard. */}
        <div
          class={`parxis-table ${choosing.previewed ? "aiming" : ""}`}
          style={{
            scale: String(zoom),
            translate: `${(-100 * x * zoom) / view.width}% ${(-100 * y * zoom) / view.height}%`,
          }}
          key={`${arms} ${facing}`}
          data-repeats
          onClick={(event) => choosing.tap(aimed(event), isRepeat(event))}
          onPointerMove={hover}
        >
          <Pieces
            view={view}
            pieces={pieces}
            barriers={barriers}
            names={props.names}
            scene={scene}
            lookOf={lookOf}
          />
          <svg class="printed" viewBox={view.box} aria-label={t("board.squares")}>
            {SHADOW.map((depth) => (
              <polygon
                key={depth}
                class="cast-shadow"
                points={listed(view.corners("rim"))}
                stroke-width={1.6 * depth}
                transform={`translate(0 ${0.7 * depth})`}
              />
            ))}
            {surface}
          </svg>
          <Marks view={view} playback={playback} choosing={choosing} spotlight={spotlight} />
          <Owners
            view={view}
            frame={frame}
            names={props.names}
            pixelsPerUnit={pixelsPerUnit}
            lastDice={new Map(playback.lastDice)}
          />
          <Landings view={view} playback={playback} choosing={choosing} />
        </div>
        {close !== WHOLE_BOARD && (
          <Button
            class="zoom"
            icon={zooms ? "zoomOut" : "zoomIn"}
            label={t(zooms ? "board.parxis.zoom_out" : "board.parxis.zoom_in")}
            onClick={() => setZooms(!zooms)}
          />
        )}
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
      {!frame.outcome && <Controls view={view} playback={playback} choosing={choosing} />}
      <Moment occasion={playback.occasion} />
    </div>
  );
}
