/** The five places on the felt. A die that is kept stays where it lay. */

/** A die on the felt, or null while it is in the cup. */
export type Slot = { face: number; kept: boolean } | null;

export const IN_CUP: Slot[] = [null, null, null, null, null];

/** The same dice with just these faces kept, choosing first those that are kept already. */
export function withKept(slots: Slot[], faces: number[]): Slot[] {
  const chosen = new Set<Slot>();
  for (const face of faces) {
    const free = slots.filter((slot) => slot?.face === face && !chosen.has(slot));
    chosen.add(free.find((slot) => slot?.kept) ?? free[0] ?? null);
  }
  return slots.map((slot) => slot && { face: slot.face, kept: chosen.has(slot) });
}

/** The slots once `kept` stay and `thrown` fill the gaps. */
export function arranged(slots: Slot[], kept: number[], thrown: number[]): Slot[] {
  const staying = withKept(slots, kept).map((slot) => (slot?.kept ? slot : null));
  // After a reload or a jump, the kept dice were never seen to land.
  const seen = staying.filter(Boolean).length === kept.length;
  const coming = [
    ...(seen ? [] : kept.map((face) => ({ face, kept: true }))),
    ...thrown.map((face) => ({ face, kept: false })),
  ];
  return (seen ? staying : IN_CUP).map((slot) => slot ?? coming.shift() ?? null);
}

export const keptFaces = (slots: Slot[]) => slots.flatMap((slot) => (slot?.kept ? slot.face : []));
