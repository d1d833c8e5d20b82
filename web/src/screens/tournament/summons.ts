/** Taking a player to their table when a round is paired. */
import { useEffect } from "preact/hooks";
import { notify } from "../../device/notify";
import { navigate } from "../../device/router";
import { sound } from "../../device/sound";
import { stored } from "../../device/stored";
import { t } from "../../words";

const REMEMBERED = 20;

/** Each table calls once, so that a player can still leave it to look at the standings. */
const called = stored<unknown[]>("called-to", (found) => (Array.isArray(found) ? found : []));

export function useSummons(table: string | null | undefined, { wait = 0, replace = false } = {}) {
  useEffect(() => {
    if (!table || called.value.includes(table)) return;
    const address = `/t/${table}`;
    const timer = setTimeout(
      () => {
        called.update((old) => [...old, table].slice(-REMEMBERED));
        if (location.pathname === address) return;
        sound("turn");
        notify("Sobretaula", t("tournament.mine.ready"));
        navigate(address, { replace });
      },
      location.pathname === address ? 0 : wait,
    );
    return () => clearTimeout(timer);
  }, [table]);
}
