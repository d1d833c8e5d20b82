/** The oldest request that I can answer, over whatever screen is open. */
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../../design/Button";
import { toast } from "../../design/Toasts";
import { announce } from "../../device/announce";
import { inbox, ownersInbox, type Request, reply } from "../../device/inbox";
import { path } from "../../device/router";
import { sound } from "../../device/sound";
import { t } from "../../words";
import { ChoosePerson } from "../parlour/ChoosePerson";
import "./inbox.css";

/** A tap this soon after the question appears was aimed at whatever was under it. */
const READING_MS = 600;

/** Those put off with "Later". They come back when the page is next opened. */
const putOff = signal<string[]>([]);

/** A table and a club show their own. */
const isOnScreen = ({ subject }: Request) =>
  [`/t/${subject}`, `/club/${subject}`].includes(path.value);

export function Banner() {
  const mine = inbox.value?.to_answer ?? [];
  const myOwn = [...mine, ...(inbox.value?.asking ?? [])];
  const owners = ownersInbox.value?.to_answer.filter(({ id }) => !myOwn.some((r) => r.id === id));
  const waiting = [...mine.filter((request) => !isOnScreen(request)), ...(owners ?? [])].filter(
    ({ id }) => !putOff.value.includes(id),
  );
  const [first] = waiting;
  if (!first) return null;
  const asOwner = !mine.includes(first);
  return <Question key={first.id} request={first} asOwner={asOwner} waiting={waiting} />;
}

function Question(props: { request: Request; asOwner: boolean; waiting: Request[] }) {
  const { request, asOwner, waiting } = props;
  const [isRead, setRead] = useState(false);
  const [choosing, setChoosing] = useState(false);
  const text = questionOf(request, asOwner);
  useEffect(() => {
    sound("chat");
    const timer = setTimeout(() => setRead(true), READING_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => announce(text), [text]);

  const isProfile = request.kind === "profile";
  const needsChoice = isProfile && asOwner;
  async function letIn(person?: string) {
    await reply(request.id, "let_in", asOwner, person);
    toast(t("people.request.done"));
  }
  function later() {
    putOff.value = [...putOff.value, ...waiting.map(({ id }) => id)];
  }
  return (
    <section class="card stack request-banner" aria-label={t("people.request")}>
      <p>
        <strong>{text}</strong> {t("people.request.number", { number: request.id })}
      </p>
      {isProfile && request.asker && (
        <p class="soft small">{t("people.request.brings", { name: request.asker })}</p>
      )}
      <fieldset class="row" disabled={!isRead}>
        <Button kind="primary" onClick={() => (needsChoice ? setChoosing(true) : letIn())}>
          {t(isProfile && !asOwner ? "people.request.is_me" : "people.request.let_in")}
        </Button>
        <Button onClick={() => reply(request.id, "turn_away", asOwner)}>
          {t("people.request.no")}
        </Button>
        <Button kind="quiet" onClick={later}>
          {t("people.request.later")}
        </Button>
      </fieldset>
      {waiting.length > 1 && (
        <p class="soft small">{t("people.request.more", { count: waiting.length - 1 })}</p>
      )}
      {choosing && (
        <ChoosePerson
          title={t("people.request.who")}
          about={t("people.request.who.about")}
          search={request.wanted}
          action={t("people.request.let_in")}
          onChoose={({ id }) => letIn(id)}
          onClose={() => setChoosing(false)}
        />
      )}
    </section>
  );
}

function questionOf({ kind, wanted: name, about }: Request, asOwner: boolean): string {
  if (kind === "seat") return t("people.request.seat", { name, game: t(`${about}.name`) });
  if (kind === "member") return t("people.request.member", { name, club: about ?? "" });
  return t(asOwner ? "people.request.profile" : "people.request.my_profile", { name });
}
