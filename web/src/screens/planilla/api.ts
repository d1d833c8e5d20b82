/** What the server sends and takes for a planilla. */
import type { Body, Schema } from "../../api/types";

export const PLANILLAS = "/api/planillas";

export type Action = Body<"/api/planillas/{planilla_id}/actions">;
export type Advice = Schema<"Advice">;
export type AdvisedMove = Schema<"AdvisedMove">;
export type Bar = Schema<"Bar">;
export type Box = Schema<"PlanillaBox">;
export type Change = Sheet["log"][number];
export type PlanillaView = Schema<"PlanillaView">;
export type Score = Schema<"BoxScore">;

/** What is written on a planilla and what follows from it, without where it is kept. */
export type Sheet = Omit<PlanillaView, "id" | "seq" | "history" | "can_write" | "club" | "rematch">;

/** A change to the sheet, before it is given its `seq`. */
export type Edit = WithoutSeq<Exclude<Action, { action: "rematch" }>>;
type WithoutSeq<Each> = Each extends unknown ? Omit<Each, "seq"> : never;
