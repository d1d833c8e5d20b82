/** Keeping the screen on during play. Browsers allow it only over HTTPS or on localhost. */
import { useEffect, useState } from "preact/hooks";

/** A game that has stood still this long was left on the table, and must not drain the battery. */
const ABANDONED_MS = 15 * 60_000;

/** `progress` is anything that changes as the game goes on. */
export function useScreenAwake(playing: boolean, progress: unknown): void {
  const [abandoned, setAbandoned] = useState(false);
  useEffect(() => {
    setAbandoned(false);
    const timer = setTimeout(() => setAbandoned(true), ABANDONED_MS);
    return () => clearTimeout(timer);
  }, [progress]);

  const wanted = playing && !abandoned && "wakeLock" in navigator;
  useEffect(() => (wanted ? holdScreen() : undefined), [wanted]);
}

/** Gives the function that lets go. */
function holdScreen(): () => void {
  let lock: Promise<WakeLockSentinel | undefined> = Promise.resolve(undefined);
  const renew = () => {
    lock = lock.then((held) =>
      held && !held.released ? held : navigator.wakeLock.request("screen").catch(() => undefined),
    );
  };
  // The browser lets go whenever the page is hidden, and Safari may refuse until there is a tap.
  const occasions = ["visibilitychange", "click"];
  for (const name of occasions) document.addEventListener(name, renew, true);
  renew();
  return () => {
    for (const name of occasions) document.removeEventListener(name, renew, true);
    void lock.then((held) => held?.release());
  };
}
