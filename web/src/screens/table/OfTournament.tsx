import type { View } from "../../api/types";
import { useLoad } from "../../design/useLoad";

/** What a tournament adds to its tables. Its code is loaded only at one of those. */
export function OfTournament({ view: { id, tournament, status } }: { view: View }) {
  const load = async () => (tournament ? import("../tournament/TableLink") : null);
  const loaded = useLoad(load, [tournament]).value;
  if (!loaded || !tournament) return null;
  return <loaded.TableLink tournament={tournament} table={id} over={status === "over"} />;
}
