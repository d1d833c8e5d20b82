/** A passing remark over the page: why a move was refused, or that a link was copied. */
import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { reasonOf } from "../api/client";
import { announce } from "../device/announce";
import { sound } from "../device/sound";
import { say } from "../words";
import { speak } from "../words/speech";
import { Icon, type IconName } from "./Icon";

const SHORTEST_MS = 2500;
const LONGEST_MS = 8000;
const MS_PER_LETTER = 55;

const shown = signal<{ text: string; icon: IconName } | null>(null);

export function toast(text: string, icon: IconName = "check"): void {
  shown.value = { text, icon };
  announce(text);
  speak(text);
}

export function toastError(error: unknown, names: readonly string[] = []): void {
  sound("refused");
  toast(say(reasonOf(error), names), "alert");
}

export function Toasts() {
  const remark = shown.value;
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!remark) return;
    // Only a popover can be drawn over a modal dialog.
    box.current?.togglePopover?.(false);
    box.current?.togglePopover?.(true);
    const hide = () => {
      shown.value = null;
    };
    const timer = setTimeout(
      hide,
      Math.min(SHORTEST_MS + remark.text.length * MS_PER_LETTER, LONGEST_MS),
    );
    return () => clearTimeout(timer);
  }, [remark]);
  return (
    remark && (
      <div ref={box} class="toast" popover="manual" aria-hidden="true">
        <Icon name={remark.icon} />
        {remark.text}
      </div>
    )
  );
}
