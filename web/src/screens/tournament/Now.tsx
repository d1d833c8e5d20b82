/** The top of a tournament's page: what a player or an organiser must do now, or who has won. */
import { useEffect, useState } from "preact/hooks";
import { Button, LinkButton } from "../../design/Button";
import { Confirm } from "../../design/Dialog";
import { Icon } from "../../design/Icon";
import { t } from "../../words";
import {
  type Fixture,
  type Listed,
  myGame,
  openGames,
  playing,
  type Settling,
  type Shown,
  type Tournament,
} from "./feed";
import { membersOf, namesOf, notesOn, verdict } from "./wording";

export function Winners({ view }: { view: Listed }) {
  const first = view.standings.filter((row) => row.place === 1).map((row) => row.entrant);
  return (
    <section class="card tournament-winners">
      <Icon name="trophy" />
      <p class="soft">{t("tournament.first_place")}</p>
      <h2>{namesOf(view, first)}</h2>
      {first.map((each) => view.entrants[each]?.name && <p key={each}>{membersOf(view, each)}</p>)}
    </section>
  );
}

export function MyGame({ openGame, ...shown }: Shown & { openGame: (id: number) => void }) {
  const { view } = shown;
  const { entrant } = view.you;
  if (entrant === null) return null;
  const game = myGame(view);
  if (!game || game.places) return <p class="notice">{idle(view, entrant, game)}</p>;
  const rivals = playing(game).filter((each) => each !== entrant);
  return (
    <section class="card stack my-game">
      <div>
        <h2>{t("tournament.mine.table", { number: game.number })}</h2>
        <p>{t("tournament.mine.against", { rivals: namesOf(view, rivals) })}</p>
        <p class="soft small">
          {[
            ...notesOn(view, game),
            t("tournament.mine.starts", { name: namesOf(view, playing(game).slice(0, 1)) }),
          ].join(" · ")}
        </p>
      </div>
      {game.table ? (
        <LinkButton kind="primary" class="large" icon="play" href={`/t/${game.table}`}>
          {t("tournament.mine.go")}
        </LinkButton>
      ) : (
        <MyResult {...shown} game={game} onOther={() => openGame(game.id)} />
      )}
    </section>
  );
}

function idle(view: Tournament, entrant: number, game?: Fixture): string {
  const round = view.rounds.at(-1);
  if (!view.entrants[entrant]?.present) return t("tournament.mine.left");
  if (!round) return t("tournament.mine.not_begun");
  if (game?.places)
    return `${verdict(view, game, game.places, game.scores)}. ${t("tournament.mine.wait")}`;
  return t(round.byes.includes(entrant) ? "tournament.mine.bye" : "tournament.mine.no_game");
}

function MyResult({ feed, view, game, onOther }: Shown & { game: Fixture; onOther: () => void }) {
  const { claim } = game;
  if (!claim) {
    return (
      <Button kind="primary" icon="edit" onClick={onOther}>
        {t("tournament.claim.give")}
      </Button>
    );
  }
  const mine = claim.entrant === view.you.entrant;
  const name = namesOf(view, [claim.entrant]);
  // A new key for each claim, so that a tap on its way to the last one confirms nothing.
  return (
    <div key={`${claim.entrant} ${claim.places} ${claim.scores}`} class="stack">
      <p class="notice" role="status">
        {mine ? t("tournament.claim.waiting") : t("tournament.claim.theirs", { name })}
        <br />
        <strong>{verdict(view, game, claim.places, claim.scores)}</strong>
      </p>
      <div class="row">
        {!mine && (
          <Button
            kind="primary"
            icon="check"
            onClick={() => feed.enter(game, claim.places, claim.scores)}
          >
            {t("tournament.claim.confirm")}
          </Button>
        )}
        <Button onClick={onOther}>
          {t(mine ? "tournament.claim.change" : "tournament.claim.dispute")}
        </Button>
      </div>
    </div>
  );
}

type Pair = (ties?: Settling) => Promise<void>;

function Ties({ view, pair }: { view: Tournament; pair: Pair }) {
  return (
    <section class="card stack my-game">
      <h2>{t("tournament.ties")}</h2>
      {view.ties.map(({ entrants, places }) => (
        <div key={`${entrants}`}>
          <strong>{t("tournament.ties.for", { count: places })}</strong>
          <ul class="small tied">
            {entrants.map((entrant) => (
              <li key={entrant}>{namesOf(view, [entrant])}</li>
            ))}
          </ul>
        </div>
      ))}
      <div class="row">
        <Button kind="primary" icon="play" onClick={() => pair("play_off")}>
          {t("tournament.ties.play_off")}
        </Button>
        <Button icon="die" onClick={() => pair("lots")}>
          {t("tournament.ties.lots")}
        </Button>
      </div>
    </section>
  );
}

export function NextStep({ feed, view, pair }: Shown & { pair: Pair }) {
  const [ending, setEnding] = useState<number | null>(null);
  const round = view.rounds.length;
  const count = openGames(view.rounds.at(-1)).length;
  const late = (useSecondsLeft({ feed, view }) ?? 1) <= 0;
  if (view.ties.length > 0) return <Ties view={view} pair={pair} />;
  if (round === 0 && view.entrants.length < 2) return null;
  if (count === 0) {
    const phoneless = view.entrants.filter((each) => each.present && !each.has_device).length;
    return (
      <>
        <Button kind="primary" class="large" icon="people" onClick={() => pair()}>
          {t("tournament.pair", { number: round + 1 })}
        </Button>
        {view.sign_ups.length > 0 && round === 0 && (
          <p class="notice small">{t("tournament.pair.sign_ups")}</p>
        )}
        {view.on === "screens" && phoneless > 0 && (
          <p class="notice small">{t("tournament.pair.phoneless", { count: phoneless })}</p>
        )}
      </>
    );
  }
  const knockout = view.rounds.at(-1)?.knockout || view.rounds.at(-1)?.play_off;
  return (
    <div class="next-step">
      <p class="soft">{t("tournament.games_open", { count })}</p>
      <Button kind={late ? "primary" : "plain"} icon="flag" onClick={() => setEnding(round)}>
        {t("tournament.end_round")}
      </Button>
      {ending === round && (
        <Confirm
          title={t("tournament.end_round")}
          text={`${t("tournament.end_round.ties", { count })} ${knockout ? t("tournament.end_round.again") : ""}`}
          action={t("tournament.end_round")}
          onConfirm={() => feed.act({ action: "end_round", round })}
          onClose={() => setEnding(null)}
        />
      )}
    </div>
  );
}

/** Null if the round has no time limit, or no game is open. */
function useSecondsLeft({ feed, view }: Shown): number | null {
  const round = view.rounds.at(-1);
  const ends = openGames(round).length > 0 ? (round?.ends_at ?? null) : null;
  const [, tick] = useState(0);
  useEffect(() => {
    if (ends === null) return;
    const timer = setInterval(() => tick((count) => count + 1), 1000);
    return () => clearInterval(timer);
  }, [ends]);
  return ends === null ? null : Math.ceil(ends - feed.now);
}

export function RoundClock(shown: Shown) {
  const left = useSecondsLeft(shown);
  if (left === null) return null;
  if (left <= 0) return <span class="badge bad round-clock">{t("tournament.time_up")}</span>;
  return (
    <span class="badge round-clock" role="timer" aria-label={t("tournament.time_left")}>
      <Icon name="clock" />
      {Math.floor(left / 60)}:{`${left % 60}`.padStart(2, "0")}
    </span>
  );
}
