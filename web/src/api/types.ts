/** The JSON that the server sends and takes. `docs/http.md` lists the routes. */
import type { components } from "./schema";

/** A request or an answer, by its name in the server's OpenAPI document. See `npm run types`. */
export type Schema<Name extends keyof components["schemas"]> = Narrowed<
  components["schemas"][Name]
>;

/** The document lets a message's `params` and a game's `rules` hold anything. They hold these. */
type Narrowed<T> = T extends components["schemas"]["MessageJson"]
  ? Message
  : T extends object
    ? {
        [Key in keyof T]: [Key, string] extends ["rules", keyof NonNullable<T[Key]>]
          ? Rules
          : Narrowed<T[Key]>;
      }
    : T;

/** A sentence of the catalogue. A `{ seat }` stands for that player's name. */
export interface Message {
  key: string;
  params: Record<string, Param>;
}
export type Param = string | number | { seat: number } | Message | Param[];

/** The body of every refusal. `detail` is `reason` in English. */
export interface Refusal {
  detail: string;
  reason: Message;
}

export type OptionValue = boolean | number | string;
export type Rules = Record<string, OptionValue>;

export interface GameInfo {
  name: string;
  seats: { min: number; max: number };
  has_dice: boolean;
  can_agree_draw: boolean;
  colours: string[];
  defaults: Rules;
  options: Record<string, OptionValue[] | { min: number; max: number }>;
  presets: Record<string, Rules>;
  offers: string[];
}

/** GET /api/parlour */
export interface Parlour {
  version: string;
  games: GameInfo[];
  /** The address for invitations. Null when only this machine can reach the server. */
  public_url: string | null;
  limits: { name: number; chat: number };
}

export interface Setup {
  first?: number;
  toss?: boolean;
  colours?: string[] | null;
  position?: string | null;
}

/** POST /api/tables answers `{ id, token }`. */
export interface NewTable {
  game: string;
  rules?: Rules;
  seats: ({ name: string } | { bot: number } | { open: true })[];
  start?: Setup;
  /** Whether hints are given when several people play. */
  hints?: boolean;
  /** Seconds for a person to act, from 5 to a week. */
  timer?: number | null;
}

interface Acted {
  seat: number;
  by: "person" | "bot" | "timer";
}
export interface Throw extends Acted {
  type: "throw";
  dice: number[];
  key: string;
  /** Missing from an unprotected throw. */
  nonce?: string;
  nonce_from?: number;
  next_anchor?: string;
}
export type GameEvent =
  | Throw
  | (Acted & { type: "move"; move: string })
  | (Acted & { type: "take_back" | "resignation" | "agreed_draw" });

export interface Outcome {
  winners: number[];
  reason: string;
  ranking: number[];
  says: Message;
}

/** One moment of a game, as a board draws it. */
export interface Frame<Board = unknown> {
  turn: number;
  dice_due: number;
  moves: string[];
  outcome: Outcome | null;
  board: Board;
  /** Set while the players throw for who starts. */
  toss: { contenders: number[]; faces: number[] } | null;
}

/** GET /api/tables/{id}/log?since=N answers `{ steps }`; only its last dozen have a `frame`. */
export interface Step {
  /** Counts events from 0. */
  index: number;
  event: GameEvent;
  says: Message[];
  frame?: Frame;
}

export interface Seat {
  /** Null for a computer or an open seat. */
  name: string | null;
  bot: number | null;
  open: boolean;
  /** The computer is playing for this person. */
  stand_in: boolean;
  resigned: boolean;
  connected: boolean;
  /** Games won in this run of rematches. */
  wins: number;
}

export interface ChatLine {
  id: number;
  seat: number;
  name: string;
  text: string;
}

export type Status = "waiting" | "playing" | "over";

export interface View extends Frame {
  id: string;
  seq: number;
  game: string;
  rules: Rules;
  start: Setup;
  status: Status;
  seats: Seat[];
  /** How many events and throws there have been. The next throw's number is `throws`. */
  events: number;
  throws: number;
  /** The last event. Its frame is this view. */
  last: Step | null;
  anchor: string | null;
  /** The latest nonce from a person, which a bot or the timer will throw with. */
  nonce: { value: string; seat: number } | null;
  offer: { kind: "draw" | "take_back"; seat: number; waiting_for: number[] } | null;
  /** The seats that have a move to take back. */
  can_take_back: number[];
  hints: boolean;
  timer: number | null;
  /** Seconds until the timer acts, as of this view. */
  time_left: number | null;
  /** The next table, once someone asks for a rematch. The same tokens work there. */
  rematch: string | null;
  watchers: number;
  chat: ChatLine[];
  /** What the bearer of the token holds. */
  you: { seats: number[]; host: boolean };
}

/** POST /api/tables/{id}/actions answers the view. `id` makes a resend harmless. */
export type Action = { id?: string; nonce?: string } & (
  | { action: "throw"; seq: number }
  | { action: "play"; seq: number; move: string }
  | { action: "resign" | "offer_draw" | "take_back" | "reclaim"; seat: number }
  | { action: "accept" | "decline" | "rematch" }
  // The host's alone, but for leaving one's own seat or handing it to the computer.
  | { action: "start" }
  | { action: "remove" | "stand_in"; seat: number }
  | { action: "seat_bot"; seat: number; level: number }
);

/** POST /api/lobby with `{ tables: [{ id, token }] }` answers `{ tables }`, less any that are gone. */
export interface Summary {
  id: string;
  game: string;
  status: Status;
  seats: Pick<Seat, "name" | "bot" | "open">[];
  turn: number;
  winners: number[] | null;
  scores: number[] | null;
  /** Seconds since 1970. */
  created: number;
  updated: number;
  you: View["you"];
  waiting_for_you: boolean;
}

/** POST /api/positions plays these steps on the real rules, stores nothing, and answers a `Played`. */
export interface Position {
  game: string;
  rules?: Rules;
  players?: number;
  start?: Setup;
  steps?: ({ dice: number[] } | { move: string })[];
}
export interface Played extends Frame {
  /** What the last step did and, if it was a move, that move as the game writes it. */
  says: Message[];
  move: string | null;
}
