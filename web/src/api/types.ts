/** The JSON that the server sends and takes, from its OpenAPI document. See `npm run types`. */
import type { components, paths } from "./schema";

/** A request or an answer, by its name on the server. */
export type Schema<Name extends keyof components["schemas"]> = Narrowed<
  components["schemas"][Name]
>;

/** The body that a route takes by POST. */
export type Body<Path extends keyof paths> = paths[Path] extends {
  post: { requestBody: { content: { "application/json": infer Json } } };
}
  ? Narrowed<Json>
  : never;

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

export type OptionValue = boolean | number | string;
export type Rules = Record<string, OptionValue>;

/** One moment of a game, as a board draws it. */
export type Frame<Board = unknown> = Omit<Schema<"Frame">, "board"> & { board: Board };

export type Action = Body<"/api/tables/{table_id}/actions">;
export type ChatLine = Schema<"ChatLineView">;
export type Face = NonNullable<Seat["face"]>;
export type GameInfo = Schema<"GameInfo">;
export type Me = Schema<"Me">;
export type NewTable = Schema<"NewTable">;
export type Outcome = Schema<"OutcomeView">;
export type Parlour = Schema<"ParlourInfo">;
export type Played = Schema<"PositionView">;
export type Position = Schema<"Position">;
export type Refusal = Schema<"Refusal">;
export type Seat = Schema<"SeatView">;
export type Setup = Schema<"Setup-Input">;
export type Step = Schema<"ToldStep">;
export type Summary = Schema<"Summary">;
export type Throw = Schema<"Throw">;
export type View = Schema<"TableView">;
