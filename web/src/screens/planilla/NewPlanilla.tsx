/** Starting a planilla, printing a blank one, or going back to one of mine. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ApiError, getParlour, post } from "../../api/client";
import { LONGEST } from "../../api/limits";
import type { GameInfo, Rules } from "../../api/types";
import { Button } from "../../design/Button";
import { Form } from "../../design/Form";
import { Icon } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { toast } from "../../design/Toasts";
import { useLoad } from "../../design/useLoad";
import { me, refreshMe } from "../../device/me";
import { isObject, stored } from "../../device/stored";
import { Die } from "../../games/Die";
import { loadWords, t, written } from "../../words";
import { ago } from "../../words/time";
import { type Counting, CountsIn, useCounting } from "../club/counting";
import { soundRules } from "../lobby/houseRules";
import { RulesEditor } from "../lobby/RulesEditor";
import { type Box, PLANILLAS } from "./api";
import { begin } from "./feed";
import { Members } from "./Members";
import { Paper, usePrinting } from "./Paper";
import "./new.css";

const SHOWN_FACES = [3, 4, 5, 6, 1];

async function load() {
  const { games } = await getParlour();
  await refreshMe();
  const info = games.find((game) => game.offers.includes("planilla"));
  if (!info) throw new ApiError(404, { key: "page.error.no_page", params: {} });
  await loadWords(info.name);
  return { info };
}

export function NewPlanilla() {
  const { value, error, retry } = useLoad(load, []);
  const counting = useCounting();
  if (value && counting.value && !counting.error)
    return <Planner {...value} counting={counting.value} />;
  const failed = counting.error ? counting : { error, retry };
  return (
    <Page>
      {failed.error ? <Failure error={failed.error} retry={failed.retry} /> : <Waiting />}
    </Page>
  );
}

const unnamed = (seat: number) => t("core.player", { number: seat + 1 });

/** What has been changed on the form, until its planilla is started. The rules are for that club. */
const draft = stored(
  "planilla-draft",
  (found): { names?: string[]; rules?: unknown; club?: unknown } => {
    const { names, rules, club } = isObject(found) ? found : {};
    return {
      names: Array.isArray(names) && names.length > 0 ? names.map(String) : undefined,
      rules,
      club,
    };
  },
);

const myPlanillas = () => me.value?.planillas.toSorted((a, b) => b.updated - a.updated) ?? [];

function Planner(props: { info: GameInfo; counting: Counting }) {
  const { info, counting } = props;
  const { club } = counting;
  const [latest] = myPlanillas();
  const typed = draft.value;
  const names = typed.names ?? ((!club && latest?.names) || ["", ""]);
  const usual = club ? club.rules[info.name] : latest?.rules;
  const rules = soundRules(info, (typed.club === club?.id && typed.rules) || usual);
  const setNames = (names: string[]) => draft.update((old) => ({ ...old, names }));
  const setRules = (rules: Rules) => draft.update((old) => ({ ...old, rules, club: club?.id }));
  const [paper, print] = usePrinting<Box[] | null>(null);

  async function start() {
    // Enter leaves an empty line after the last name.
    const lastNamed = names.findLastIndex((name) => name.trim());
    const players = lastNamed < 0 ? names : names.slice(0, lastNamed + 1);
    const named = players.map((name, seat) => name.trim() || unnamed(seat));
    await begin(named, rules, club?.id);
    draft.update(() => ({}));
  }

  async function printBlank() {
    print((await post<{ boxes: Box[] }>(`${PLANILLAS}/blank`, { rules })).boxes);
  }

  return (
    <Page title={t("planilla.title")} class={paper ? "pad-new pad-page" : "pad-new"}>
      <div class="stack">
        <div class="pad-welcome">
          <div>
            {SHOWN_FACES.map((face) => (
              <Die key={face} face={face} />
            ))}
          </div>
          <p>{t("planilla.new.about")}</p>
        </div>
        <Form class="stack" onSubmit={start}>
          <CountsIn {...counting} />
          {club && <Members club={club} names={names} most={info.seats.max} onChange={setNames} />}
          <Names names={names} most={info.seats.max} onChange={setNames} />
          <RulesEditor info={info} rules={rules} onChange={setRules} />
          <Button kind="primary" class="large" type="submit">
            {t("planilla.new.start")}
          </Button>
          <Button kind="quiet" icon="print" onClick={printBlank}>
            {t("planilla.print.blank")}
          </Button>
        </Form>
        <MyPlanillas />
      </div>
      {paper && <Paper game={info.name} boxes={paper} />}
    </Page>
  );
}

interface NamesProps {
  names: string[];
  most: number;
  onChange: (names: string[]) => void;
}

function Names({ names, most, onChange }: NamesProps) {
  const list = useRef<HTMLOListElement>(null);
  const [focus, setFocus] = useState<{ seat: number } | null>(null);
  useLayoutEffect(() => {
    if (focus) list.current?.querySelectorAll("input")[focus.seat]?.focus();
  }, [focus]);

  /** Puts `others` in the place of one name, and goes to the last of them. */
  function replace(seat: number, ...others: string[]) {
    const next = [...names.slice(0, seat), ...others, ...names.slice(seat + 1)];
    if (next.length > most) return toast(t("planilla.new.too_many", { limit: most }), "alert");
    onChange(next);
    setFocus({ seat: Math.max(0, seat + others.length - 1) });
  }
  const add = () => replace(names.length, "");

  function onKeyDown(event: KeyboardEvent, seat: number) {
    if (event.key !== "Enter" || event.isComposing || !names[seat]?.trim()) return;
    event.preventDefault();
    if (seat + 1 < names.length) setFocus({ seat: seat + 1 });
    else add();
  }

  function onPaste(event: ClipboardEvent, seat: number) {
    const lines = (event.clipboardData?.getData("text") ?? "").split(/[\r\n\t]+/);
    const pasted = lines.map((line) => line.trim()).filter(Boolean);
    if (pasted.length < 2) return;
    event.preventDefault();
    replace(seat, ...pasted);
  }

  return (
    <section class="card stack" aria-labelledby="pad-players">
      <div>
        <h2 id="pad-players">{t("planilla.new.players")}</h2>
        <p class="soft small">{t("planilla.new.order")}</p>
      </div>
      <ol ref={list} class="bare-list pad-players">
        {names.map((name, seat) => (
          <li key={seat}>
            <input
              value={name}
              maxLength={LONGEST.name}
              placeholder={unnamed(seat)}
              aria-label={unnamed(seat)}
              autocomplete="off"
              autocapitalize="words"
              enterkeyhint="next"
              onInput={({ currentTarget: { value } }) =>
                onChange(names.map((old, each) => (each === seat ? value : old)))
              }
              onKeyDown={(event) => onKeyDown(event, seat)}
              onPaste={(event) => onPaste(event, seat)}
            />
            <Button
              kind="quiet"
              icon="close"
              label={t("planilla.new.remove", { player: name.trim() || unnamed(seat) })}
              disabled={names.length === 1}
              onClick={() => onChange(names.filter((_, each) => each !== seat))}
            />
          </li>
        ))}
      </ol>
      <Button icon="plus" onClick={add}>
        {t("planilla.new.add")}
      </Button>
    </section>
  );
}

function MyPlanillas() {
  if (myPlanillas().length === 0) return null;
  return (
    <section class="stack pad-mine" aria-labelledby="pad-mine">
      <h2 id="pad-mine">{t("planilla.mine.title")}</h2>
      <ul class="bare-list">
        {myPlanillas().map((mine) => (
          <li key={mine.id}>
            <a class="card" href={`/p/${mine.id}`}>
              <Icon name={mine.over ? "trophy" : "sheet"} />
              <span>
                <strong class="clipped">{written(mine.names)}</strong>
                <span class="soft small">
                  {t(mine.over ? "planilla.mine.over" : "planilla.mine.open")}
                  {` · ${ago(mine.updated)}`}
                </span>
              </span>
              <Icon name="next" />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
