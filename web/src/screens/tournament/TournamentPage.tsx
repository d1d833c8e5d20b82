/** A tournament: what I must do now, then its rounds, standings and entrants. */
import { useState } from "preact/hooks";
import { Button, LinkButton } from "../../design/Button";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useFeed } from "../../design/useFeed";
import { loadWords, t } from "../../words";
import { ScrollingBracket } from "./Bracket";
import { CrossTable } from "./CrossTable";
import { Entrants } from "./Entrants";
import {
  isOrganiser,
  type ListedFixture,
  myGame,
  type Settling,
  type Tournament,
  TournamentFeed,
} from "./feed";
import { GameDialog } from "./GameDialog";
import { Menu } from "./Menu";
import { MyGame, NextStep, RoundClock, Winners } from "./Now";
import { Paper, type Printed } from "./Paper";
import { Rounds } from "./Rounds";
import { Standings } from "./Standings";
import { useSummons } from "./summons";
import { Tabs, useTabs } from "./Tabs";
import { about } from "./wording";
import "./tournament.css";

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
  const tabs = useTabs(view, ["entrants"]);
  const [gameId, openGame] = useState<number | null>(null);
  const [menuOpen, setMenuOpen] = useState(false);
  const [printed, setPrinted] = useState<{ what: Printed; count: number } | null>(null);
  const print = (what: Printed) => setPrinted({ what, count: (printed?.count ?? 0) + 1 });
  const mine = myGame(view);
  useSummons(mine && !mine.places && mine.table ? mine.table : null);
  const { tab, round: index } = tabs;
  const game = view.rounds.flatMap((round) => round.games).find(({ id }) => id === gameId);
  function pair(ties?: Settling) {
    // Not once it is answered: by then the round may be on show, and another tab chosen.
    tabs.follow();
    return feed.pair(ties);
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
        <Tabs {...tabs} />
        {tab === "rounds" && (
          <Rounds
            view={view}
            index={index}
            onTurn={tabs.turnTo}
            clock={<RoundClock {...shown} />}
            openGame={isOrganiser(view) ? openGame : undefined}
            remarks={(game) => remarksOn(view, game)}
          />
        )}
        {tab === "bracket" && <ScrollingBracket view={view} />}
        {tab === "standings" && <Standings view={view} />}
        {tab === "standings" && index >= 0 && <CrossTable view={view} />}
        {tab === "entrants" && <Entrants {...shown} print={print} />}
      </div>
      <Paper view={view} round={index} request={printed} />
      {game && <GameDialog key={game.id} {...shown} game={game} onClose={() => openGame(null)} />}
      {menuOpen && <Menu {...shown} print={print} onClose={() => setMenuOpen(false)} />}
    </Page>
  );
}

/** What a member needs to know of a game that is still open. */
function remarksOn(view: Tournament, game: ListedFixture): string[] {
  const isPhoneless = game.entrants.some((entrant) => !view.entrants[entrant]?.has_device);
  const remarks = [
    Boolean(game.claim) && t("tournament.note.claim"),
    game.on !== view.on && t(`tournament.on.${game.on}`),
    game.on === "screens" && isPhoneless && t("tournament.note.no_device"),
  ];
  return game.places ? [] : remarks.filter((remark) => remark !== false);
}
