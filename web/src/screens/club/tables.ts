/** A club's unfinished tables and planillas, in words. */
import { seatNames, t, written } from "../../words";
import type { Club, ClubTable } from "./feed";

const isOpen = (seat?: ClubTable["seats"][number]) => !seat?.name && !seat?.bot;

export const openSeats = (table: ClubTable) => table.seats.filter(isOpen).length;

export const addressOf = ({ kind, id }: ClubTable) => `/${kind === "planilla" ? "p" : "t"}/${id}`;

export function myTables({ tables, you }: Club): ClubTable[] {
  return tables.filter(({ seats }) => seats.some((seat) => seat.member === you.member));
}

export function playersAt({ seats }: ClubTable): string {
  return written(seatNames(seats).filter((_, number) => !isOpen(seats[number])));
}

/** "Dames: Anna and Pere". */
export function tableInWords(table: ClubTable): string {
  return `${t(`${table.game}.name`)}: ${playersAt(table)}`;
}
