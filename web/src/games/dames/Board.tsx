import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { toast } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { t, written } from "../../words";
import { useKeptFocus } from "../focus";
import type { BoardProps } from "../game";
import { Moment } from "../Moment";
import { usePlayback } from "../playback";
import { extend, lastSquares, nextSquares } from "./choice";
import { type Drawn, Grid, type Marking } from "./Grid";
import { Perspective } from "./geometry";
import { HuffMark } from "./HuffMark";
import { PIECE_BOX, Piece } from "./Piece";
import { mustCaptureIn, type Position, promptFor, squaresOf } from "./position";
import { Arrow } from "./Surface";
import { script } from "./script";

const MEN = 12;

function refuse(why: string) {
  sound("refused");
  toast(why, "alert");
}

export function Token({ board, seat }: { board: Pick<Position, "colours">; seat: number }) {
  return (
    <svg class="piece-token" viewBox={PIECE_BOX} aria-hidden="true">
      <Piece colour={board.colours[seat] ?? "black"} />
    </svg>
  );
}

export function Board(props: BoardProps<Position>) {
  const playback = usePlayback(props, script);
  const root = useKeptFocus();
  const { frame, scene, ready, lastMove } = playback;
  const { layout, colours, pieces, moves } = frame.board;
  const view = useMemo(() => new Perspective(layout, props.facing), [layout, props.facing]);
  const [choice, setChoice] = useState({ frame, path: [] as number[] });
  const chosen = choice.frame === frame && props.active ? choice.path : [];
  const choose = (path: number[]) => setChoice({ frame, path });

  const path = scene?.path ?? chosen;
  const pieceOn = (square?: number) => pieces.find((piece) => piece.square === square);
  const jumpedBy = (way: number[]) =>
    way
      .slice(1)
      .flatMap((to, step) => view.between(way[step] ?? to, to))
      .filter((square) => pieceOn(square) && square !== way[0]);
  const jumped = jumpedBy(path);
  const drawn = pieces.map((piece): Drawn => {
    const { square } = piece;
    if (square === path[0]) {
      const look = path.length > 1 ? `moving hop-${path.length % 2}` : "lifted";
      return { ...piece, id: square, square: path.at(-1) ?? square, look };
    }
    if (jumped.includes(square)) {
      return { ...piece, id: square, look: scene?.clearing ? "jumped cleared" : "jumped" };
    }
    if (square === scene?.huffed) return { ...piece, id: square, look: "huffed" };
    return { ...piece, id: square, look: square === scene?.crowned ? "crowned" : "" };
  });

  const midChain = chosen.length > 1;
  const isOwn = (square: number) =>
    ready && (midChain ? square === chosen.at(-1) : pieceOn(square)?.seat === frame.turn);
  const next = ready && chosen.length > 0 ? nextSquares(moves, chosen) : [];
  const ends = ready && chosen.length > 0 ? lastSquares(moves, chosen) : [];
  const movable = ready && !midChain ? nextSquares(moves, []) : [];
  const mustCapture = mustCaptureIn(frame.board);
  const huffs = (ready && !midChain && frame.board.huffs) || [];
  const huffOn = (square: number) => huffs.find((huff) => huff.square === square);
  const suggested = props.suggestion && !scene ? props.suggestion : "";
  const suggestedHuff = frame.board.huffs?.find(({ move }) => move === suggested);
  const missed = ready ? frame.board.huffs?.[0]?.missed.join("x") : undefined;
  useEffect(() => {
    if (missed) toast(t("board.dames.why_huff", { missed }), "eye");
  }, [missed]);

  const pick = (start: number[]) => {
    choose(start);
    const squares = [...new Set(nextSquares(moves, start))];
    if (squares.length === 0 && !mustCapture) return refuse(t("board.dames.blocked"));
    sound(start.length > 1 ? "capture" : "tap");
    const key = squares.length > 0 ? "board.dames.can_go" : "board.dames.cannot_move";
    announce(t(key, { squares: written(squares) }));
  };
  const go = async (start: number[], square: number) => {
    const { path, send } = extend(moves, start, square);
    if (!send) return pick(path);
    const text = path.join(jumpedBy(path).length > 0 ? "x" : "-");
    if (!(await playback.play(text, start.length - 1))) choose([]);
  };
  const tap = (square: number) => {
    if (!ready) return;
    const huff = huffOn(square);
    if (huff) void playback.play(huff.move);
    else if (square === chosen[0] && !next.includes(square)) choose([]);
    else if (isOwn(square)) pick(midChain ? chosen : [square]);
    else if (chosen.length > 0) void go(chosen, square);
  };

  const last = lastMove && !scene ? squaresOf(lastMove.move) : [];
  const marking = (square: number): Marking => {
    if (next.includes(square)) {
      return { look: "target", says: t("board.dames.destination"), inviting: true };
    }
    const huff = huffOn(square);
    if (huff) {
      const says = t("board.dames.can_huff", { missed: huff.missed.join("x") });
      return { look: "huffable", says, inviting: true };
    }
    if (square === chosen.at(-1)) return { look: "chosen", says: t("board.dames.chosen") };
    if (ends.includes(square)) return { look: "end" };
    const trace = last.includes(square) || path.includes(square) ? "last" : "";
    if (!movable.includes(square)) return { look: trace };
    return {
      look: `${trace} ${mustCapture ? "obliged" : "movable"}`,
      says: t(mustCapture ? "board.dames.can_capture" : "board.dames.can_move"),
      inviting: next.length === 0,
    };
  };

  const prompt = () => {
    if (midChain) return t("board.dames.go_on");
    if (next.length > 0) return t("board.dames.choose_square");
    return promptFor(frame.board);
  };
  return (
    <div class="board dames-board" ref={root} tabIndex={-1}>
      <Taken board={frame.board} seat={props.facing} side="far" />
      <Grid
        key={props.facing}
        view={view}
        colours={colours}
        pieces={drawn}
        marking={marking}
        canDrag={isOwn}
        onTap={tap}
        onLift={(square) => midChain || pick([square])}
        onDrop={(from, to) => ready && go(midChain ? chosen : [from], to)}
        onLight={
          ready && chosen.length > 0 ? () => refuse(t("dames.refusal.not_diagonal")) : undefined
        }
        onEscape={() => ready && choose([])}
      >
        {(suggestedHuff ? [suggestedHuff] : huffs).map((huff) => (
          <HuffMark key={huff.square} view={view} huff={huff} />
        ))}
        <Arrow view={view} path={squaresOf(suggested)} />
      </Grid>
      <Taken board={frame.board} seat={1 - props.facing} side="near" />
      <div class="dames-prompt">
        {ready && <p class={mustCapture || huffs.length > 0 ? "urgent" : ""}>{prompt()}</p>}
        {ready && midChain && (
          <Button icon="undo" label={t("board.dames.start_again")} onClick={() => choose([])} />
        )}
      </div>
      <Moment occasion={playback.occasion} />
    </div>
  );
}

/** A seat's pieces that are off the board, in front of the other player. */
function Taken({ board, seat, side }: { board: Position; seat: number; side: "near" | "far" }) {
  const count = MEN - board.pieces.filter((piece) => piece.seat === seat).length;
  return (
    <div class={`dames-taken ${side}`}>
      {Array.from({ length: count }, (_, index) => (
        <Token key={index} board={board} seat={seat} />
      ))}
    </div>
  );
}
