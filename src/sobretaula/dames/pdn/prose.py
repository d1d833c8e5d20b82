"""Telling moves from the dates, scores and sizes that people write among them."""

import re

from sobretaula.dames.pdn.tokens import Token, begins_line, text_of, tidied

#: Of a board of 10 × 10, whose games must be found too, to be refused by name.
_HIGHEST_SQUARE = 50
#: The most that the numbers of two squares differ by, one jump apart.
_LONGEST_JUMP = 11
_DATE = re.compile(r"[0-9]{4}[-/.][0-9]|.*[-/.][0-9]{4}")
_GARBLED = re.compile(r"(?:\w{1,2}[-–—x×]){1,9}\w{0,2}\W?")
_NEXT_WORD = re.compile(r"[!?]*,?[ \t]+(\w\w?)")


def looks_like_move(token: Token) -> bool:
    """Whether a token in a sentence may be a move: not 8x8, 12-05-24 or 17:20."""
    if token.lastgroup == "figure":
        return _GARBLED.fullmatch(text_of(token)) is not None
    if token.lastgroup != "move":
        return False
    text = tidied(token["squares"])
    if text[0].isalpha():
        return True
    first, *others = squares = list(map(int, re.split("[-x]", text)))
    if first == others[0] or not all(0 < square <= _HIGHEST_SQUARE for square in squares):
        return False
    if ":" in token["squares"]:
        return _LONGEST_JUMP - 4 <= abs(first - others[0]) <= _LONGEST_JUMP
    return len(others) == 1 or "x" in text


def may_be_typo(token: Token) -> bool:
    """Whether a token that stands where a move should may be one mistyped, such as 2218."""
    text = text_of(token)
    has_early_digit = any(character.isdigit() for character in text[:4])
    return token.lastgroup == "figure" and has_early_digit and not _DATE.match(text)


def prominence(move: Token) -> int:
    """2 for a move that opens a line, 1 if it opens a sentence, and 0 if it is part of one."""
    word = _NEXT_WORD.match(move.string, move.end())
    if word and word[1].isalpha() and word[1].islower():
        return 0
    before = move.string[move.start() - 1 : move.start("move")].rstrip()
    return 2 if begins_line(move) else int(before.endswith((".", ":", "!", "?")))


def is_opening(move: str) -> bool:
    """Whether a move in its plain form is of the kind that opens a game."""
    return re.fullmatch("(?:9|1[012])-1[3-6]|[a-h]3-[a-h]4", move) is not None
