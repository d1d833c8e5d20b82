/** A tournament for anyone who has its link: find my table, the standings and the bracket. */
import { useState } from "preact/hooks";
import { get } from "../../api/client";
import { LONGEST } from "../../api/limits";
import { Field } from "../../design/fields";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { useRefresh } from "../../design/useRefresh";
import { stored } from "../../device/stored";
import { loadWords, t } from "../../words";
import { isShutOut } from "../club/feed";
import { finds } from "../club/names";
import { ScrollingBracket } from "./Bracket";
import { type Listed, latestGames } from "./feed";
import { Winners } from "./Now";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { Tabs, useTabs } from "./Tabs";
import { about, groupName, membersOf, nameOf, namesOf, roundName, verdict } from "./wording";
import "./tournament.css";

const READ_AGAIN_MS = 10_000;
const MOST_FOUND = 5;

/** Kept, so that scanning the poster again shows the next table at once. */
const sought = stored("public-search", (found) => (typeof found === "string" ? found : ""));

async function load(code: string) {
  const view = await get<Listed>(`/api/public/${code}`);
  await loadWords(view.game);
  return view;
}

export function PublicPage({ code }: { code: string }) {
  const { value, error, retry } = useLoad(() => load(code), [code]);
  useRefresh(retry, READ_AGAIN_MS);
  if (!value || isShutOut(error)) {
    return <Page>{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>;
  }
  return <Shown view={value} isStale={error !== undefined} />;
}

function Shown({ view, isStale }: { view: Listed; isStale: boolean }) {
  const tabs = useTabs(view, []);
  return (
    <Page title={view.name} class="tournament">
      <div class="stack">
        <p class="soft">
          {view.club_name} · {about(view)}
        </p>
        {isStale && <p class="notice bad">{t("tournament.offline")}</p>}
        {view.over ? <Winners view={view} /> : <Finder view={view} />}
        <Tabs {...tabs} />
        {tabs.tab === "rounds" && <Rounds view={view} index={tabs.round} onTurn={tabs.turnTo} />}
        {tabs.tab === "bracket" && <ScrollingBracket view={view} />}
        {tabs.tab === "standings" && <Standings view={view} />}
      </div>
    </Page>
  );
}

function Finder({ view }: { view: Listed }) {
  const [typed, setTyped] = useState(sought.value);
  const isAsking = typed.trim() !== "";
  const found = [...view.entrants.keys()].filter(
    (entrant) => isAsking && finds(typed, `${nameOf(view, entrant)} ${membersOf(view, entrant)}`),
  );
  return (
    <section class="card stack my-game">
      <Field label={t("tournament.find")}>
        <input
          type="search"
          value={typed}
          placeholder={t("tournament.find.hint")}
          maxLength={LONGEST.title}
          onInput={({ currentTarget: { value } }) => {
            setTyped(value);
            sought.update(() => value);
          }}
        />
      </Field>
      <div class="stack" role="status">
        {found.slice(0, MOST_FOUND).map((entrant) => (
          <Found key={entrant} view={view} entrant={entrant} />
        ))}
        {isAsking && found.length === 0 && <p class="soft">{t("club.search.nobody")}</p>}
      </div>
    </section>
  );
}

function Found({ view, entrant }: { view: Listed; entrant: number }) {
  const round = view.rounds.at(-1);
  const game = latestGames(round?.games ?? []).find(({ entrants }) => entrants.includes(entrant));
  const group = view.entrants[entrant]?.group;
  const where = [
    nameOf(view, entrant),
    group && !round?.knockout && groupName(view, group),
    round && roundName(view, view.rounds.length - 1),
  ];
  const rivals = namesOf(view, game?.entrants.filter((each) => each !== entrant) ?? []);
  const idle = round?.byes.includes(entrant) ? "tournament.mine.bye" : "tournament.mine.no_game";
  return (
    <div class="found">
      <p class="soft">{where.filter(Boolean).join(" · ")}</p>
      {!game ? (
        <p>{t(round ? idle : "tournament.no_rounds")}</p>
      ) : game.places ? (
        <p>{verdict(view, game, game.places, game.scores)}</p>
      ) : (
        <>
          <h2>{t("tournament.mine.table", { number: game.number })}</h2>
          <p>{t("tournament.mine.against", { rivals })}</p>
        </>
      )}
    </div>
  );
}
