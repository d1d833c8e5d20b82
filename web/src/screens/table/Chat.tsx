import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { sendWithRetry } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { ChatLine, View } from "../../api/types";
import { Button } from "../../design/Button";
import { Switch } from "../../design/fields";
import { NameForm } from "../../design/NameForm";
import { toast, toastError } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { myName } from "../../device/me";
import { sound } from "../../device/sound";
import { t } from "../../words";
import { hasRemotePlayers, speakingSeat, type TableContext } from "./context";
import { Drawing, reactionOf } from "./Reactions";
import { Scroll } from "./Scroll";

const PHRASES = ["luck", "well_played", "ouch", "again"];

/** In letters. More of a passing line would cover the game. */
const GLIMPSE = 60;

function isMine(view: View, { seat, name }: ChatLine): boolean {
  if (seat !== null) return view.you.seats.includes(seat);
  return view.you.seats.length === 0 && name === myName.value;
}

/** Reactions pass by their sender's face instead. */
const isNews = (view: View, line: ChatLine) => !isMine(view, line) && !reactionOf(line);

/** Calls `tell` with each line that others say from now on. */
function useNewLines(view: View, tell: (text: string) => void): void {
  const last = view.chat.at(-1)?.id ?? -1;
  const heard = useRef(last);
  useEffect(() => {
    for (const line of view.chat) {
      if (line.id > heard.current && isNews(view, line)) tell(`${line.name}: ${line.text}`);
    }
    heard.current = last;
  }, [last]);
}

/** Opens the chat. Until then it shows each new line in passing, and counts those unread. */
export function ChatButton({ table }: { table: TableContext }) {
  const { view, feed } = table;
  const read = feed.chatRead.value;
  const count = view.chat.filter((line) => line.id > read && isNews(view, line)).length;
  useNewLines(view, (text) => {
    if (document.querySelector(".chat")) return;
    sound("chat");
    const letters = [...text];
    toast(letters.length > GLIMPSE ? `${letters.slice(0, GLIMPSE).join("")}…` : text, "chat");
  });
  if (!hasRemotePlayers(view) && view.chat.length + view.watchers === 0) return null;
  return (
    <span class="counted" data-count={count || undefined}>
      <Button
        kind="quiet"
        icon="chat"
        label={count ? t("seat.chat.unread", { count }) : t("seat.chat")}
        onClick={() => table.open("chat")}
      />
    </span>
  );
}

function Said({ line }: { line: ChatLine }) {
  const reaction = reactionOf(line);
  return reaction ? <Drawing {...reaction} /> : <bdi>{line.text}</bdi>;
}

export function Chat({ table }: { table: TableContext }) {
  const { view, feed } = table;
  const draft = feed.chatDraft.value;
  const setDraft = (text: string) => {
    feed.chatDraft.value = text;
  };
  const seat = speakingSeat(view) ?? view.you.seats[0];
  const last = view.chat.at(-1)?.id;
  useLayoutEffect(() => feed.chatRead.update((old) => last ?? old), [last]);
  useNewLines(view, (text) => {
    sound("chat");
    announce(text);
  });

  const send = (text: string) =>
    sendWithRetry(`${feed.path}/chat`, { text: text.replace(/\s+/g, " "), seat });

  function submit(event: Event) {
    event.preventDefault();
    if (!draft.trim()) return;
    setDraft("");
    send(draft.trim()).catch((error) => {
      toastError(error);
      setDraft(feed.chatDraft.peek() || draft);
    });
  }

  return (
    <div class="chat">
      <Scroll label={t("seat.chat")}>
        {view.chat.length === 0 && <li class="soft">{t("seat.chat.empty")}</li>}
        {view.chat.map((line) => (
          <li key={line.id} class={isMine(view, line) ? "bubble mine" : "bubble"}>
            <b>
              <bdi>{line.name}</bdi>
            </b>{" "}
            {line.seat === null && <span class="badge">{t("seat.watching")}</span>}{" "}
            <Said line={line} />
          </li>
        ))}
      </Scroll>
      {view.you.host && (view.watchers > 0 || view.watchers_chat) && (
        <Switch
          label={t("seat.chat.watchers")}
          value={view.watchers_chat}
          onChange={(allowed) => table.ask({ action: "watchers_chat", allowed })}
        />
      )}
      {seat === undefined && !view.watchers_chat ? (
        <p class="soft small">{t("seat.chat.players_only")}</p>
      ) : seat === undefined && !myName.value ? (
        <NameForm
          label={t("seat.join.name")}
          action={t("seat.chat.join")}
          onSubmit={(name) => feed.introduce(name)}
        />
      ) : (
        <form onSubmit={submit}>
          <div class="row phrases">
            {PHRASES.map((name) => t(`seat.chat.phrase.${name}`)).map((phrase) => (
              <Button key={phrase} onClick={() => send(phrase)}>
                {phrase}
              </Button>
            ))}
          </div>
          <input
            aria-label={t("seat.chat.message")}
            placeholder={t("seat.chat.message")}
            value={draft}
            maxLength={LONGEST.chat}
            autocomplete="off"
            enterkeyhint="send"
            onInput={(event) => setDraft(event.currentTarget.value)}
          />
          <Button type="submit" kind="primary" icon="send" label={t("seat.chat.send")} />
        </form>
      )}
    </div>
  );
}
