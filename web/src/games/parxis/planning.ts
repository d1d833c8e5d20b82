/** What the new-game screen must know of Parxís. The server still judges the table. */
import type { Rules } from "../../api/types";
import type { Planning } from "../game";

const USUAL_BOARD = 4;
const FOR_PARTNERS = ["team_wins", "help_partner", "capture_partner"];

const teamSize = (rules: Rules) => Number(rules.team_size ?? 1);
const smallestBoard = (players: number) => Math.max(USUAL_BOARD, players + (players % 2));

export const planning: Planning = {
  fit: (rules, players) => ({
    ...rules,
    board: Math.max(Number(rules.board), smallestBoard(players)),
  }),
  players: (rules, players) => teamSize(rules) * Math.max(2, Math.ceil(players / teamSize(rules))),
  teams(rules, players) {
    const count = players / teamSize(rules);
    if (count === players || count < 2 || !Number.isInteger(count)) return undefined;
    const seats = Array.from({ length: players }, (_, seat) => seat);
    return seats.slice(0, count).map((team) => seats.filter((seat) => seat % count === team));
  },
  colours: (rules) => Number(rules.board),
  offers(option, value, rules, players) {
    if (option === "board") return Number(value) >= smallestBoard(players);
    if (option === "six_counts") return rules.dice !== 2;
    return teamSize(rules) > 1 || !FOR_PARTNERS.includes(option);
  },
  shortcut: (players) => (players > USUAL_BOARD ? "quick" : undefined),
  // A throw and a move for each die. A computer takes as long as its animations.
  throwSeconds: (rules, by) => (by === "person" ? 3 : 1.5) * (1 + Number(rules.dice)),
};
