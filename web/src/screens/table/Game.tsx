/** A game under way, or over: the board, and around it who plays and what happens. */
import { useEffect, useMemo, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { Page } from "../../design/Page";
import { toastError } from "../../design/Toasts";
import { media, pause, settings } from "../../device/settings";
import { t } from "../../words";
import { clubAddress } from "../club/counting";
import { useAttention } from "./attention";
import { Chat, ChatButton } from "./Chat";
import { hasRemotePlayers, type Panel, type TableContext } from "./context";
import { useHint } from "./hint";
import { Log } from "./Log";
import { Notices } from "./Notices";
import { OfTournament } from "./OfTournament";
import { Panels } from "./Panels";
import { Playback } from "./playback";
import { canReact, ReactionButtons } from "./Reactions";
import { Result } from "./Result";
import { Seats } from "./Seats";
import { Status } from "./Status";

const FORCED_MOVE_MS = 450;
const LAST_GLANCE_MS = 300;

/** As in `table.css`. */
const roomForLog = media("(min-width: 56rem) and (min-height: 34rem) and (orientation: landscape)");
const isUpright = media("(orientation: portrait)");

export function Game({ table, panel }: { table: TableContext; panel: Panel | null }) {
  const { feed, view, ui, names } = table;
  const playback = useMemo(() => new Playback(feed), [feed]);
  useEffect(() => playback.run(), [playback]);
  const shown = playback.shown.value;
  const settled = playback.settled.value;
  const [turns, setTurns] = useState(0);

  const active =
    view.status === "playing" && shown.events === view.events && view.you.seats.includes(view.turn);
  const ready = active && settled === shown;
  const hint = useHint(table, shown);
  const tab = useAttention(table, settled);

  const takeTurn = (move?: string) =>
    feed.takeTurn(move).catch((error) => {
      toastError(error, names);
      return false;
    });

  // A move that was just taken back is not played again behind its player's back.
  const automatic =
    settings.value.playForced &&
    shown.step?.event.type !== "take_back" &&
    !view.seats[view.turn]?.stand_in;
  const forced = ready && automatic && view.moves.length === 1 ? view.moves[0] : undefined;
  useEffect(() => {
    if (forced === undefined) return;
    const timer = setTimeout(() => takeTurn(forced), pause(FORCED_MOVE_MS));
    return () => clearTimeout(timer);
  }, [forced, shown]);

  // Once my clock is falling, no animation may keep me from playing.
  const { clock } = view;
  const isMyClock = clock?.running != null && view.you.seats.includes(clock.running);
  useEffect(() => {
    if (!clock || !isMyClock || ready) return;
    const wait = feed.receivedAt + clock.delay * 1000 - performance.now();
    const timer = setTimeout(playback.skipAhead, Math.max(wait, LAST_GLANCE_MS));
    return () => clearTimeout(timer);
  }, [view.events, isMyClock, ready]);

  const chatInSight = roomForLog.value && hasRemotePlayers(view);
  const reacts = canReact(view);
  const actions = (
    <>
      {reacts && isUpright.value && <ReactionButtons table={table} />}
      {view.hints && view.status === "playing" && view.you.seats.length > 0 && (
        <Button
          kind="quiet"
          icon="hint"
          label={t("seat.hint")}
          aria-disabled={!active || hint.busy || view.moves.length === 0}
          onClick={active && view.moves.length > 0 ? hint.ask : undefined}
        />
      )}
      <TakeBack table={table} />
      {!chatInSight && <ChatButton table={table} />}
      <Button kind="quiet" icon="menu" label={t("seat.menu")} onClick={() => table.open("menu")} />
    </>
  );
  return (
    <Page
      title={t(`${view.game}.name`)}
      tab={tab}
      back={clubAddress(view.club) ?? "/"}
      layout="fill"
      class={reacts ? "table reacting" : "table"}
      actions={actions}
    >
      <Seats table={table} frame={settled.frame} />
      <div class="news">
        {settled.frame.outcome ? (
          <Result table={table} outcome={settled.frame.outcome} live={playback.hasPlayed} />
        ) : (
          <Status table={table} scene={settled} hint={hint.reason} onSkip={playback.skipAhead} />
        )}
        <Notices table={table} />
        <OfTournament view={view} />
        {reacts && !isUpright.value && <ReactionButtons table={table} />}
      </div>
      <div class="board-box" data-events={settled.events} data-ready={String(ready)}>
        <ui.Board
          frame={shown.frame}
          change={shown.change}
          onSettled={playback.settle}
          names={names}
          facing={((view.you.seats[0] ?? 0) + turns) % names.length}
          active={active}
          onThrow={() => takeTurn()}
          onPlay={takeTurn}
          suggestion={hint.move}
          festive
        />
      </div>
      {roomForLog.value && (
        <div class="margin">
          <section class="card">
            <h2>{t("seat.log")}</h2>
            <Log table={table} told={settled.events} />
          </section>
          {chatInSight && (
            <section class="card">
              <h2>{t("seat.chat")}</h2>
              <Chat table={table} />
            </section>
          )}
        </div>
      )}
      <Panels
        table={table}
        panel={panel}
        told={settled.events}
        onTurnBoard={() => setTurns(turns + 1)}
      />
    </Page>
  );
}

function TakeBack({ table }: { table: TableContext }) {
  const { view, feed } = table;
  if (view.status !== "playing" || view.you.seats.length === 0) return null;
  const able = view.can_take_back.filter((seat) => view.you.seats.includes(seat));
  const last = feed.steps.value.findLast(
    ({ event }) => event.type === "move" && able.includes(event.seat),
  );
  // After a take-back, the last move in the log is no longer on the board.
  const others = able.filter((seat) => seat !== view.turn);
  const seat =
    others.length === 1 && view.last?.event.type === "take_back" ? others[0] : last?.event.seat;
  const possible = seat !== undefined && !view.offer;
  return (
    <Button
      kind="quiet"
      icon="undo"
      label={t("seat.take_back")}
      aria-disabled={!possible}
      onClick={() => possible && table.ask({ action: "take_back", seat })}
    />
  );
}
