"""The tables at which Parxís is measured, and the command line that picks among them."""

import argparse

from sobretaula.parxis import Rules

TABLES = {
    "two": (Rules(), 2),
    "four": (Rules(), 4),
    "pairs": (Rules(team_size=2), 4),
    "two-dice": (Rules(dice=2), 2),
    "six": (Rules(board=6), 6),
    "eight": (Rules(board=8), 8),
    "threes": (Rules(board=6, team_size=3), 6),
    "four-pairs": (Rules(board=8, team_size=2), 8),
    "two-dice-pairs": (Rules(dice=2, team_size=2), 4),
    "quick-four": (Rules.preset("quick"), 4),
    "quick-eight": (Rules.preset("quick", board=8), 8),
}


def parser_for(description, games):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--games", type=int, default=games)
    return parser


def seated(table, ours, rival):
    """A bot for each seat: ours for one team, and the rival for all the others."""
    rules, players = TABLES[table]
    return [rival if seat % (players // rules.team_size) else ours for seat in range(players)]
