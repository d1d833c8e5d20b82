/** A tournament: what I must do now, then its rounds, standings and entrants. */
import { useState } from "preact/hooks";
import { Button, LinkButton } from "../../design/Button";
import { Segments } from "../../design/fields";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useFeed } from "../../design/useFeed";
import { loadWords, t } from "../../words";
import { Entrants } from "./Entrants";
import { isOrganiser, myGame, TournamentFeed } from "./feed";
import { GameDialog } from "./GameDialog";
import { Menu } from "./Menu";
import { MyGame, NextStep, Winners } from "./Now";
import { Paper, type Printed } from "./Paper";
import { Rounds } from "./Rounds";
import { CrossTable, Standings } from "./Standings";
import { useSummons } from "./summons";
import { about } from "./wording";
import "./tournament.css";

const TABS = ["rounds", "standings", "entrants"] as const;

async function load(id: string) {
  const feed = await TournamentFeed.open(id);
  await loadWords(feed.view.peek().game);
  return { feed };
}

export function TournamentPage({ id }: { id: string }) {
  const { value, error, retry } = useFeed(() => load(id), [id]);
  if (value && value.feed.connection.value !== "gone") return <Followed feed={value.feed} />;
  return (
    <Page>
      {value ? (
        <Empty icon="trash" title={t("tournament.not_found")}>
          <LinkButton href={`/club/${value.feed.view.value.club}`}>
            {value.feed.view.value.club_name}
          </LinkButton>
        </Empty>
      ) : error ? (
        <Failure error={error} retry={retry} />
      ) : (
        <Waiting />
      )}
    </Page>
  );
}

function Followed({ feed }: { feed: TournamentFeed }) {
  const view = feed.view.value;
  const shown = { feed, view };
  const [chosenTab, setTab] = useState<(typeof TABS)[number] | null>(null);
  const [earlier, setEarlier] = useState<number | null>(null);
  const [gameId, openGame] = useState<number | null>(null);
  const [menuOpen, setMenuOpen] = useState(false);
  const [printed, setPrinted] = useState<{ what: Printed } | null>(null);
  const mine = myGame(view);
  useSummons(mine && !mine.places && mine.table ? mine.table : null);
  const last = view.rounds.length - 1;
  const index = Math.min(earlier ?? last, last);
  const tab = chosenTab ?? (view.over ? "standings" : last < 0 ? "entrants" : "rounds");
  const game = view.rounds.flatMap((round) => round.games).find(({ id }) => id === gameId);
  async function pair() {
    await feed.pair();
    setTab(null);
    setEarlier(null);
  }
  const menu = (
    <Button
      kind="quiet"
      icon="more"
      label={t("tournament.menu")}
      onClick={() => setMenuOpen(true)}
    />
  );
  return (
    <Page title={view.name} back={`/club/${view.club}`} class="tournament" actions={menu}>
      <div class="stack">
        <p class="soft">
          <a href={`/club/${view.club}`}>{view.club_name}</a> · {about(view)}
        </p>
        {feed.connection.value === "offline" && <p class="notice bad">{t("tournament.offline")}</p>}
        {view.over ? <Winners view={view} /> : <MyGame {...shown} openGame={openGame} />}
        {isOrganiser(view) && !view.over && <NextStep {...shown} pair={pair} />}
        <div class="tournament-tabs">
          <Segments
            label={t("tournament.tabs")}
            value={tab}
            options={TABS.map((each) => [each, t(`tournament.tab.${each}`)])}
            onChange={setTab}
          />
        </div>
        {tab === "rounds" && (
          <Rounds
            {...shown}
            index={index}
            onTurn={(to) => setEarlier(to === last ? null : to)}
            openGame={openGame}
          />
        )}
        {tab === "standings" && <Standings view={view} />}
        {tab === "standings" && last >= 0 && <CrossTable view={view} />}
        {tab === "entrants" && <Entrants {...shown} />}
      </div>
      <Paper view={view} round={index} request={printed} />
      {game && <GameDialog key={game.id} {...shown} game={game} onClose={() => openGame(null)} />}
      {menuOpen && (
        <Menu
          {...shown}
          print={(what) => setPrinted({ what })}
          onClose={() => setMenuOpen(false)}
        />
      )}
    </Page>
  );
}
