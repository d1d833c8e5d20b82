/** The score grid of a game at a table, where the player to move picks among the boxes on offer. */
import { t } from "../../words";
import { Mark, ScoreGrid } from "../ScoreGrid";
import { boxName, type Position } from "./position";
import { Token } from "./Token";
import "./sheet.css";

interface Props {
  position: Position;
  names: string[];
  turn: number;
  /** Once the game is over. */
  winners?: number[];
  /** The box being filled now, and the one filled last. */
  writing?: string;
  last?: { seat: number; box?: string };
  suggested?: string;
  toCrossOut: string | null;
  /** Missing while no box can be chosen. */
  onChoose?: (box: string) => void;
}

const NUMBER_BOXES = 6;

export function Sheet(props: Props) {
  const { position, turn, winners } = props;
  const look = (seat: number) => {
    if (position.resigned.includes(seat)) return "resigned";
    if (winners) return winners.includes(seat) ? "won" : undefined;
    return seat === turn ? "playing" : undefined;
  };
  return (
    <ScoreGrid
      // At the end there is nothing to tap, and one long sheet shows more players side by side.
      folds={!winners || props.names.length <= 2}
      rows={position.boxes.map((box, row) => ({
        name: boxName(box),
        face: row < NUMBER_BOXES ? row + 1 : null,
      }))}
      names={props.names}
      totals={position.totals}
      follow={winners?.[0] ?? turn}
      look={look}
      hasTokens
      badge={(seat) => (
        <>
          <Token seat={seat} />
          <HeadStart points={position.head_starts?.[seat]} />
        </>
      )}
      cell={(seat, row) => <Entry {...props} seat={seat} row={row} />}
    />
  );
}

function HeadStart({ points }: { points?: number }) {
  if (!points) return null;
  return (
    <small class="points-given" title={t("generala.handicap")}>
      +{points}
    </small>
  );
}

function Entry(props: Props & { seat: number; row: number }) {
  const { position, seat, row, last } = props;
  const box = position.boxes[row] ?? "";
  const offer = seat === props.turn ? position.offers[box] : undefined;
  const writing = offer !== undefined && props.writing === box;
  const points = writing ? offer : (position.sheets[seat]?.[row] ?? null);
  const choose = props.onChoose && seat === props.turn ? () => props.onChoose?.(box) : undefined;

  if (points !== null || offer === undefined || props.writing) {
    const latest = writing || (!props.writing && last?.seat === seat && last.box === box);
    return (
      // biome-ignore lint/a11y: tapping a box that is not on offer only asks the table why not
      <span class={`entry ${writing ? "writing" : ""} ${latest ? "latest" : ""}`} onClick={choose}>
        <Mark points={points} />
      </span>
    );
  }
  const marks = [
    offer === 0 && "nothing",
    box === props.suggested && "suggested",
    box === props.toCrossOut && "to-cross-out",
  ];
  const look = `entry open offer ${marks.filter(Boolean).join(" ")}`;
  if (!choose) return <span class={look}>{offer}</span>;
  const key = offer ? "board.generala.score" : "board.generala.cross_out";
  return (
    <button
      type="button"
      class={look}
      aria-label={t(key, { count: offer, box: boxName(box) })}
      data-box={box}
      onClick={choose}
    >
      {offer}
    </button>
  );
}
