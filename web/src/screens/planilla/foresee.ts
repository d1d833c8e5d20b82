/**
 * What the server will make of an edit, worked out from the data in its view: which entries bar
 * which, and how a game ends. The tests hold this against the server's own code.
 */
import type { Message } from "../../api/types";
import type { Bar, Box, Change, Edit, Sheet } from "./api";

type Column = (number | null)[];

const message = (key: string, params: Message["params"] = {}): Message => ({ key, params });

/** Why the server will refuse it, if it will. */
export function refusalOf(sheet: Sheet, edit: Edit): Message | undefined {
  if (edit.action === "undo") {
    return sheet.log.length > 0 ? undefined : message("planilla.refused.nothing_to_undo");
  }
  if (!changeOf(sheet, edit)) return undefined;
  if (edit.action === "write" && edit.points !== null) {
    return whyNotWrite(sheet, edit.seat, edit.box, edit.points);
  }
  if (edit.action === "win_outright" && edit.seat !== null && !hasTurnLeft(sheet, edit.seat)) {
    return message("planilla.refused.no_turn_left", { player: { seat: edit.seat } });
  }
  return undefined;
}

/** Why a box cannot take these points, as an entry or as a correction. */
export function whyNotWrite(sheet: Sheet, seat: number, name: string, points: number) {
  const box = boxOf(sheet, name);
  const isOpen = pointsIn(sheet, seat, name) === null;
  if (isOpen && sheet.outcome) return message("core.game_over");
  const bars = [...(isOpen ? box.bars : []), ...barsOf(box, points)];
  return bars.find((bar) => applies(bar, sheet, seat))?.says;
}

/** The sheet after an edit. It is the same object if the edit is refused, or changes nothing. */
export function after<View extends Sheet>(sheet: View, edit: Edit): View {
  if (refusalOf(sheet, edit)) return sheet;
  const change = edit.action === "undo" ? sheet.log.at(-1) : changeOf(sheet, edit);
  if (!change) return sheet;
  const isUndo = edit.action === "undo";
  const log = isUndo ? sheet.log.slice(0, -1) : [...sheet.log, change];
  const changed: View = { ...sheet, ...written(sheet, change, isUndo ? "before" : "after"), log };
  const standing = { ...changed, ...standingOf(changed) };
  return { ...standing, ...notesOn(standing), choices: choicesOn(standing) };
}

export function pointsIn({ sheets, boxes }: Sheet, seat: number, name: string): number | null {
  return sheets[seat]?.[boxes.findIndex(({ box }) => box === name)] ?? null;
}

const boxOf = ({ boxes }: Sheet, name: string) => boxes.find(({ box }) => box === name) as Box;

const barsOf = ({ scores }: Box, points: number | null) =>
  scores.find((score) => score.points === points)?.bars ?? [];

const applies = (bar: Bar, sheet: Sheet, seat: number) =>
  pointsIn(sheet, seat, bar.box) === bar.holding;

const hasTurnLeft = ({ sheets }: Sheet, seat: number) => sheets[seat]?.includes(null);

function changeOf(sheet: Sheet, edit: Exclude<Edit, { action: "undo" }>): Change | undefined {
  let change: Change;
  if (edit.action === "write") {
    const { action, seat, box, points } = edit;
    change = { action, seat, box, before: pointsIn(sheet, seat, box), after: points };
  } else if (edit.action === "rename") {
    const { action, seat, name } = edit;
    change = { action, seat, before: sheet.names[seat] ?? "", after: name };
  } else {
    const before = sheet.outright;
    change = { action: edit.action, seat: edit.seat ?? before ?? 0, before, after: edit.seat };
  }
  return change.before === change.after ? undefined : change;
}

function written({ names, sheets, boxes }: Sheet, change: Change, side: "before" | "after") {
  if (change.action === "rename") return { names: names.with(change.seat, change[side]) };
  if (change.action === "win_outright") return { outright: change[side] };
  const row = boxes.findIndex(({ box }) => box === change.box);
  const column = (sheets[change.seat] as Column).with(row, change[side]);
  return { sheets: sheets.with(change.seat, column) };
}

/** The columns are added up, and the turn is that of the first with the most open boxes. */
function standingOf({ sheets, boxes, outright, endings }: Sheet) {
  const totals = sheets.map((column) => column.reduce((sum: number, each) => sum + (each ?? 0), 0));
  const open = sheets.map((column) => column.filter((each) => each === null).length);
  const left = Math.max(...open);
  const leaders = totals.flatMap((total, seat) => (total === Math.max(...totals) ? [seat] : []));
  const onTotals = left > 0 ? null : { ...endings.on_totals, winners: leaders };
  const outcome = outright === null ? onTotals : { ...endings.outright, winners: [outright] };
  const round = boxes.length + 1 - Math.max(left, 1);
  return { totals, outcome, round, turn: outcome ? null : open.indexOf(left) };
}

function choicesOn(sheet: Sheet): Sheet["choices"] {
  return sheet.names.map((_, seat) =>
    sheet.boxes.map(({ box, scores }) =>
      scores.map(({ points }) => points).filter((points) => !whyNotWrite(sheet, seat, box, points)),
    ),
  );
}

function notesOn(sheet: Sheet): Pick<Sheet, "flags" | "changes" | "last"> {
  const flags = sheet.names.flatMap((_, seat) =>
    sheet.boxes.flatMap((box) => {
      const bars = barsOf(box, pointsIn(sheet, seat, box.box));
      if (!box.flag || !bars.some((bar) => applies(bar, sheet, seat))) return [];
      return { seat, box: box.box, says: message(box.flag, { player: { seat } }) };
    }),
  );
  const change = sheet.log.at(-1);
  const box = change?.action === "write" ? change.box : null;
  const last = change ? { seat: change.seat, box, says: tell(sheet, change) } : null;
  return { flags, last, changes: sheet.log.length };
}

function tell(sheet: Sheet, change: Change): Message {
  const player = { seat: change.seat };
  if (change.action === "rename") {
    return message("planilla.log.renamed", { old: change.before, new: change.after });
  }
  if (change.action === "win_outright") {
    if (change.after === null) return message("planilla.log.no_outright", { player });
    return message(sheet.log_keys.wins_outright, { player });
  }
  const { before, after: points } = change;
  const box = boxOf(sheet, change.box).name;
  if (points === null) return message("planilla.log.erased", { player, box });
  if (before !== null) {
    return message("planilla.log.corrected", { player, box, old: before, new: points });
  }
  if (points === 0) return message(sheet.log_keys.crosses_out, { player, box });
  return message(sheet.log_keys.scores, { player, box, count: points });
}
