/** One game, as large as the screen allows. It follows "Play again" to the next. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { ApiError } from "../../api/client";
import { Icon } from "../../design/Icon";
import { Waiting } from "../../design/States";
import { useFeed } from "../../design/useFeed";
import { loadGameUi } from "../../games";
import type { GameUi } from "../../games/game";
import { WholeNames } from "../../games/ScoreGrid";
import { sidesOf, teamLetter } from "../../games/teams";
import { loadWords, say, seatNames, t, written } from "../../words";
import { PlanillaFeed } from "../planilla/feed";
import { Grid } from "../planilla/Grid";
import { winners } from "../planilla/Headline";
import { SeatClock } from "../table/Clock";
import { TableFeed } from "../table/feed";
import { Playback } from "../table/playback";
import { SeatFace } from "../table/SeatFace";
import { useAfter, useRetry } from "./timers";
import "./game.css";

/** How long a result stays up, in case its players start another game. */
const RESULT_MS = 60_000;
const BEFORE_REMATCH_MS = 3000;

/** In letters. */
const NARROWEST_COLUMN = 5;
/** A sheet shows about this many players at a time. */
const MOST_COLUMNS = 12;

const isMissing = (error: unknown) => error instanceof ApiError && error.status === 404;

/** The id may be a table's or a planilla's. */
async function load(id: string): Promise<{ feed: TableFeed | PlanillaFeed; ui?: GameUi }> {
  try {
    const [feed] = await Promise.all([TableFeed.open(id), loadWords("seat")]);
    return { feed, ui: await loadGameUi(feed.view.peek().game) };
  } catch (error) {
    if (!isMissing(error)) throw error;
    const [feed] = await Promise.all([PlanillaFeed.open(id), loadWords("planilla")]);
    return { feed };
  }
}

export function OneGame(props: { id: string; onDone: () => void }) {
  const [id, setId] = useState(props.id);
  const loaded = useFeed(() => load(id), [id]);
  const { feed, ui } = loaded.value ?? {};
  const view = feed?.view.value;
  useRetry(loaded);
  useAfter(0, isMissing(loaded.error) || feed?.connection.value === "gone", props.onDone);
  useAfter(RESULT_MS, view?.outcome && view.id, props.onDone);
  useAfter(BEFORE_REMATCH_MS, view?.rematch, () => setId(view?.rematch ?? id));
  if (!feed) return <Waiting />;
  return (
    <WholeNames.Provider key={view?.id} value>
      {feed instanceof PlanillaFeed ? (
        <Planilla feed={feed} />
      ) : (
        ui && <Table feed={feed} ui={ui} />
      )}
    </WholeNames.Provider>
  );
}

/** What `game.css` needs to fit every name across a score sheet without breaking a word. */
function sheetMeasures(names: string[]) {
  const widths = names
    .map((name) => Math.max(NARROWEST_COLUMN, ...name.split(" ").map((word) => word.length)))
    .sort((a, b) => b - a)
    .slice(0, MOST_COLUMNS);
  return { "--columns": widths.length, "--letters": widths.reduce((sum, width) => sum + width) };
}

function Table({ feed, ui }: { feed: TableFeed; ui: GameUi }) {
  const view = feed.view.value;
  const playback = useMemo(() => new Playback(feed), [feed]);
  useEffect(() => playback.run(), [playback]);
  const shown = playback.shown.value;
  const { frame, step } = playback.settled.value;
  const { outcome, turn, board } = frame;
  const names = seatNames(view.seats);
  const sides = sidesOf(ui, board, names.length);
  const won = outcome?.winners.map((seat) => names[seat] ?? "") ?? [];
  const verdict = won.length
    ? t("seat.result.won", { count: won.length, players: written(won) })
    : t("seat.result.draw");
  const said = outcome ? [outcome.says] : (step?.says ?? []);
  return (
    <div class="tv-game" style={sheetMeasures(names)}>
      <div class="tv-board" inert>
        <ui.Board
          frame={shown.frame}
          change={shown.change}
          onSettled={playback.settle}
          names={names}
          facing={0}
          active={false}
          festive
        />
      </div>
      <div class="tv-side">
        <h1>{outcome ? verdict : t("page.turn_of", { player: names[turn] ?? "" })}</h1>
        <ol class={names.length > 4 ? "bare-list tv-players many" : "bare-list tv-players"}>
          {sides.flatMap((side, team) =>
            side.map((seat) => (
              <li key={seat} aria-current={!outcome && seat === turn}>
                <ui.Token board={board} seat={seat} />
                {view.seats[seat] && <SeatFace seat={view.seats[seat]} />}
                <span class="name">{names[seat]}</span>
                {view.seats[seat]?.program && <Icon name="computer" />}
                {side.length > 1 && <b class="soft">{teamLetter(team)}</b>}
                {outcome?.winners.includes(seat) && <Icon name="trophy" />}
                <SeatClock table={{ view, feed }} seat={seat} />
              </li>
            )),
          )}
        </ol>
        <p>{said.map((sentence) => say(sentence, names)).join(" ")}</p>
      </div>
    </div>
  );
}

function Planilla({ feed }: { feed: PlanillaFeed }) {
  const view = feed.view.value;
  const { names, turn, outcome, last } = view;
  const news = outcome?.says ?? last?.says;
  return (
    <div class="tv-game tv-planilla" style={sheetMeasures(names)}>
      <div class="tv-side">
        <h1>{turn === null ? winners(view) : t("page.turn_of", { player: names[turn] ?? "" })}</h1>
        <p>{news && say(news, names)}</p>
      </div>
      <div class="tv-board" inert>
        <Grid feed={feed} onPick={() => {}} />
      </div>
    </div>
  );
}
