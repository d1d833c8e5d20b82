/** Getting a code, and waiting until a member has approved it. */
import { useEffect, useState } from "preact/hooks";
import { ApiError, post } from "../../api/client";
import type { Schema } from "../../api/types";
import { dropHash, fromHash } from "../../device/router";
import { isObject, stored } from "../../device/stored";
import { read } from "./feed";

interface Screen {
  token: string;
  /** None if the token came in a link. */
  code?: string;
}

export type Pairing = Partial<Screen> & { club?: string | null; error?: unknown };

const WAITING_MS = 2000;
/** Once it is connected, it still asks whether it has been removed. */
const CONNECTED_MS = 10_000;

const kept = stored("screen", (found) =>
  isObject(found) && typeof found.token === "string" ? (found as unknown as Screen) : null,
);

async function ask(): Promise<Pairing> {
  const linked = fromHash("screen");
  if (linked) {
    kept.update(() => ({ token: linked }));
    dropHash();
  }
  const screen = kept.value;
  try {
    if (screen) {
      return {
        ...screen,
        ...(await read<Schema<"ScreenStatus">>("/api/screens/me", screen.token)),
      };
    }
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
  }
  const { token, code } = await post<Schema<"WaitingScreen">>("/api/screens", {});
  kept.update(() => ({ token, code }));
  return { token, code, club: null };
}

/** Nobody is there to press "Try again", so it never stops asking. */
export function usePairing(): Pairing {
  const [pairing, setPairing] = useState<Pairing>();
  useEffect(() => {
    const wait = pairing?.club || pairing?.error ? CONNECTED_MS : WAITING_MS;
    const timer = setTimeout(
      () => ask().then(setPairing, (error) => setPairing({ ...pairing, error })),
      pairing ? wait : 0,
    );
    return () => clearTimeout(timer);
  }, [pairing]);
  return pairing ?? {};
}
