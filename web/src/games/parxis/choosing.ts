/** Choosing a move: which piece is picked, which ways are shown, and what a tap does. */
import { useEffect, useRef, useState } from "preact/hooks";
import type { Playback } from "../playback";
import { distance, type Point } from "../point";
import type { Target } from "./aim";
import type { Perspective } from "./geometry";
import { type Option, optionsOf, originsOf } from "./options";
import { movingSeat, type PlacedPiece, type Position } from "./position";
import type { Scene } from "./script";

type Aimed = Target & { place: string; option?: Option };

export type Choosing = ReturnType<typeof useChoosing>;

/** A value that is forgotten when the frame changes. */
function useForFrame<T>(frame: unknown): [T | undefined, (value: T | undefined) => void] {
  const [held, setHeld] = useState<{ value: T | undefined; frame: unknown }>();
  const current = held && held.frame === frame ? held.value : undefined;
  return [current, (value) => value !== current && setHeld({ value, frame })];
}

export function useChoosing(playback: Playback<Position, Scene>) {
  const { frame, ready, props } = playback;
  const { moves, tries, dice = [], bonus, colours } = frame.board;
  const open = ready && frame.dice_due === 0;
  const options = open ? optionsOf(moves) : [];
  const [tapped, pick] = useForFrame<string | null>(frame);
  const [tappedAt, setTappedAt] = useForFrame<Point>(frame);
  const [previewed, preview] = useForFrame<string>(frame);
  const play = usePlayingOn(playback);

  /** With both dice to play a piece has several ways, so it is picked before one is chosen. */
  const pieceFirst = dice.length > 1 && !bonus && options.length > 1;
  const origins = originsOf(options);
  const hinted = options.find(({ id }) => id === props.suggestion)?.from;
  useEffect(() => pick(undefined), [hinted]);
  const obvious = origins.length === 1 ? origins[0] : pieceFirst ? hinted : undefined;
  const picked = tapped === undefined ? obvious : (tapped ?? undefined);
  const optionsFrom = (place?: string) => options.filter(({ from }) => from === place);
  /** Those whose landings are marked on the board. */
  const marked = pieceFirst ? optionsFrom(picked) : options;

  function targets(view: Perspective, pieces: PlacedPiece[]): Aimed[] {
    if (!open) return [];
    const seat = movingSeat(frame);
    const landings = marked.map((option): Aimed => {
      const { centre } = view.place(option.to, colours[seat] ?? "");
      return { point: centre, kind: "landing", meaning: option.id, place: option.from, option };
    });
    const own = pieces.flatMap(({ seat: owner, place, point }): Aimed | [] => {
      const [option, another] = optionsFrom(place);
      // A marked landing can be tapped whatever stands there, unless that is a choice of its own.
      const landedOn = marked.some(({ from, to }) => to === place && from !== place);
      if (owner !== seat || (landedOn && (!option || pieceFirst))) return [];
      if (!option) return place in tries ? { point, kind: "stuck", meaning: place, place } : [];
      if (another) return { point, kind: "piece", meaning: place, place };
      return { point, kind: "piece", meaning: option.id, place, option };
    });
    return [...own, ...landings];
  }

  /** `hasty`: it came right after another tap, and near it. */
  function tap(aimed: (Aimed & { sure: boolean }) | null, hasty: boolean): void {
    // Only someone who has just picked a piece has reason to tap the next square so soon.
    const goesOn = pieceFirst && tappedAt && aimed && distance(tappedAt, aimed.point) > 0;
    if (hasty && !goesOn) return;
    setTappedAt(aimed?.point);
    const { kind, option, place, sure } = aimed ?? {};
    const exploring = pieceFirst && place !== picked;
    if (kind === "stuck") void playback.play(tries[place ?? ""] ?? "");
    else if (option && !exploring && (sure || option.id === previewed)) play(option);
    else {
      pick(place);
      preview(option?.id);
    }
  }

  return {
    options,
    origins,
    pieceFirst,
    picked,
    marked,
    previewed,
    pick,
    preview,
    play,
    targets,
    tap,
  };
}

/** Plays an option's first move at once, and its second when the first has been shown. */
function usePlayingOn(playback: Playback<Position, Scene>): (option: Option) => void {
  const waiting = useRef<{ move: string; since: unknown } | null>(null);
  const { frame, ready } = playback;
  useEffect(() => {
    const second = waiting.current;
    if (!second || frame === second.since) return;
    const legal = frame.board.dice?.length === 1 && frame.moves.includes(second.move);
    if (legal && !ready) return;
    waiting.current = null;
    if (legal) void playback.play(second.move);
  }, [frame, ready]);
  return async ({ moves: [first = "", second] }) => {
    waiting.current = second ? { move: second, since: frame } : null;
    if (!(await playback.play(first))) waiting.current = null;
  };
}
