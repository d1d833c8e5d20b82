import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Icon, type IconName } from "../../design/Icon";
import { announce } from "../../device/announce";
import { sound } from "../../device/sound";
import { speak } from "../../words/speech";

/** A tap this soon after a question appears was aimed at whatever was there before. */
const READING_MS = 600;

interface Props {
  icon: IconName;
  text: string;
  bad?: boolean;
  /** It chimes, and its buttons wait a moment. Give it a `key` that changes with the question. */
  asks?: boolean;
  children?: ComponentChildren;
}

export function Notice({ icon, text, bad, asks, children }: Props) {
  const read = useAfter(READING_MS);
  useEffect(() => {
    if (!bad) announce(text);
    if (!asks) return;
    sound("chat");
    speak(text);
  }, [text]);
  return (
    <div class={`notice table-notice ${bad ? "bad" : ""} ${asks ? "asks" : ""}`}>
      <p role={bad ? "alert" : undefined}>
        <Icon name={icon} />
        <span>{text}</span>
      </p>
      {children && (
        <fieldset class="row" disabled={asks && !read}>
          {children}
        </fieldset>
      )}
    </div>
  );
}

/** Shows its children only if it is still there after `ms`. */
export function Lasting({ ms, children }: { ms: number; children: ComponentChildren }) {
  return useAfter(ms) ? children : null;
}

function useAfter(ms: number): boolean {
  const [due, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), ms);
    return () => clearTimeout(timer);
  }, []);
  return due;
}
