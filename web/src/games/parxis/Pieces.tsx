import { settings } from "../../device/settings";
import { t } from "../../words";
import type { Perspective } from "./geometry";
import { PIECE, PIECE_BOX, Piece } from "./Piece";
import { isSame, type PlacedPiece, placeName } from "./position";
import type { Scene } from "./script";

const BOLD_SCALE = 1.15;

interface Props {
  view: Perspective;
  pieces: PlacedPiece[];
  barriers: number[];
  names: string[];
  scene: Scene | null;
  /** "movable", "picked" or nothing. */
  lookOf: (piece: PlacedPiece) => string;
}

/** Each piece is an element of its own, so that moving one repaints nothing else. */
export function Pieces({ view, pieces, barriers, names, scene, lookOf }: Props) {
  const motionOf = (piece: PlacedPiece) => {
    if (isSame(piece, scene?.walker)) return "walking";
    return scene?.evicted?.some((other) => isSame(piece, other)) ? "evicted" : "";
  };
  return (
    <ul class="bare-list" aria-label={t("board.pieces")}>
      {pieces.map((piece) => {
        const { seat, index, place, point, scale, colour } = piece;
        const words = barriers.includes(Number(place)) ? "piece_in_barrier" : "piece";
        return (
          <li
            key={`${seat}.${index}`}
            class={`mover ${motionOf(piece)} ${lookOf(piece)}`}
            style={{
              "--step": scene?.walker && `${scene.walker.ms}ms`,
              "--size": scale * (settings.value.boldLook ? BOLD_SCALE : 1),
              translate: `${(point.x / PIECE) * 100}% ${(point.y / PIECE) * 100}%`,
            }}
            data-seat={seat}
            data-place={place}
          >
            <svg
              viewBox={PIECE_BOX}
              role="img"
              aria-label={t(`board.parxis.${words}`, {
                player: names[seat] ?? "",
                place: placeName(place, view.isSafe(place)),
              })}
            >
              <circle class="beacon" r="15" />
              <circle class="halo" r="6.2" />
              <Piece colour={colour} />
            </svg>
          </li>
        );
      })}
    </ul>
  );
}
