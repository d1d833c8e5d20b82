/** The games that I have finished, on any of my devices. */
import { useState } from "preact/hooks";
import { ApiError, get } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import type { Summary } from "../../api/types";
import { Button, LinkButton } from "../../design/Button";
import { Segments, Select } from "../../design/fields";
import { Page } from "../../design/Page";
import { Empty, Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { me, myName, refreshMe } from "../../device/me";
import { navigate } from "../../device/router";
import { computerWithLevel, loadWords, seatNames, t, written } from "../../words";
import { ago } from "../../words/time";
import { askOfFile } from "../review/api";
import { type FileGame, OpenFile } from "../study/OpenFile";
import { Errors } from "./Errors";
import {
  byOpponent,
  counting,
  gamesOf,
  ME,
  type Person,
  type Played,
  peopleOf,
  scoreOf,
  TALLIED,
  type Tally,
  tally,
  withLatestNames,
} from "./tally";
import "./history.css";

const LISTED = 20;
const BEST = 5;
const OPPONENTS = 8;

const myLabel = () => myName.value || t("study.history.me");

async function finished(): Promise<Summary[]> {
  if (!(me.peek() ?? (await refreshMe()))) return [];
  const { tables } = await get<{ tables: Summary[] }>("/api/me/history");
  await loadWords(...tables.map(({ game }) => game));
  return withLatestNames(tables.sort((a, b) => b.updated - a.updated));
}

async function review(game: FileGame, file: Blob) {
  if (game.message) throw new ApiError(422, game.message);
  navigate(await askOfFile(file, game));
}

export function HistoryPage() {
  const { value: tables, error, retry } = useLoad(finished, []);
  const open = <OpenFile onPick={review} />;
  const content = () => {
    if (!tables) return error ? <Failure error={error} retry={retry} /> : <Waiting />;
    if (peopleOf(tables).length === 0) {
      return (
        <Empty icon="chart" title={t("study.history.none")} text={t("study.history.none.text")}>
          <LinkButton kind="primary" icon="play" href="/">
            {t("study.play")}
          </LinkButton>
          {open}
        </Empty>
      );
    }
    return (
      <div class="stack">
        <History tables={tables} />
        {!IS_POCKET && <p class="soft small">{t("study.history.kept")}</p>}
        {open}
      </div>
    );
  };
  return (
    <Page title={t("study.history")} class="history">
      {content()}
    </Page>
  );
}

function History({ tables }: { tables: Summary[] }) {
  const people = peopleOf(tables);
  const [person, setPerson] = useState<Person>(people[0] ?? ME);
  const [picked, setPicked] = useState("");
  const all = gamesOf(person, tables);
  const kinds = [...new Set(all.map(({ table }) => table.game))];
  const kind = kinds.includes(picked) ? picked : (kinds[0] ?? "");
  const games = all.filter(({ table }) => table.game === kind);
  return (
    <>
      {people.length > 1 && (
        <Select
          label={t("study.history.whose")}
          value={person}
          options={people.map((name) => [name, name ?? myLabel()])}
          onChange={setPerson}
        />
      )}
      <Segments
        label={t("study.history.game")}
        value={kind}
        options={kinds.toSorted().map((name) => [name, t(`${name}.name`)])}
        onChange={setPicked}
      />
      <Results games={counting(games)} />
      <BestScores games={counting(games)} />
      <Errors key={`${kind} ${person}`} games={counting(games)} />
      <Games games={games} />
    </>
  );
}

function opponentName(table: Summary, seat: number): string {
  if (seat === table.you.me) return myLabel();
  const { name, bot } = table.seats[seat] ?? {};
  return name ?? (bot ? computerWithLevel(bot) : "");
}

function Results({ games }: { games: Played[] }) {
  const opponents = byOpponent(games, opponentName);
  if (opponents.length === 0) return null;
  const hasNeither = opponents.some(([, counts]) => counts.neither > 0);
  const columns = TALLIED.filter((kind) => kind !== "neither" || hasNeither);
  const row = (name: string, counts: Tally) => (
    <tr key={name}>
      <th scope="row">{name}</th>
      {columns.map((kind) => (
        <td key={kind}>{counts[kind]}</td>
      ))}
    </tr>
  );
  return (
    <>
      <table class="card results">
        <thead>
          <tr>
            <th scope="col">{t("study.history.against")}</th>
            {columns.map((kind) => (
              <th key={kind} scope="col">
                {t(`study.history.count.${kind}`)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{opponents.slice(0, OPPONENTS).map(([name, counts]) => row(name, counts))}</tbody>
        {opponents.length > 1 && <tfoot>{row(t("study.history.everyone"), tally(games))}</tfoot>}
      </table>
      {hasNeither && <p class="soft small">{t("study.history.neither")}</p>}
    </>
  );
}

function BestScores({ games }: { games: Played[] }) {
  const best = games.filter(scoreOf).sort((a, b) => (scoreOf(b) ?? 0) - (scoreOf(a) ?? 0));
  if (best.length === 0) return null;
  return (
    <section class="card">
      <h2>{t("study.history.best")}</h2>
      <ol class="bare-list row best-scores">
        {best.slice(0, BEST).map((game) => (
          <li key={game.table.id}>
            <a href={`/t/${game.table.id}`}>{scoreOf(game)}</a>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Games({ games }: { games: Played[] }) {
  const [limit, setLimit] = useState(LISTED);
  return (
    <section class="card">
      <h2>{t("study.history.games")}</h2>
      <ul class="bare-list past-games">
        {games.slice(0, limit).map((game) => (
          <Line key={game.table.id} game={game} />
        ))}
      </ul>
      {games.length > limit && (
        <Button onClick={() => setLimit(limit + LISTED)}>{t("study.more")}</Button>
      )}
    </section>
  );
}

function Line({ game }: { game: Played }) {
  const { table, seat, result } = game;
  const others = seatNames(table.seats).filter((_, other) => other !== seat);
  const points = scoreOf(game);
  return (
    <li>
      <a href={`/t/${table.id}/review`}>
        <span class="clipped">
          <span
            class={`badge ${{ won: "good", lost: "bad", drew: "", alone: "", helped: "", practice: "" }[result]}`}
          >
            {t(`study.history.result.${result}`)}
          </span>{" "}
          {written(others)}
        </span>
        <span class="clipped soft small">
          {points !== undefined && `${t("coach.points", { points })} · `}
          {ago(table.updated)}
        </span>
      </a>
      <LinkButton
        kind="quiet"
        icon="download"
        label={t("study.download")}
        href={`/api/tables/${table.id}/record`}
        download={`${table.game}-${table.id}.json`}
      />
    </li>
  );
}
