import { useLoad } from "../design/useLoad";
import { inbox } from "../device/inbox";
import { loadWords } from "../words";

/** A tournament calls its players from any screen. The code for that loads when one does. */
export function Summoning() {
  return inbox.value?.summonses.length ? <Loaded /> : null;
}

function Loaded() {
  const { value } = useLoad(async () => {
    const [{ Summonses }] = await Promise.all([
      import("../screens/tournament/Summonses"),
      loadWords("summons"),
    ]);
    return <Summonses />;
  }, []);
  return value ?? null;
}
