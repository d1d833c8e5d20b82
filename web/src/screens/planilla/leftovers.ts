/** Entries that were still waiting when a tab was closed are sent from whichever page opens next. */
import { arrive } from "../../device/adopt";
import { notesCalled } from "../../device/tables";

export async function sendLeftovers(): Promise<void> {
  for (const [id, unsent] of notesCalled("unsent")) {
    if (!Array.isArray(unsent) || unsent.length === 0) continue;
    const [{ PlanillaFeed }] = await Promise.all([import("./feed"), arrive()]);
    void PlanillaFeed.sendUnseen(id);
  }
}
