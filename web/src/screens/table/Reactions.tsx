/** A reaction is a line of chat that is just one of these emoji. The page draws it in its own way. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import type { ChatLine, View } from "../../api/types";
import { Button } from "../../design/Button";
import { announce } from "../../device/announce";
import { settings } from "../../device/settings";
import { sound } from "../../device/sound";
import { t } from "../../words";
import { hasRemotePlayers, speakingSeat, type TableContext } from "./context";
import "./reactions.css";

const SHOWN_MS = 2800;
const INK = "#35241a";
const HEAD = <circle cx="24" cy="24" r="21" />;

interface Reaction {
  emoji: string;
  name: "bravo" | "laugh" | "cry" | "wow";
  drawing: JSX.Element;
}

/** Where there is no room for all, the last is left out. */
const REACTIONS: Reaction[] = [
  {
    emoji: "👍",
    name: "bravo",
    drawing: (
      <>
        <path d="M14 23q8-6 9-18c7-1 8 7 5 14h12c5 1 4 6 1 7 3 2 2 6-1 6 2 3 0 6-3 6 1 3-1 5-4 5H14z" />
        <path d="M4 21h10v24H4z" fill="#2f6fb8" />
      </>
    ),
  },
  {
    emoji: "😄",
    name: "laugh",
    drawing: (
      <>
        {HEAD}
        <path d="M12 20q4-7 8 0M28 20q4-7 8 0" />
        <path d="M12 26h24c-1 17-23 17-24 0z" fill="white" />
      </>
    ),
  },
  {
    emoji: "😢",
    name: "cry",
    drawing: (
      <>
        {HEAD}
        <path d="M16 20h0M32 20h0" stroke-width="5" />
        <path d="M16 35q7-8 14 0" />
        <path d="M35 25c9 11 1 14 0 14s-7-3 0-14z" fill="#6cc6f5" stroke-width="1.5" />
      </>
    ),
  },
  {
    emoji: "😮",
    name: "wow",
    drawing: (
      <>
        {HEAD}
        <path d="M16 20h0M32 20h0" stroke-width="5" />
        <path d="M12 13q3-3 7-2M36 13q-3-3-7-2" />
        <ellipse cx="24" cy="33" rx="4.5" ry="6" fill={INK} />
      </>
    ),
  },
];

export function reactionOf({ seat, text }: ChatLine): Reaction | undefined {
  return seat === null ? undefined : REACTIONS.find(({ emoji }) => emoji === text);
}

export function Drawing({ name, drawing }: Reaction) {
  return (
    <svg class="reaction" viewBox="0 0 48 48" role="img" aria-label={t(`seat.react.${name}`)}>
      <g
        fill="#f7cb45"
        stroke={INK}
        stroke-width="2.4"
        stroke-linecap="round"
        stroke-linejoin="round"
      >
        {drawing}
      </g>
    </svg>
  );
}

/** Whether this device has a seat to react from, and anyone elsewhere to see it. */
export function canReact(view: View): boolean {
  const isSeen = hasRemotePlayers(view) || view.watchers > 0;
  return settings.value.reactions && view.you.seats.length > 0 && isSeen;
}

export function ReactionButtons({ table: { view, feed } }: { table: TableContext }) {
  const seat = speakingSeat(view) ?? view.you.seats[0];
  const send = (text: string) => sendWithRetry(`${feed.path}/chat`, { text, seat });
  return (
    <fieldset class="reaction-buttons" aria-label={t("page.settings.reactions")}>
      {REACTIONS.map((reaction) => (
        <Button key={reaction.name} kind="quiet" onClick={() => send(reaction.emoji)}>
          <Drawing {...reaction} />
        </Button>
      ))}
    </fieldset>
  );
}

/** The reactions of the last moments, the latest last. Those from before the page opened are past. */
export function useFreshReactions({ chat, you }: View): ChatLine[] {
  const last = chat.at(-1)?.id ?? -1;
  const heard = useRef(last);
  const [fresh, setFresh] = useState<ChatLine[]>([]);
  useEffect(() => {
    const news = chat.filter((line) => line.id > heard.current && reactionOf(line));
    heard.current = last;
    if (news.length === 0 || !settings.value.reactions) return;
    setFresh((old) => [...old, ...news]);
    setTimeout(() => setFresh((old) => old.filter((line) => !news.includes(line))), SHOWN_MS);
    sound("chat");
    for (const line of news.filter(({ seat }) => !you.seats.includes(seat ?? -1)))
      announce(`${line.name}: ${t(`seat.react.${reactionOf(line)?.name}`)}`);
  }, [last]);
  return fresh;
}

/** It hangs from the face of a seat, out of the row of seats, which would cut it off. */
export function Bubble({ line }: { line: ChatLine }) {
  const bubble = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const seat = bubble.current?.parentElement;
    const face = seat?.querySelector(".avatar");
    if (!bubble.current || !seat || !face) return;
    face.scrollIntoView({ block: "nearest", inline: "nearest" });
    const { x, width } = face.getBoundingClientRect();
    const { bottom } = seat.getBoundingClientRect();
    Object.assign(bubble.current.style, { left: `${x + width / 2}px`, top: `${bottom}px` });
  });
  const reaction = reactionOf(line);
  return (
    <span class="reaction-bubble" ref={bubble}>
      {reaction && <Drawing {...reaction} />}
    </span>
  );
}
