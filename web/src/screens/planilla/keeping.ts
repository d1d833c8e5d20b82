/** Following a planilla, and writing on it. */
import { useEffect, useRef, useState } from "preact/hooks";
import { ApiError, get, insist } from "../../api/client";
import { type Connection, follow } from "../../api/live";
import { toastError } from "../../design/Toasts";
import { loadWords } from "../../words";
import { type Edit, PLANILLAS, type PlanillaView } from "./api";
import { forget, note, tokenFor } from "./mine";

/** A link that ends so brings the right to write. */
export const PENCIL = "#pencil=";

export interface Opened {
  view: PlanillaView;
  /** Only if it may write. */
  token?: string;
}

export interface Keeping extends Opened {
  connection: Connection;
  /** Edits that are on their way. */
  pending: Edit[];
  edit: (edit: Edit) => void;
}

export async function open(id: string): Promise<Opened> {
  const given = location.hash.startsWith(PENCIL) ? location.hash.slice(PENCIL.length) : undefined;
  const ask = async (token?: string) => {
    const view = await get<PlanillaView & { can_write: boolean }>(`${PLANILLAS}/${id}`, token);
    return { view, token: view.can_write ? token : undefined };
  };
  try {
    const byLink = given && /^\w+$/.test(given) ? await ask(given) : undefined;
    const { view, token } = byLink?.token ? byLink : await ask(tokenFor(id));
    if (token) note(view, token);
    // The address bar is what people copy to let others watch.
    if (given !== undefined) history.replaceState(null, "", location.pathname);
    await loadWords(view.game);
    return { view, token };
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) forget(id);
    throw error;
  }
}

export function useKeeping(opened: Opened): Keeping {
  const { token } = opened;
  const path = `${PLANILLAS}/${opened.view.id}`;
  const [view, setView] = useState(opened.view);
  const [connection, setConnection] = useState<Connection>("connecting");
  const [pending, setPending] = useState<Edit[]>([]);
  const latest = useRef(view);
  const queue = useRef(Promise.resolve());

  function show(next: PlanillaView): void {
    if (next.seq <= latest.current.seq) return;
    latest.current = next;
    setView(next);
    if (token) note(next, token);
  }

  useEffect(() => follow(`${path}/live`, { onView: show, onConnection: setConnection }), [token]);

  // One at a time, so that quick taps do not find each other stale.
  function edit(edit: Edit): void {
    setPending((old) => [...old, edit]);
    queue.current = queue.current.then(async () => {
      try {
        show(await insist(`${path}/actions`, { ...edit, seq: latest.current.seq }, token));
      } catch (error) {
        toastError(error, latest.current.names);
      }
      setPending((old) => old.slice(1));
    });
  }

  return { ...opened, view, connection, pending, edit };
}
