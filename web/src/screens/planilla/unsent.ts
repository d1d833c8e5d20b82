/**
 * The edits that wait in this browser's storage until the server has answered them.
 *
 * Each remembers what its writer saw, and counts only while that is still so. Two writers then
 * never overwrite each other, and an edit that the server has just made is not shown twice.
 */
import { randomId } from "../../api/client";
import { listOf } from "../../device/stored";
import type { Edit, Sheet } from "./api";
import { after, pointsIn } from "./foresee";

export interface Unsent {
  id: string;
  edit: Edit;
  /** What `subjectOf` gave when it was written. */
  saw: string;
  /** For an undo: it tells apart two changes in a row that have one subject. */
  outright?: number | null;
}

export function unsentOf(edit: Edit, seen: Sheet): Unsent {
  const unsent = { id: randomId(), edit, saw: subjectOf(edit, seen) };
  return edit.action === "undo" ? { ...unsent, outright: seen.outright } : unsent;
}

/** Whether what it changes is no longer what its writer saw. */
export function isOvertaken({ edit, saw, outright }: Unsent, sheet: Sheet): boolean {
  // In a club, the server writes a member's name with its own capitals and accents.
  const differs = subjectOf(edit, sheet).localeCompare(saw, "en", { sensitivity: "base" }) !== 0;
  return differs || (outright !== undefined && outright !== sheet.outright);
}

/** The sheet as it will be once they are all sent. */
export function withUnsent<View extends Sheet>(sheet: View, waiting: Unsent[]): View {
  return waiting.reduce(
    (now, next) => (isOvertaken(next, now) ? now : after(now, next.edit)),
    sheet,
  );
}

/**
 * Version 0.1 could store an entry, its undo, and then another in the same box that "saw" the
 * first. What it will find there is what the first one saw. Its undos have no `outright`.
 */
export function readUnsent(found: unknown): Unsent[] {
  const waiting = listOf<Unsent>("id", "saw")(found);
  const [first, undo] = waiting;
  if (!first || undo?.edit.action !== "undo" || undo.outright !== undefined) return waiting;
  const again = waiting.slice(2).find(({ edit }) => isSameBox(edit, first.edit));
  return waiting.map((each) => (each === again ? { ...each, saw: first.saw } : each));
}

function isSameBox(one: Edit, other: Edit): boolean {
  if (one.action !== "write" || other.action !== "write") return false;
  return one.seat === other.seat && one.box === other.box;
}

/** The part of a sheet that an edit changes, as text. */
function subjectOf(edit: Edit, sheet: Sheet): string {
  switch (edit.action) {
    case "write":
      return `${pointsIn(sheet, edit.seat, edit.box)}`;
    case "rename":
      return `${sheet.names[edit.seat]}`;
    case "win_outright":
      return `${sheet.outright}`;
    case "undo":
      return lastChange(sheet);
  }
}

function lastChange(sheet: Sheet): string {
  if (!sheet.last) return "";
  const { seat, box } = sheet.last;
  return box ? `${seat} ${box} ${pointsIn(sheet, seat, box)}` : `${seat} ${sheet.names[seat]}`;
}
