/** One round's games, with arrows to the others. */
import type { ComponentChildren } from "preact";
import { Button } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { Empty } from "../../design/States";
import { t } from "../../words";
import type { Listed, ListedFixture } from "./feed";
import { figureOf, nameOf, namesOf, notesOn, roundName } from "./wording";

interface Props {
  view: Listed;
  index: number;
  onTurn: (index: number) => void;
  /** The current round's. */
  clock?: ComponentChildren;
  /** For an organiser. */
  openGame?: (id: number) => void;
  /** More to say of each game. */
  remarks?: (game: ListedFixture) => string[];
}

export function Rounds({ view, index, onTurn, clock, openGame, remarks }: Props) {
  const round = view.rounds[index];
  const last = view.rounds.length - 1;
  if (!round) return <Empty icon="people" title={t("tournament.no_rounds")} />;
  const placed = new Set([...round.byes, ...round.games.flatMap((game) => game.entrants)]);
  const isForAll = !round.knockout && !round.play_off;
  const waiting = view.entrants.flatMap(({ present }, entrant) =>
    present && isForAll && !placed.has(entrant) ? [entrant] : [],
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
        {index === last && clock}
        {arrow("next", index + 1)}
      </div>
      <ul class="bare-list pairings">
        {round.games.map((game) => (
          <li key={game.id}>
            <Pairing
              view={view}
              game={game}
              remarks={remarks?.(game)}
              onOpen={openGame && (() => openGame(game.id))}
            />
          </li>
        ))}
      </ul>
      {round.lots.map((drawn) => (
        <p key={`${drawn}`} class="notice small">
          {t("tournament.lots.drawn", {
            through: namesOf(
              view,
              drawn.filter((each) => placed.has(each)),
            ),
            out: namesOf(
              view,
              drawn.filter((each) => !placed.has(each)),
            ),
          })}
        </p>
      ))}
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

interface PairingProps {
  view: Listed;
  game: ListedFixture;
  remarks?: string[];
  onOpen?: () => void;
}

export function Pairing({ view, game, remarks = [], onOpen }: PairingProps) {
  const mine = game.entrants.includes(view.you?.entrant ?? -1);
  const look = `card pairing ${mine ? "mine" : ""}`;
  const most = Math.max(...(game.points ?? []));
  const note = [...notesOn(view, game), ...remarks].join(" · ");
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
            <b>{figureOf(view, game, side)}</b>{" "}
          </span>
        ))}
        {note && <small class="soft">{note}</small>}
      </span>
    </>
  );
  if (onOpen) {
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
export function hasTable(game: ListedFixture): boolean {
  return Boolean(game.table) && (!game.places || game.decided_by === "table");
}
