/** The club's results, the newest first, each with its trace. */
import { useState } from "preact/hooks";
import { get, sendWithRetry } from "../../api/client";
import type { Schema } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Icon } from "../../design/Icon";
import { Empty, Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { language, t } from "../../words";
import { day, type Filtered } from "./Figures";
import type { ClubFeed, Result } from "./feed";
import { queryOf } from "./period";
import { NewResult, NoteField, ResultForm } from "./ResultForm";
import { chosenOrder, usualOrder } from "./ranking";
import { sideInWords } from "./resultDraft";

type Facts = Schema<"ResultFacts">;

/** The first pages of the list, all read anew, since a correction may be on any of them. */
async function readPages(address: string, pages: number) {
  let list = await get<Schema<"ResultList">>(address);
  for (let page = 1; page < pages && list.next !== null; page++) {
    const { results, next } = await get<typeof list>(`${address}&before=${list.next}`);
    list = { results: [...list.results, ...results], next };
  }
  return list;
}

export function Results({ feed, filter }: Filtered) {
  const club = feed.view.value;
  const query = queryOf(filter, club.seasons);
  const [pages, setPages] = useState(1);
  const [opened, setOpened] = useState<string | null>(null);
  const { value, error, retry } = useLoad(
    () => readPages(`${feed.path}/results?limit=20&${query}`, pages),
    [query, pages, club.results_version],
  );
  const result = value?.results.find(({ id }) => id === opened);
  const file = (route: string, text: string, order?: string) => (
    <LinkButton
      icon="download"
      href={`${feed.path}/${route}?${query}${order ? `&order=${order}&language=${language()}` : ""}`}
      download=""
    >
      {text}
    </LinkButton>
  );
  const hasPdn = feed.games.some(
    ({ name, offers }) =>
      offers.includes("pdn") && value?.results.some((r) => r.game === name && r.played_at),
  );
  return (
    <>
      {feed.isOrganiser && <NewResult feed={feed} game={filter.game} kind="primary" />}
      {error ? <Failure error={error} retry={retry} /> : !value && <Waiting />}
      {value?.results.length === 0 && (
        <Empty icon="list" title={t("club.no_results")} text={t("club.no_results.about")} />
      )}
      {value && value.results.length > 0 && (
        <>
          <ul class="card bare-list club-rows">
            {value.results.map((each) => (
              <li key={each.id}>
                <button type="button" onClick={() => setOpened(each.id)}>
                  <Summary facts={each} edited={each.trace.length > 0} />
                  <Icon name="next" />
                </button>
              </li>
            ))}
          </ul>
          {value.next !== null && (
            <Button onClick={() => setPages(pages + 1)}>{t("club.results.older")}</Button>
          )}
          <div class="club-tools">
            {file(
              "standings/csv",
              t("club.download.standings"),
              chosenOrder.value ?? usualOrder(filter.period),
            )}
            {file("results/csv", t("club.download.results"), "latest")}
            {hasPdn && file("pdn", t("club.download.pdn"))}
          </div>
        </>
      )}
      {result && <ResultDialog feed={feed} result={result} onClose={() => setOpened(null)} />}
    </>
  );
}

function Summary({ facts, edited }: { facts: Facts; edited?: boolean }) {
  const { game, at, sides, places, scores } = facts;
  const isTie = places.length > 1 && new Set(places).size === 1;
  const order = [...sides.keys()].sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  return (
    <span class={facts.void ? "words club-result void" : "words club-result"}>
      <span class="row soft small">
        {t(`${game}.name`)} · {day(at)}
        {isTie && <span class="badge">{t("club.result.tie")}</span>}
        {facts.void && <span class="badge bad">{t("club.result.void")}</span>}
        {edited && !facts.void && <span class="badge">{t("club.result.corrected")}</span>}
      </span>
      {order.map((side) => (
        <span key={side} class={places[side] === 1 && !isTie ? "side first" : "side"}>
          <span class="soft">{places[side]}</span>
          <span>{sideInWords(sides[side] ?? [])}</span>
          <span>{scores?.[side]}</span>
        </span>
      ))}
    </span>
  );
}

interface Props {
  feed: ClubFeed;
  result: Result;
  onClose: () => void;
}

function ResultDialog({ feed, result, onClose }: Props) {
  const [editing, setEditing] = useState<"correct" | "void" | null>(null);
  const { source, played_at, tournament, unrated, trace } = result;
  const back = () => setEditing(null);
  const footer = feed.isOrganiser && (
    <>
      <Button onClick={() => setEditing("void")}>
        {t(result.void ? "club.result.restore" : "club.result.make_void")}
      </Button>
      {!tournament && !result.void && (
        <Button icon="edit" onClick={() => setEditing("correct")}>
          {t("club.result.correct")}
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={t("club.result", { number: result.number })} onClose={onClose} footer={footer}>
      <div class="stack">
        <Summary facts={result} />
        <p class="soft small">
          {t(`club.result.source.${source}`)} {unrated && t(`club.result.unrated.${unrated}`)}
        </p>
        {played_at && (
          <LinkButton icon="eye" href={`/${source === "planilla" ? "p" : "t"}/${played_at}`}>
            {t("club.result.see")}
          </LinkButton>
        )}
        {tournament && (
          <LinkButton icon="trophy" href={`/tournament/${tournament}`}>
            {t(feed.isOrganiser ? "club.result.correct_there" : "club.result.tournament")}
          </LinkButton>
        )}
        {trace.length > 0 && <h3>{t("club.result.trace")}</h3>}
        {trace.toReversed().map((edit) => (
          <div key={edit.at} class="club-edit">
            <p class="small">
              <strong>{edit.by ?? t("club.result.trace.automatic")}</strong> · {day(edit.at)}
              {edit.note && ` · ${edit.note}`}
            </p>
            <p class="soft small">{t("club.result.trace.before")}</p>
            <Summary facts={edit.before} />
          </div>
        ))}
      </div>
      {editing === "correct" && <ResultForm feed={feed} result={result} onClose={back} />}
      {editing === "void" && <Voiding feed={feed} result={result} onClose={back} />}
    </Dialog>
  );
}

function Voiding({ feed, result, onClose }: Props) {
  const [note, setNote] = useState("");
  // Another organiser may get there first, and this must not then undo what they did.
  const [voids] = useState(!result.void);
  const action = t(voids ? "club.result.make_void" : "club.result.restore");
  const send = () =>
    sendWithRetry(`${feed.path}/results/${result.id}`, { void: voids, note }, "PATCH").then(
      onClose,
    );
  const footer = (
    <>
      <Button onClick={onClose}>{t("page.cancel")}</Button>
      <Button kind={voids ? "danger" : "primary"} onClick={send}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog title={action} onClose={onClose} footer={footer}>
      <div class="stack">
        <p>{t(voids ? "club.result.make_void.about" : "club.result.restore.about")}</p>
        <NoteField note={note} onChange={setNote} />
      </div>
    </Dialog>
  );
}
