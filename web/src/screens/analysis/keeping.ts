/**
 * A game that saves itself. Each change goes at once to this browser's storage, as a draft, and
 * soon after to the server. The server takes it only over the version that it was made from, so
 * what another device or tab has saved meanwhile is first merged in.
 */
import { batch, signal } from "@preact/signals";
import { ApiError, get, randomId, request } from "../../api/client";
import type { Schema } from "../../api/types";
import { ensureMe, me } from "../../device/me";
import { isObject, stored } from "../../device/stored";
import { language } from "../../words";
import { merged } from "./merge";
import { BLANK, type Study } from "./study";

type Opened = Schema<"OpenedGame">;

export interface Draft {
  id: string;
  /** The version that `study` was made from, and what it held. A new game has no version. */
  seen: string | null;
  base: Study;
  study: Study;
}

/** Typing is saved when it pauses. */
const PAUSE_MS = 700;
const RETRY_MS = 5000;

/** By whoever is saving each, since two tabs may be at one game. */
const drafts = stored("study-drafts", (found) =>
  isObject(found) ? (found as Record<string, Draft>) : {},
);
/** The games that this tab has yet to save. */
const unsaved = new Set<KeptGame>();

const isRefusal = (error: unknown, key: string) =>
  error instanceof ApiError && error.reason.key === key;

const fetchGame = (id: string) => get<Opened>(`/api/studies/${id}?language=${language()}`);

export class KeptGame {
  readonly study = signal(BLANK);
  /** The node that is on the board. */
  readonly at = signal(0);
  /** What the server last said of it: nothing, until it is saved. */
  readonly about = signal<Partial<Opened>>({});
  readonly isSaved = signal(true);
  /** Why the last try at saving failed. */
  readonly failure = signal<unknown>(null);
  id: string;
  private seen: string | null;
  private base: Study;
  private timer?: ReturnType<typeof setTimeout>;
  /** Requests take turns, so that each knows the version that the last one left. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(
    draft: Draft,
    private readonly key = randomId(),
  ) {
    [this.id, this.seen, this.base] = [draft.id, draft.seen, draft.base];
    this.study.value = draft.study;
  }

  /** A new game, which is not saved until it changes. */
  static begin(study: Study, id = randomId()): KeptGame {
    return new KeptGame({ id, seen: null, base: BLANK, study });
  }

  static async open(id: string): Promise<KeptGame> {
    const waiting = [...unsaved].find((game) => game.id === id);
    if (waiting) return waiting;
    const opened = await fetchGame(id);
    const study = opened.tree as Study;
    const game = new KeptGame({ id, seen: opened.version, base: study, study });
    game.about.value = opened;
    return game;
  }

  /** Saves what a closed tab, or one with no connection, has left in this browser. */
  static async saveDrafts(): Promise<void> {
    for (const [key, draft] of Object.entries(drafts.value)) {
      const ours = [...unsaved].find((game) => game.key === key);
      const game = ours ?? new KeptGame(draft, key);
      if (!ours) game.change(draft.study);
      await game.save();
    }
  }

  /** Whether it is on the server, or on its way there. */
  get isKept(): boolean {
    return !this.isSaved.value || this.about.value.version !== undefined;
  }

  change(study: Study, at = this.at.value): void {
    batch(() => {
      [this.study.value, this.at.value] = [study, at];
      this.setSaved(false);
    });
    this.saveIn(PAUSE_MS);
  }

  /** It never rejects: see `failure`. */
  save(): Promise<unknown> {
    clearTimeout(this.timer);
    return this.inTurn(async () => {
      try {
        while (!this.isSaved.value) await this.send();
        this.failure.value = null;
      } catch (error) {
        this.failure.value = error;
        const status = error instanceof ApiError ? error.status : 0;
        if (status === 0 || status === 429 || status >= 500) this.saveIn(RETRY_MS);
      }
    });
  }

  /** Takes in what other devices have saved. */
  refresh(): Promise<unknown> {
    return this.inTurn(async () => this.seen && this.takeIn(await fetchGame(this.id)));
  }

  async delete(): Promise<void> {
    await this.inTurn(async () => {
      if (this.seen) await request("DELETE", `/api/studies/${this.id}`);
      this.setSaved(true);
    });
  }

  private async send(): Promise<void> {
    const study = this.study.value;
    const query = `id=${randomId()}${this.seen ? `&seen=${this.seen}` : ""}`;
    try {
      if (!me.value) await ensureMe();
      const path = `/api/files/studies/${this.id}?${query}`;
      const saved = await request<Schema<"SavedGame">>("PUT", path, study);
      [this.seen, this.base] = [saved.version, study];
      this.about.value = { ...this.about.value, ...saved };
      this.setSaved(this.study.value === study);
    } catch (error) {
      if (isRefusal(error, "collections.changed")) this.takeIn(await fetchGame(this.id));
      else if (isRefusal(error, "collections.no_game")) this.becomeNew();
      else if (error instanceof ApiError && error.status === 401) await ensureMe();
      else throw error;
    }
  }

  private takeIn(opened: Opened): void {
    const theirs = opened.tree as Study;
    batch(() => {
      if (opened.version !== this.seen) {
        const now = merged(this.base, this.study.value, theirs, this.at.value);
        [this.study.value, this.at.value] = now;
        [this.seen, this.base] = [opened.version, theirs];
      }
      this.about.value = opened;
    });
  }

  /** It has been deleted elsewhere, and these notes must not go with it. */
  private becomeNew(): void {
    [this.id, this.seen, this.base] = [randomId(), null, BLANK];
    this.about.value = {};
    this.setSaved(false);
  }

  private setSaved(isSaved: boolean): void {
    const draft = { id: this.id, seen: this.seen, base: this.base, study: this.study.value };
    drafts.update(({ [this.key]: _, ...others }) =>
      isSaved ? others : { ...others, [this.key]: draft },
    );
    unsaved[isSaved ? "delete" : "add"](this);
    this.isSaved.value = isSaved;
  }

  private saveIn(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), ms);
  }

  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
