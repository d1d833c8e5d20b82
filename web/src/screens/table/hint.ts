import { useState } from "preact/hooks";
import { get } from "../../api/client";
import type { Message } from "../../api/types";
import { toastError } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { loadWordsOf, say } from "../../words";
import type { TableContext } from "./context";
import type { Scene } from "./playback";

interface Hint {
  scene: Scene;
  move?: string;
  reason?: Message;
}

/** The coach's advice, asked for on request. It lasts as long as the scene that it is about. */
export function useHint({ feed, names, ui }: TableContext, scene: Scene) {
  const [latest, setLatest] = useState<Hint | null>(null);
  const hint = latest?.scene === scene ? latest : null;

  async function ask(): Promise<void> {
    if (hint) return;
    setLatest({ scene });
    try {
      const { move, reason } = await get<{ move: string; reason: Message }>(`${feed.path}/hint`);
      await loadWordsOf(reason);
      setLatest((old) => (old?.scene === scene ? { scene, move, reason } : old));
      announce(`${ui.describe(move)}. ${say(reason, names)}`);
    } catch (error) {
      setLatest(null);
      toastError(error, names);
    }
  }

  const text =
    hint?.move && hint.reason
      ? { move: ui.describe(hint.move), why: say(hint.reason, names) }
      : null;
  return { ask, busy: hint !== null && !hint.move, move: hint?.move ?? null, reason: text };
}
