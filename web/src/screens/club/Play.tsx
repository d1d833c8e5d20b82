/** What is going on in the club, the most pressing first, and the ways to start something. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { IS_POCKET } from "../../api/edition";
import type { Schema } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Icon } from "../../design/Icon";
import { me } from "../../device/me";
import { artOf } from "../../games";
import { t, written } from "../../words";
import type { Club, ClubFeed, ClubTable } from "./feed";
import { Growing } from "./Growing";
import { byName } from "./names";
import { NewResult } from "./ResultForm";
import { ScreensDialog } from "./ScreensDialog";
import { addressOf, myTables, openSeats, playersAt } from "./tables";

const FEW = 4;

export function Play({ feed }: { feed: ClubFeed }) {
  const club = feed.view.value;
  const [choosingScreen, setChoosingScreen] = useState(false);
  const seated = myTables(club);
  const mine = club.tables.filter((table) => seated.includes(table) || isAtMyScreen(table));
  const others = club.tables.filter((table) => !mine.includes(table));
  const tables = (list: ClubTable[], action: string, pressing: boolean) =>
    list.map((table) => <TableLine key={table.id} {...{ table, action, pressing }} />);
  const tournaments = (over: boolean) =>
    club.tournaments
      .filter((each) => each.over === over)
      .map((each) => <TournamentLine key={each.id} club={club} tournament={each} />);
  const [open, full] = [others.filter(openSeats), others.filter((table) => !openSeats(table))];
  // It stays until the page is left, so that its dialogs outlast the first arrival.
  const [isNew] = useState(feed.isOrganiser && club.members.length === 1);
  return (
    <>
      {isNew && (
        <section class="card stack">
          <h2>{t("club.first")}</h2>
          <p>{t(IS_POCKET ? "pocket.club" : "club.first.about")}</p>
          <Growing feed={feed} />
        </section>
      )}
      <Here club={club} />
      <List title={t("club.tables.mine")}>{tables(mine, t("club.tables.go"), true)}</List>
      <List title={t("club.tournaments")}>{tournaments(false)}</List>
      <List title={t("club.tables.open")}>{tables(open, t("club.tables.sit"), true)}</List>
      <Start feed={feed} />
      <List title={t("club.tables.playing")}>{tables(full, t("club.tables.watch"), false)}</List>
      <List title={t("club.tournaments.over")}>{tournaments(true)}</List>
      <div class="club-tools club-foot">
        {!IS_POCKET && (
          <Button icon="tv" onClick={() => setChoosingScreen(true)}>
            {t("club.screen")}
          </Button>
        )}
        {feed.isOrganiser && (
          <LinkButton icon="edit" href={`/club/${club.id}/manage`}>
            {t("club.manage")}
          </LinkButton>
        )}
      </div>
      {choosingScreen && <ScreensDialog feed={feed} onClose={() => setChoosingScreen(false)} />}
    </>
  );
}

/** I laid it for members who have no device, or I keep its score. */
function isAtMyScreen({ id }: ClubTable): boolean {
  const { tables = [], planillas = [] } = me.value ?? {};
  const held = tables.filter(({ you }) => you.seats.length > 0);
  return [...held, ...planillas].some((each) => each.id === id);
}

function Here({ club }: { club: Club }) {
  const [all, setAll] = useState(false);
  const here = club.members.filter(({ id }) => club.here.includes(id) && id !== club.you.member);
  const names = byName(here).map(({ name }) => name);
  const hidden = all || names.length <= FEW + 1 ? 0 : names.length - FEW;
  if (club.members.length === 1) return null;
  if (names.length === 0) return <p class="soft small">{t("club.here.nobody")}</p>;
  return (
    <p class="club-here">
      <span class="here-dot" /> <strong>{t("club.here")}</strong>{" "}
      {hidden ? names.slice(0, FEW).join(", ") : written(names)}{" "}
      {hidden > 0 && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t("club.more", { count: hidden })}
        </Button>
      )}
    </p>
  );
}

function Start({ feed }: { feed: ClubFeed }) {
  const { id } = feed.view.value;
  return (
    <section class="club-section">
      <h2>{t("club.start")}</h2>
      <ul class="bare-list club-games">
        {feed.games.map(({ name }) => (
          <li key={name}>
            <a class="card" href={`/new/${name}?club=${id}`}>
              <Art game={name} />
              {t(`${name}.name`)}
            </a>
          </li>
        ))}
      </ul>
      <div class="club-tools">
        <LinkButton icon="sheet" href={`/planilla?club=${id}`}>
          {t("club.start.planilla")}
        </LinkButton>
        {feed.isOrganiser && <NewResult feed={feed} />}
        {feed.isOrganiser && (
          <LinkButton icon="trophy" href={`/club/${id}/new-tournament`}>
            {t("club.start.tournament")}
          </LinkButton>
        )}
      </div>
    </section>
  );
}

function Art({ game }: { game: string }) {
  const Picture = artOf(game);
  return (
    <span class="club-art" aria-hidden="true">
      <Picture />
    </span>
  );
}

/** Nothing if it is empty, and only its first few lines until more are asked for. */
function List({ title, children }: { title: string; children: ComponentChildren[] }) {
  const [all, setAll] = useState(false);
  if (children.length === 0) return null;
  return (
    <section class="club-section">
      <h2>{title}</h2>
      <ul class="bare-list club-lines">{children.slice(0, all ? undefined : FEW)}</ul>
      {!all && children.length > FEW && (
        <Button kind="quiet" onClick={() => setAll(true)}>
          {t("club.more", { count: children.length - FEW })}
        </Button>
      )}
    </section>
  );
}

function TableLine(props: { table: ClubTable; action: string; pressing: boolean }) {
  const { table, action, pressing } = props;
  const count = openSeats(table);
  return (
    <li>
      <a class="card club-line" href={addressOf(table)}>
        <Art game={table.game} />
        <span class="words">
          <strong>
            {table.kind === "planilla" ? t("club.planilla") : t(`${table.game}.name`)}
          </strong>
          <span class="small">{playersAt(table)}</span>
          {count > 0 && <span class="soft small">{t("club.tables.seats", { count })}</span>}
        </span>
        <span class={pressing ? "button primary" : "button"}>{action}</span>
      </a>
    </li>
  );
}

function TournamentLine(props: { club: Club; tournament: Schema<"TournamentSummary"> }) {
  const { id, name, game, over, round, winners } = props.tournament;
  const { members, former } = props.club;
  const names = [...members, ...former].flatMap((m) => (winners.includes(m.id) ? [m.name] : []));
  const stage = round ? t("club.tournaments.round", { round }) : t("club.tournaments.not_begun");
  return (
    <li>
      <a class="card club-line" href={`/tournament/${id}`}>
        <Art game={game} />
        <span class="words">
          <strong>{name}</strong>
          <span class="soft small">
            {t(`${game}.name`)} · {over ? t("club.tournaments.winners", { names }) : stage}
          </span>
        </span>
        <Icon name="next" />
      </a>
    </li>
  );
}
