/** Telling someone who is not looking, by screen reader, voice, chime, buzz, title or notification. */
import { useEffect, useRef } from "preact/hooks";
import { toast } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { useScreenAwake } from "../../device/awake";
import { notify } from "../../device/notify";
import { sound } from "../../device/sound";
import { vibrate } from "../../device/vibration";
import { t } from "../../words";
import { hush, speak, speakIfSilent } from "../../words/speech";
import { hasRemotePlayers, type TableContext } from "./context";
import type { Scene } from "./playback";
import { headline } from "./Status";
import { told } from "./sentences";

/** After a jump, a screen reader hears only the end of what was skipped. */
const MOST_STEPS_READ = 8;

/** Gives the tab's title. */
export function useAttention(table: TableContext, scene: Scene): string {
  const { view, feed, names } = table;
  const { turn, outcome } = scene.frame;
  const game = t(`${view.game}.name`);
  const myTurn = !outcome && view.you.seats.includes(turn) && !view.seats[turn]?.stand_in;
  const before = useRef({ events: scene.events, turn });
  useScreenAwake(!outcome, scene.events);
  useEffect(() => {
    if (myTurn) speak(`${headline(table, turn)}. ${table.ui.prompt(scene.frame)}`);
    return hush;
  }, []);

  useEffect(() => {
    const last = before.current;
    before.current = { events: scene.events, turn };
    if (last.events === scene.events) return;
    const skipped = feed.steps.peek().slice(last.events, scene.events - 1);
    const steps = scene.step ? [...skipped, scene.step] : skipped;
    for (const step of steps.slice(-MOST_STEPS_READ)) announce(told(step, names));
    if (steps.some(({ event }) => event.by === "timer" && view.you.seats.includes(event.seat)))
      toast(t("seat.timed_out.mine"), "clock");
    if (outcome) return;
    const isNewTurn = turn !== last.turn || skipped.some(({ event }) => event.seat !== turn);
    const news = scene.step ? told(scene.step, names) : "";
    const call = isNewTurn ? `${headline(table, turn)}.` : "";
    // The voice keeps up with the game by leaving out what others do while it is still speaking.
    if (myTurn) speak(`${news} ${call} ${table.ui.prompt(scene.frame)}`);
    else if (view.you.seats.includes(scene.step?.event.seat ?? -1)) speak(news);
    else speakIfSilent(news);
    if (!isNewTurn) return;
    announce(headline(table, turn));
    if (!myTurn) return;
    if (steps.some(({ event }) => !view.you.seats.includes(event.seat))) vibrate();
    if (hasRemotePlayers(view)) sound("turn");
    notify(t("page.your_turn"), game);
  }, [scene]);

  return myTurn ? `● ${t("page.your_turn")} · ${game}` : game;
}
