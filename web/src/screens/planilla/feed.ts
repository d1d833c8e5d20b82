/**
 * Following a planilla, and writing on it.
 *
 * An entry waits in this browser's storage until the server has answered it, so neither a network
 * cut nor a reload loses it. It is sent only while what it changes is still what its writer saw, so
 * two writers never overwrite each other.
 */
import { ApiError, get, post, randomId, sendWithRetry } from "../../api/client";
import { Feed } from "../../api/feed";
import { sleep } from "../../api/sleep";
import type { Rules } from "../../api/types";
import { toast, toastError } from "../../design/Toasts";
import { ensureMe } from "../../device/me";
import { dropHash, fromHash, navigate } from "../../device/router";
import { listOf } from "../../device/stored";
import { noteOn } from "../../device/tables";
import { loadWords, t } from "../../words";
import { type Action, type Edit, PLANILLAS, type PlanillaView } from "./api";

/** A link with this after its `#` brings the right to write. */
export const PENCIL = "pencil";

const RETRY_MS = 1000;
/** No answer, too fast, and a server that cannot store just now. */
const WORTH_RETRYING: unknown[] = [0, 429, 503];

interface Unsent {
  id: string;
  edit: Edit;
  /** What `subjectOf` gave when it was written. */
  saw: string;
}

/** Starts a planilla, and goes to it. */
export async function begin(names: string[], rules: Rules, club?: string): Promise<void> {
  await ensureMe();
  navigate(`/p/${(await sendWithRetry<{ id: string }>(PLANILLAS, { names, rules, club })).id}`);
}

export class PlanillaFeed extends Feed<PlanillaView, Action> {
  readonly unsent;
  private sending = false;

  static async open(id: string): Promise<PlanillaFeed> {
    const token = fromHash(PENCIL);
    if (token) {
      await ensureMe();
      await post("/api/me/adopt", { planillas: [{ id, token }] });
      // The address bar is what people copy to let others watch.
      dropHash();
    }
    const view = await get<PlanillaView>(`${PLANILLAS}/${id}`);
    await loadWords(view.game);
    return new PlanillaFeed(view);
  }

  private constructor(view: PlanillaView) {
    super(`${PLANILLAS}/${view.id}`, view);
    this.unsent = noteOn(view.id, "unsent", listOf<Unsent>("id", "saw"));
  }

  override connect(): void {
    super.connect();
    void this.sendAll();
  }

  /** `seen` is the view that its writer was looking at when they chose it. */
  readonly edit = (edit: Edit, seen = this.view.peek()): void => {
    const earlier = this.unsent.value.findLast((other) => isSameBox(other.edit, edit))?.edit;
    this.enqueue(edit, earlier?.action === "write" ? `${earlier.points}` : subjectOf(edit, seen));
  };

  /** Takes back the last thing done: an entry, sent or not, or a change of names. */
  readonly undo = (): void => {
    const [first, ...waiting] = this.unsent.value;
    if (waiting.length > 0) this.unsent.update((old) => old.slice(0, -1));
    else if (!first) this.edit({ action: "undo" });
    // The server may have the first already, so it is sent and then undone.
    else if (first.edit.action === "write")
      this.enqueue({ action: "undo" }, `${first.edit.seat} ${first.edit.box} ${first.edit.points}`);
    else if (first.edit.action === "rename")
      this.enqueue({ action: "undo" }, `${first.edit.seat} ${first.edit.name}`);
  };

  /** Goes to the next game's planilla, which is the same one for everybody. */
  async playAgain(): Promise<void> {
    const { rematch, seq } = this.view.peek();
    if (!rematch) await this.act({ action: "rematch", seq });
    navigate(`/p/${this.view.peek().rematch}`);
  }

  protected override isDoubtful(view: PlanillaView): boolean {
    return super.isDoubtful(view) || (this.view.peek().can_write && !view.can_write);
  }

  private enqueue(edit: Edit, saw: string): void {
    this.unsent.update((old) => [...old, { id: randomId(), edit, saw }]);
    void this.sendAll();
  }

  /** One at a time, and in order. */
  private async sendAll(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    for (let next = this.unsent.value[0]; next && this.isFollowed; next = this.unsent.value[0]) {
      const { id } = next;
      if (await this.send(next)) this.unsent.update((old) => old.filter((each) => each.id !== id));
    }
    this.sending = false;
  }

  /** Whether it is settled, one way or the other. */
  private async send({ id, edit, saw }: Unsent): Promise<boolean> {
    const view = this.view.peek();
    const isOvertaken = subjectOf(edit, view) !== saw;
    try {
      // With a stale seq it is refused unless the server has already applied this id.
      await this.act({ ...edit, id, seq: view.seq - (isOvertaken ? 1 : 0) });
    } catch (error) {
      const status = error instanceof ApiError ? error.status : undefined;
      if (status === 409 && isOvertaken) {
        if (!isAlreadySo(edit, view)) toast(conflict(edit, view), "alert");
        return true;
      }
      await this.refresh();
      const isUnchanged = this.view.peek().seq === view.seq;
      // Someone else wrote first, perhaps in another box.
      if (status === 409 && !isUnchanged) return false;
      if (WORTH_RETRYING.includes(status)) return sleep(RETRY_MS).then(() => false);
      toastError(error, view.names);
    }
    return true;
  }
}

function isSameBox(one: Edit, other: Edit): boolean {
  if (one.action !== "write" || other.action !== "write") return false;
  return one.seat === other.seat && one.box === other.box;
}

/** The part of a planilla that an edit changes, as text. */
function subjectOf(edit: Edit, view: PlanillaView): string {
  switch (edit.action) {
    case "write":
      return `${pointsIn(view, edit)}`;
    case "rename":
      return `${view.names[edit.seat]}`;
    case "win_outright":
      return `${view.outright}`;
    case "undo":
      return lastChange(view);
  }
}

function lastChange(view: PlanillaView): string {
  if (!view.last) return "";
  const { seat, box } = view.last;
  return box ? `${seat} ${box} ${pointsIn(view, view.last)}` : `${seat} ${view.names[seat]}`;
}

function pointsIn({ sheets, boxes }: PlanillaView, place: { seat: number; box: string | null }) {
  return sheets[place.seat]?.[boxes.findIndex(({ box }) => box === place.box)];
}

function isAlreadySo(edit: Edit, view: PlanillaView): boolean {
  return edit.action === "write" && subjectOf(edit, view) === `${edit.points}`;
}

function conflict(edit: Edit, { boxes, names }: PlanillaView): string {
  if (edit.action !== "write") return t("planilla.refused.stale");
  const box = boxes.find(({ box }) => box === edit.box)?.name ?? "";
  return t("planilla.overtaken", { box, player: names[edit.seat] ?? "" });
}
