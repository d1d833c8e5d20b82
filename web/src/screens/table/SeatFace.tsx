import type { Seat } from "../../api/types";
import { ComputerFace } from "../../design/ComputerFace";

export const hasFace = ({ bot }: Seat) => bot !== null;

/** A robot's face, or the one that a person has chosen, or nothing. */
export function SeatFace({ seat }: { seat: Seat }) {
  return seat.bot ? <ComputerFace level={seat.bot} /> : null;
}
