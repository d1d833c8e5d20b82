/** At a tournament's table: the round's clock, the way back, and the call to the next table. */
import { LinkButton } from "../../design/Button";
import { useFeed } from "../../design/useFeed";
import { loadWords, t } from "../../words";
import { myGame, playing, TournamentFeed } from "./feed";
import { RoundClock } from "./Now";
import { useSummons } from "./summons";
import { namesOf, roundName } from "./wording";
import "./table-link.css";

/** Long enough to read how a drawn game ended, before it is played again. */
const READING_MS = 3000;

async function load(id: string) {
  const [feed] = await Promise.all([TournamentFeed.open(id), loadWords("tournament")]);
  return { feed };
}

interface Props {
  tournament: string;
  table: string;
  /** Whether the table's own game has ended. */
  over: boolean;
}

/** A watcher from outside the club sees nothing. */
export function TableLink(props: Props) {
  const feed = useFeed(() => load(props.tournament), [props.tournament]).value?.feed;
  return feed ? <Link {...props} feed={feed} /> : null;
}

function Link({ feed, table, over }: Props & { feed: TournamentFeed }) {
  const view = feed.view.value;
  const mine = myGame(view);
  const next = mine && !mine.places ? mine.table : null;
  useSummons(next, { wait: over && mine?.replays ? READING_MS : 0, replace: true });
  if (feed.connection.value === "gone") return null;
  const index = view.rounds.findIndex(({ games }) => games.some((game) => game.table === table));
  const counts = view.rounds[index]?.games.some((game) => game.table === table && !game.places);
  const phoneless = (mine && next === table ? playing(mine) : []).filter(
    (entrant) => !view.entrants[entrant]?.has_device,
  );
  return (
    <div class="tournament-link">
      <a class="clipped" href={`/tournament/${view.id}`}>
        {index >= 0 && `${roundName(view, index)} · `}
        {view.name}
      </a>
      {counts && <RoundClock feed={feed} view={view} />}
      {!counts && !over && <span class="badge bad">{t("tournament.table_closed")}</span>}
      {over && (!mine || mine.places) && (
        <LinkButton kind="primary" icon="trophy" href={`/tournament/${view.id}`}>
          {t("tournament.back")}
        </LinkButton>
      )}
      {mine && !mine.places && next !== table && (
        <LinkButton kind="primary" href={next ? `/t/${next}` : `/tournament/${view.id}`}>
          {t("tournament.mine.go")}
        </LinkButton>
      )}
      {phoneless.length > 0 && (
        <p class="soft">{t("tournament.rival_phoneless", { names: namesOf(view, phoneless) })}</p>
      )}
    </div>
  );
}
