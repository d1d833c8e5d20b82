/** Following a planilla, and writing on it. Neither a network cut nor a reload loses an entry. */

import { computed, effect } from "@preact/signals";
import { ApiError, get, post, sendWithRetry, unreachable } from "../../api/client";
import { IS_POCKET } from "../../api/edition";
import { Feed } from "../../api/feed";
import { sleep } from "../../api/sleep";
import type { Rules } from "../../api/types";
import { toast, toastError } from "../../design/Toasts";
import { ensureMe } from "../../device/me";
import { dropHash, fromHash, navigate } from "../../device/router";
import { eraseNotes, noteOn } from "../../device/tables";
import { loadWords, t } from "../../words";
import { type Action, type Edit, PLANILLAS, type PlanillaView } from "./api";
import { after, pointsIn, refusalOf } from "./foresee";
import { isOvertaken, readUnsent, type Unsent, unsentOf, withUnsent } from "./unsent";

/** A link with this after its `#` brings the right to write. */
export const PENCIL = "pencil";

const RETRY_MS = 1000;

/** By a planilla's id, the feed that sends its entries: the last one opened, even once it is left. */
const senders = new Map<string, PlanillaFeed>();

/** Starts a planilla, and goes to it. */
export async function begin(names: string[], rules: Rules, club?: string): Promise<void> {
  await ensureMe();
  navigate(`/p/${(await sendWithRetry<{ id: string }>(PLANILLAS, { names, rules, club })).id}`);
}

export class PlanillaFeed extends Feed<PlanillaView, Action> {
  readonly unsent;
  /** What is shown: the server's view as it will be once the waiting entries are sent. */
  readonly sheet = computed(() => {
    const view = this.view.value;
    return view.can_write && !IS_POCKET ? withUnsent(view, this.unsent.value) : view;
  });
  private sending = false;

  static async open(id: string): Promise<PlanillaFeed> {
    const token = fromHash(PENCIL);
    if (token) {
      await ensureMe();
      await post("/api/me/adopt", { planillas: [{ id, token }] });
      // The address bar is what people copy to let others watch.
      dropHash();
    }
    return new PlanillaFeed(await read(id));
  }

  /** Sends the entries that wait for a planilla which is not on the screen. */
  static async sendUnseen(id: string): Promise<void> {
    try {
      const view = await read(id);
      if (view.can_write && !senders.has(id)) await new PlanillaFeed(view).sendAll();
    } catch (error) {
      if (statusOf(error) === 404) eraseNotes(id);
      else if (willPass(error)) await sleep(RETRY_MS).then(() => PlanillaFeed.sendUnseen(id));
    }
  }

  private constructor(view: PlanillaView) {
    super(`${PLANILLAS}/${view.id}`, view);
    this.unsent = noteOn(view.id, "unsent", readUnsent);
  }

  override connect(): void {
    super.connect();
    void this.sendAll();
  }

  /** `seen` is the sheet that its writer was looking at when they chose it. */
  readonly edit = (edit: Edit, seen = this.sheet.peek()): void => {
    const sheet = this.sheet.peek();
    const unsent = unsentOf(edit, seen);
    const refusal = refusalOf(sheet, edit);
    if (isOvertaken(unsent, sheet)) tellOvertaken(edit, sheet);
    else if (refusal) toastError(new ApiError(422, refusal), sheet.names);
    else if (after(sheet, edit) !== sheet) {
      this.unsent.update((old) => [...old, unsent]);
      void this.sendAll();
    }
  };

  /** For what the server must do with the sheet as it is shown. It fails during a network cut. */
  async allSent(): Promise<void> {
    const isSent = () => this.unsent.value.length === 0;
    await until(() => isSent() || this.connection.value === "offline");
    if (!isSent()) throw unreachable();
  }

  /** Goes to the next game's planilla, which is the same one for everybody. */
  async playAgain(): Promise<void> {
    if (!this.view.peek().rematch) {
      await this.allSent();
      await this.act({ action: "rematch", seq: this.view.peek().seq });
    }
    navigate(`/p/${this.view.peek().rematch}`);
  }

  protected override isDoubtful(view: PlanillaView): boolean {
    return super.isDoubtful(view) || (this.view.peek().can_write && !view.can_write);
  }

  /** The view is all that it holds, and the waiting entries must still be sent. */
  protected override rewind(view: PlanillaView): void {
    this.receive(view);
  }

  /** One at a time, and in order. */
  private async sendAll(): Promise<void> {
    const planilla = this.view.peek().id;
    senders.set(planilla, this);
    if (this.sending) return;
    this.sending = true;
    while (senders.get(planilla) === this) {
      const [next] = this.unsent.value;
      if (!next) break;
      if (await this.send(next))
        this.unsent.update((old) => old.filter(({ id }) => id !== next.id));
    }
    this.sending = false;
  }

  /** Whether it is settled, one way or the other. */
  private async send(unsent: Unsent): Promise<boolean> {
    try {
      return await this.offer(unsent);
    } catch (error) {
      if (willPass(error)) return sleep(RETRY_MS).then(() => false);
      toastError(error, this.view.peek().names);
      return true;
    }
  }

  private async offer(unsent: Unsent): Promise<boolean> {
    const { id, edit } = unsent;
    const view = this.view.peek();
    const isLate = isOvertaken(unsent, view);
    try {
      // With a stale seq it is refused unless the server has already applied this id.
      await this.act({ ...edit, id, seq: view.seq - (isLate ? 1 : 0) });
    } catch (error) {
      if (statusOf(error) !== 409) throw error;
      await this.read();
      // It was judged on an old view, so it is judged again.
      const now = this.view.peek();
      if (now.seq !== view.seq || now.history !== view.history) return false;
      if (!isLate) throw error;
      tellOvertaken(edit, view);
    }
    return true;
  }
}

async function read(id: string): Promise<PlanillaView> {
  const view = await get<PlanillaView>(`${PLANILLAS}/${id}`);
  await loadWords("planilla", view.game);
  return view;
}

const statusOf = (error: unknown) => (error instanceof ApiError ? error.status : undefined);

/** No answer, too fast, or a server that cannot store just now. */
function willPass(error: unknown): boolean {
  const status = statusOf(error) ?? 400;
  return status === 0 || status === 429 || status >= 500;
}

async function until(isSo: () => boolean): Promise<void> {
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (isSo() && resolve()));
  });
  stop();
}

function tellOvertaken(edit: Edit, sheet: PlanillaView): void {
  if (edit.action !== "write") toast(t("planilla.refused.stale"), "alert");
  else if (pointsIn(sheet, edit.seat, edit.box) !== edit.points) {
    const box = sheet.boxes.find(({ box }) => box === edit.box)?.name ?? "";
    toast(t("planilla.overtaken", { box, player: sheet.names[edit.seat] ?? "" }), "alert");
  }
}
