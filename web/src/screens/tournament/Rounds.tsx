/** One round's games, with arrows to the others. */
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Empty } from "../../design/States";
import { t } from "../../words";
import { type Game, isOrganiser, type Shown, type Tournament } from "./feed";
import { RoundClock } from "./Now";
import { nameOf, namesOf, pointsInWords, roundName } from "./wording";

interface Props extends Shown {
  index: number;
  onTurn: (index: number) => void;
  openGame: (id: number) => void;
}

export function Rounds({ feed, view, index, onTurn, openGame }: Props) {
  const round = view.rounds[index];
  const last = view.rounds.length - 1;
  if (!round) return <Empty icon="people" title={t("tournament.no_rounds")} />;
  const placed = new Set([...round.byes, ...round.games.flatMap((game) => game.entrants)]);
  const waiting = view.entrants.flatMap(({ present }, entrant) =>
    present && !round.knockout && !placed.has(entrant) ? [entrant] : [],
  );
  const arrow = (icon: "previous" | "next", to: number) => (
    <Button
      kind="quiet"
      icon={icon}
      label={t(`tournament.round.${icon}`)}
      disabled={to < 0 || to > last}
      data-repeats
      onClick={() => onTurn(to)}
    />
  );
  return (
    <section class="stack">
      <div class="round-head">
        {arrow("previous", index - 1)}
        <h2>{roundName(view, index)}</h2>
        {index === last && <RoundClock feed={feed} view={view} />}
        {arrow("next", index + 1)}
      </div>
      <ul class="bare-list pairings">
        {round.games.map((game) => (
          <li key={game.id}>
            <Pairing view={view} game={game} onOpen={() => openGame(game.id)} />
          </li>
        ))}
      </ul>
      {round.byes.length > 0 && (
        <p class="soft">
          {t("tournament.byes", { count: round.byes.length, names: namesOf(view, round.byes) })}
        </p>
      )}
      {index === last && view.rounds_left > 0 && waiting.length > 0 && (
        <p class="soft">{t("tournament.waiting", { names: namesOf(view, waiting) })}</p>
      )}
    </section>
  );
}

function Pairing({ view, game, onOpen }: { view: Tournament; game: Game; onOpen: () => void }) {
  const mine = view.you.entrant !== null && game.entrants.includes(view.you.entrant);
  const look = `card pairing ${mine ? "mine" : ""}`;
  const most = Math.max(...(game.points ?? []));
  const note = noteOn(view, game);
  const inside = (
    <>
      <span class="pairing-number">
        <span class="visually-hidden">{t("export.column.table")} </span>
        {game.number}
      </span>
      <span class="pairing-sides">
        {game.entrants.map((entrant, side) => (
          <span key={entrant} class={game.points?.[side] === most ? "ahead" : undefined}>
            <span class={game.absent.includes(entrant) ? "absent" : undefined}>
              {nameOf(view, entrant)}
            </span>{" "}
            <b>{game.points && pointsInWords(game.points[side] ?? 0)}</b>{" "}
          </span>
        ))}
        {note && <small class="soft">{note}</small>}
      </span>
    </>
  );
  if (isOrganiser(view)) {
    return (
      <button type="button" class={look} onClick={onOpen}>
        {inside}
        <Icon name="edit" />
      </button>
    );
  }
  if (!hasTable(game)) return <div class={look}>{inside}</div>;
  return (
    <a class={look} href={`/t/${game.table}`}>
      {inside}
      <Icon name="eye" />
    </a>
  );
}

/** A table at which nothing was played goes when its game is decided in another way. */
export function hasTable(game: Game): boolean {
  return game.table !== null && (!game.places || game.decided_by === "table");
}

function noteOn(view: Tournament, game: Game): string {
  const notes = [
    game.replays !== null && t("tournament.note.replay"),
    game.decided_by === "walkover" && t("tournament.note.walkover"),
    game.decided_by === "time" && t("tournament.note.time"),
    game.claim && t("tournament.note.claim"),
    !game.places && game.on !== view.on && t(`tournament.on.${game.on}`),
    !game.places &&
      game.on === "screens" &&
      game.entrants.some((entrant) => !view.entrants[entrant]?.has_device) &&
      t("tournament.note.no_device"),
  ];
  return notes.filter(Boolean).join(" · ");
}
