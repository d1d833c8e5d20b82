/** One game: its result, and for an organiser what else can happen to it. */
import { useState } from "preact/hooks";
import { Button, LinkButton } from "../../design/Button";
import { Dialog } from "../../design/Dialog";
import { Fold } from "../../design/Fold";
import { Field, Segments, Select } from "../../design/fields";
import { t } from "../../words";
import { type Fixture, gamesIn, isOrganiser, playing, type Shown } from "./feed";
import { hasTable } from "./Rounds";
import { nameOf, verdict } from "./wording";

interface Props extends Shown {
  game: Fixture;
  onClose: () => void;
}

export function GameDialog(props: Props) {
  const { feed, view, game, onClose } = props;
  const known = game.scores ?? game.claim?.scores;
  const [typed, setTyped] = useState(() =>
    game.entrants.map((_, side) => `${known?.[side] ?? ""}`),
  );
  const figures = typed.some(Boolean) ? typed.map(Number) : null;
  const enter = (places: number[], scores = figures) =>
    feed.enter(game, places, scores).then(onClose);
  const isMatch = gamesIn(view, game) > 1;
  const Result = isMatch ? MatchResult : game.entrants.length === 2 ? WhoWon : Places;
  return (
    <Dialog title={t("tournament.mine.table", { number: game.number })} onClose={onClose}>
      <div class="stack">
        {game.claim && (
          <p class="notice">
            {t("tournament.claim.theirs", { name: nameOf(view, game.claim.entrant) })}{" "}
            <strong>{verdict(view, game, game.claim.places, game.claim.scores)}</strong>
          </p>
        )}
        {hasTable(game) && (
          <LinkButton icon="eye" href={`/t/${game.table}`}>
            {t("tournament.watch")}
          </LinkButton>
        )}
        {hasTable(game) && !game.places && <p class="soft small">{t("tournament.overrule")}</p>}
        {!isMatch && <Scores view={view} game={game} typed={typed} onChange={setTyped} />}
        <Result {...props} enter={enter} />
        {isOrganiser(view) && view.rounds.at(-1)?.games.includes(game) && <Mishaps {...props} />}
      </div>
    </Dialog>
  );
}

type ResultProps = Props & { enter: (places: number[], scores?: number[]) => Promise<void> };

const OUTCOMES = [
  [1, 2],
  [1, 1],
  [2, 1],
];

function WhoWon({ view, game, enter }: ResultProps) {
  const standing = game.places && game.decided_by !== "void";
  const order = ([a = 0, b = 0]: readonly number[]) => Math.sign(a - b);
  return (
    <div class="who-won">
      {OUTCOMES.map((places) => (
        <Button
          key={`${places}`}
          aria-pressed={Boolean(standing) && order(game.places ?? []) === order(places)}
          onClick={() => enter(places)}
        >
          {verdict(view, game, places)}
        </Button>
      ))}
    </div>
  );
}

/** Every way to win a best of three or five, each one tap. */
function MatchResult({ view, game, enter }: ResultProps) {
  const needed = (gamesIn(view, game) + 1) / 2;
  const lost = Array.from({ length: needed }, (_, games) => games);
  const outcomes = [
    ...lost.map((games) => ({ places: [1, 2], scores: [needed, games] })),
    ...lost.map((games) => ({ places: [2, 1], scores: [games, needed] })),
  ];
  return (
    <div class="who-won">
      {outcomes.map(({ places, scores }) => (
        <Button
          key={`${scores}`}
          aria-pressed={`${game.scores}` === `${scores}`}
          onClick={() => enter(places, scores)}
        >
          <span>
            {verdict(view, game, places)} <small>{`${needed}–${Math.min(...scores)}`}</small>
          </span>
        </Button>
      ))}
    </div>
  );
}

interface ScoresProps extends Pick<Props, "view" | "game"> {
  typed: string[];
  onChange: (typed: string[]) => void;
}

function Scores({ view, game, typed, onChange }: ScoresProps) {
  const summary = typed.some(Boolean)
    ? typed.map(Number).join(" – ")
    : t("tournament.scores.about");
  return (
    <Fold icon="sheet" title={t("tournament.scores")} summary={summary}>
      {game.entrants.map((entrant, side) => (
        <Field key={entrant} label={nameOf(view, entrant)}>
          <input
            inputMode="numeric"
            maxLength={6}
            value={typed[side]}
            onInput={({ currentTarget: { value } }) =>
              onChange(typed.map((old, n) => (n === side ? value.replace(/\D/g, "") : old)))
            }
          />
        </Field>
      ))}
      <p class="soft small">{t("tournament.scores.then")}</p>
    </Fold>
  );
}

function Places({ view, game, enter }: ResultProps) {
  const sides = playing(game).length < 2 ? game.entrants : playing(game);
  const known = game.places ?? game.claim?.places;
  const [places, setPlaces] = useState(() => [...(known ?? game.entrants.map(() => sides.length))]);
  return (
    <>
      <p class="soft small">{t("tournament.places.how")}</p>
      {game.entrants.map(
        (entrant, side) =>
          sides.includes(entrant) && (
            <Segments
              key={entrant}
              label={nameOf(view, entrant)}
              value={places[side]}
              options={sides.map((_, index) => [index + 1, `${index + 1}`])}
              onChange={(place = 1) =>
                setPlaces(places.map((old, n) => (n === side ? place : old)))
              }
            />
          ),
      )}
      <Button kind="primary" disabled={!places.includes(1)} onClick={() => enter(places)}>
        {t("tournament.places.save")}
      </Button>
    </>
  );
}

function Mishaps(props: Props) {
  const { feed, view, game, onClose } = props;
  const act = (action: Parameters<typeof feed.act>[0]) => () => feed.act(action).then(onClose);
  const other = game.on === "screens" ? "boards" : "screens";
  const canMiss = !game.places || game.decided_by === "walkover" ? playing(game) : [];
  return (
    <Fold icon="people" title={t("tournament.mishaps")} summary={t("tournament.mishaps.about")}>
      {canMiss.map((entrant) => (
        <Button
          key={entrant}
          onClick={act({ action: "no_show", game: game.id, entrants: [entrant] })}
        >
          {t("tournament.no_show", { name: nameOf(view, entrant) })}
        </Button>
      ))}
      {!game.places && (
        <Button onClick={act({ action: "move", game: game.id, on: other })}>
          {t(`tournament.move.${other}`)}
        </Button>
      )}
      {game.places || game.absent.length > 0 ? (
        <Button icon="undo" onClick={act({ action: "reopen", game: game.id })}>
          {t("tournament.reopen")}
        </Button>
      ) : (
        <Swap {...props} />
      )}
    </Fold>
  );
}

function Swap({ feed, view, game, onClose }: Props) {
  const [one, setOne] = useState(game.entrants[0] ?? 0);
  const [other, setOther] = useState(-1);
  const round = view.rounds.at(-1);
  const settled = new Set(round?.games.flatMap((each) => (each.places ? each.entrants : [])));
  const inRound = new Set([...(round?.byes ?? []), ...(round?.games ?? []).flatMap(playing)]);
  const free = view.entrants
    .flatMap(({ present }, entrant) => (present && entrant !== one ? [entrant] : []))
    .filter((entrant) => !settled.has(entrant) && (!round?.knockout || inRound.has(entrant)));
  const named = (entrant: number) => [entrant, nameOf(view, entrant)] as const;
  const swap = () =>
    feed.act({ action: "swap", round: view.rounds.length, entrants: [one, other] }).then(onClose);
  return (
    <>
      <Select
        label={t("tournament.swap.one")}
        value={one}
        options={game.entrants.map(named)}
        onChange={setOne}
      />
      <Select
        label={t("tournament.swap.other")}
        value={free.includes(other) ? other : -1}
        options={[[-1, "—"], ...free.map(named)]}
        onChange={setOther}
      />
      <Button icon="flip" disabled={!free.includes(other)} onClick={swap}>
        {t("tournament.swap")}
      </Button>
    </>
  );
}
