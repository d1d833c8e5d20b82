import { useMemo, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { t } from "../../words";
import type { EditorProps } from "../game";
import { Token } from "./Board";
import { readFen, type Setup, writeFen } from "./fen";
import { Grid } from "./Grid";
import { Perspective } from "./geometry";
import { PIECE_BOX, Piece } from "./Piece";
import { type Position, pieceName, type Standing } from "./position";

type Kind = Omit<Standing, "square">;

const KINDS: Kind[] = [0, 1].flatMap((seat) => [false, true].map((queen) => ({ seat, queen })));

export function Editor({ board, position, onChange }: EditorProps<Position>) {
  const { layout, colours } = board;
  const view = useMemo(() => new Perspective(layout, 0), [layout]);
  /** Null rubs pieces out. */
  const [tool, setTool] = useState<Kind | null>(KINDS[0] ?? null);
  const { turn, pieces } = readFen(position, layout);
  const change = (changes: Partial<Setup>) =>
    onChange(writeFen({ turn, pieces, ...changes }, layout));
  const pieceOn = (square: number) => pieces.find((piece) => piece.square === square);

  const put = (square: number, kind: Kind | null | undefined, from = square) => {
    const rest = pieces.filter((piece) => piece.square !== square && piece.square !== from);
    change({ pieces: kind ? [...rest, { ...kind, square }] : rest });
  };
  const tap = (square: number) => {
    const old = pieceOn(square);
    put(square, old?.seat === tool?.seat && old?.queen === tool?.queen ? null : tool);
  };

  return (
    <div class="board dames-board editing">
      <Grid
        view={view}
        colours={colours}
        pieces={pieces.map((piece) => ({ ...piece, id: piece.square }))}
        canDrag={(square) => !!pieceOn(square)}
        onTap={tap}
        onDrop={(from, to) => put(to, pieceOn(from), from)}
      />
      <div class="dames-tools">
        {[...KINDS, null].map((kind, index) => {
          const colour = colours[kind?.seat ?? 0] ?? "black";
          return (
            <Button
              key={index}
              class="tool"
              label={kind ? pieceName(colour, kind.queen) : t("board.dames.rub_out")}
              aria-pressed={kind === tool}
              onClick={() => setTool(kind)}
            >
              {kind ? (
                <svg viewBox={PIECE_BOX} aria-hidden="true">
                  <Piece colour={colour} queen={kind.queen} />
                </svg>
              ) : (
                <Icon name="close" />
              )}
            </Button>
          );
        })}
        <Button
          icon="trash"
          label={t("board.dames.clear")}
          onClick={() => change({ pieces: [] })}
        />
        <Button class="turn" onClick={() => change({ turn: 1 - turn })}>
          <Token board={{ colours }} seat={turn} />
          {t(`board.dames.to_move.${colours[turn]}`)}
          <Icon name="flip" />
        </Button>
      </div>
    </div>
  );
}
