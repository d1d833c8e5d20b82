/** The big screen: a code until a member approves it, and then whatever the club asks for. */
import { useEffect, useRef, useState } from "preact/hooks";
import { reasonOf } from "../../api/client";
import { Button } from "../../design/Button";
import { SettingsDialog } from "../../design/SettingsDialog";
import { Waiting } from "../../design/States";
import { useFeed } from "../../design/useFeed";
import { useScreenAwake } from "../../device/awake";
import { say, t } from "../../words";
import type { Club } from "../club/feed";
import { ClubStandings } from "./ClubStandings";
import { ScreenFeed } from "./feed";
import { OneGame } from "./OneGame";
import { usePairing } from "./pairing";
import { PRIZE_GIVING_MS, Tournament } from "./Tournament";
import { useRetry } from "./timers";
import "./tv.css";

export function TvPage() {
  const pairing = usePairing();
  const { club, token, code, error } = pairing;
  useScreenAwake(Boolean(club), pairing);
  useEffect(() => {
    document.title = `${t("tv.title")} · Sobretaula`;
    document.documentElement.classList.add("on-tv");
    return () => document.documentElement.classList.remove("on-tv");
  }, []);
  return (
    <main class="tv">
      {club && token ? <Connected key={token} id={club} token={token} /> : <Code code={code} />}
      {error !== undefined && (
        <p class="notice bad tv-trouble" role="status">
          {say(reasonOf(error))}
        </p>
      )}
      <Controls />
    </main>
  );
}

function Code({ code }: { code?: string }) {
  if (!code) return <Waiting />;
  return (
    <div class="tv-welcome">
      <img src="/icon.svg" alt="" />
      <h1>{t("tv.title")}</h1>
      <p>{t("tv.how")}</p>
      <p class="tv-code">
        {code.slice(0, 3)} {code.slice(3)}
      </p>
    </div>
  );
}

/** They show only under a pointer or the keyboard's focus. */
function Controls() {
  const [settingsOpen, setSettingsOpen] = useState(false);
  const toggleFullScreen = () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen();
  return (
    <>
      <div class="row tv-controls">
        {document.fullscreenEnabled && (
          <Button icon="tv" label={t("tv.full_screen")} onClick={toggleFullScreen} />
        )}
        <Button
          icon="settings"
          label={t("page.settings.title")}
          onClick={() => setSettingsOpen(true)}
        />
      </div>
      {settingsOpen && <SettingsDialog onClose={() => setSettingsOpen(false)} />}
    </>
  );
}

function Connected({ id, token }: { id: string; token: string }) {
  const loaded = useFeed(() => ScreenFeed.open<Club>(`/api/clubs/${id}`, token), [id]);
  useRetry(loaded);
  return loaded.value ? <Programme feed={loaded.value.feed} /> : <Waiting />;
}

/** What a phone chose for this screen; or else the tournament under way; or else the standings. */
function Programme({ feed }: { feed: ScreenFeed<Club> }) {
  const club = feed.view.value;
  // On a member's own laptop, the socket's first view is that member's and not the screen's.
  const own = useRef(club.you.screen).current;
  const screen = club.screens.find(({ id }) => id === own);
  /** Games and tournaments that have ended, and whose result has had its time on show. */
  const [done, setDone] = useState<string[]>([]);
  const finish = (id: string) => () => setDone((old) => [...old, id]);
  /** Tournaments that were under way, or had just ended, while this screen was on. */
  const followed = useRef(new Set<string>()).current;
  for (const { id, over, ended } of club.tournaments) {
    if (!over || Date.now() - 1000 * (ended ?? 0) < PRIZE_GIVING_MS) followed.add(id);
  }

  if (screen?.standings) return <ClubStandings feed={feed} />;
  const table = screen?.table;
  if (table && !done.includes(table))
    return <OneGame key={table} id={table} onDone={finish(table)} />;
  const current = club.tournaments.filter(
    ({ id, over }) => !over || (followed.has(id) && !done.includes(id)),
  );
  const shown =
    club.tournaments.find(({ id }) => id === screen?.tournament) ??
    current.find(({ round }) => round > 0) ??
    current[0];
  if (shown) {
    return <Tournament key={shown.id} id={shown.id} token={feed.token} onDone={finish(shown.id)} />;
  }
  return <ClubStandings feed={feed} />;
}
