import { getParlour } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import { LinkButton } from "../../design/Button";
import { Icon, type IconName } from "../../design/Icon";
import { Page } from "../../design/Page";
import { Failure, Waiting } from "../../design/States";
import { useLoad } from "../../design/useLoad";
import { myName } from "../../device/me";
import { ownerKey } from "../../device/owner";
import { media } from "../../device/settings";
import { artOf } from "../../games";
import { loadWords, t } from "../../words";
import { MyClubs } from "./MyClubs";
import { MyTables, useMyTables } from "./MyTables";
import "./lobby.css";

const ELSEWHERE: [name: string, icon: IconName, address?: string][] = [
  ["puzzles", "puzzle"],
  ["club", "people", "/clubs/new"],
  ["planilla", "sheet"],
  ["history", "chart"],
  ["analysis", "hint"],
];
const FOR_THE_OWNER: typeof ELSEWHERE = [["parlour", "home"]];

/** On a phone the games fill the screen, so a table that waits for me goes before them. */
const isNarrow = media("(width < 42rem)");

async function loadParlour() {
  const parlour = await getParlour();
  await loadWords(...parlour.games.map(({ name }) => name));
  return parlour;
}

export function Lobby() {
  const { value: parlour, error, retry } = useLoad(loadParlour, []);
  const mine = useMyTables();
  const person = <LinkButton kind="quiet" icon="person" href="/me" label={t("page.me")} />;
  if (!parlour || mine.loading)
    return (
      <Page layout="wide">{error ? <Failure error={error} retry={retry} /> : <Waiting />}</Page>
    );
  return (
    <Page layout="wide" class="lobby" actions={person}>
      <MyClubs />
      {isNarrow.value && <MyTables {...mine} />}
      <div class="welcome">
        <h2>{t("lobby.welcome")}</h2>
        <p class="soft">{t(IS_POCKET ? "pocket.promise" : "lobby.promise")}</p>
      </div>
      <ul class="bare-list game-cards">
        {parlour.games.map(({ name }) => (
          <GameCard key={name} game={name} />
        ))}
      </ul>
      {!isNarrow.value && <MyTables {...mine} />}
      {!IS_POCKET && !myName.value && (
        <p>
          <LinkButton kind="quiet" icon="person" href="/me">
            {t("lobby.returning")}
          </LinkButton>
        </p>
      )}
      <nav class="elsewhere" aria-labelledby="elsewhere">
        <h2 id="elsewhere">{t("lobby.elsewhere")}</h2>
        <ul class="bare-list">
          {[...ELSEWHERE, ...(ownerKey.value ? FOR_THE_OWNER : [])].map(([name, icon, address]) => (
            <Tile
              key={name}
              icon={icon}
              href={address ?? `/${name}`}
              title={t(`lobby.elsewhere.${name}`)}
              text={t(`lobby.elsewhere.${name}.about`)}
            />
          ))}
          {parlour.pocket_url && (
            <Tile
              icon="download"
              href={parlour.pocket_url}
              title={t("lobby.take")}
              text={t("lobby.take.about")}
            />
          )}
          {IS_POCKET && (
            <Tile
              icon="device"
              href="/parlour"
              title={t("pocket.device")}
              text={t("pocket.device.about")}
            />
          )}
        </ul>
      </nav>
      <footer class="soft small">
        {IS_POCKET && <p>{t("pocket.parlour")}</p>}
        <a href={`${import.meta.env.BASE_URL}licences.txt`}>{t("lobby.licences")}</a>
      </footer>
    </Page>
  );
}

function Tile(props: { icon: IconName; href: string; title: string; text: string }) {
  return (
    <li>
      <a href={props.href}>
        <span class="plate">
          <Icon name={props.icon} />
        </span>
        <span>
          <strong>{props.title}</strong>
          <span class="soft small">{props.text}</span>
        </span>
      </a>
    </li>
  );
}

function GameCard({ game }: { game: string }) {
  const Art = artOf(game);
  const name = t(`${game}.name`);
  return (
    <li class="card game-card">
      <div class="game-art">
        <Art />
      </div>
      <div class="game-words">
        <h3>{name}</h3>
        <p class="soft">{t(`${game}.about`)}</p>
        <div class="row">
          <a
            class="button primary play"
            href={`/new/${game}`}
            aria-label={t("lobby.play_game", { game: name })}
          >
            {t("lobby.play")}
          </a>
          <a
            class="button quiet learn"
            href={`/learn/${game}`}
            aria-label={t("lobby.learn_game", { game: name })}
          >
            {t("lobby.learn")}
          </a>
        </div>
      </div>
    </li>
  );
}
