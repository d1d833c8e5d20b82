"""From the text of a file to its games as they are written. It knows no rules."""

import re
from collections.abc import Iterator

from sobretaula.core.errors import quoted
from sobretaula.dames.pdn.movetext import MAX_DEPTH, MAX_PLIES, MAX_TOKENS, Movetext
from sobretaula.dames.pdn.prose import looks_like_move
from sobretaula.dames.pdn.tokens import (
    Scanner,
    Token,
    begins_line,
    line_breaks_before,
    number_of,
    text_of,
    tidied,
)
from sobretaula.dames.pdn.tree import Line, ParsedGame
from sobretaula.locales import Message

__all__ = ["MAX_DEPTH", "MAX_GAMES", "MAX_PLIES", "Parser"]

MAX_GAMES = 50_000

_TAGS = ("tag", "bare_tag")
_STARTS_A_GAME = (*_TAGS, "fen", "setup", "open_comment")
#: More than any game has. Looking for a tag ahead stops here.
_MAX_TAGS = 100


class Parser:
    def __init__(self, text: str) -> None:
        self._scanner = Scanner(text)
        #: Each place, outside the games, with something that may be a move.
        self.notices: list[Message] = []
        #: Whether the last game had only tags, and was ended by one of them coming again.
        self._tag_came_again = False

    def games(self) -> Iterator[ParsedGame]:
        """Comments between games go to the next one, unless they share a line with the last."""
        scanner, game = self._scanner, None
        while True:
            counted = scanner.count
            comments = self._pass_prose(game)
            is_over = scanner.token.lastgroup == "end"
            if game:
                for comment in comments if is_over else ():
                    game.main.add_note(comment)
                yield game
            if is_over:
                return
            game = ParsedGame(scanner.line(scanner.token), main=Line(notes=comments))
            game.prose = scanner.count - counted
            if game.prose > MAX_TOKENS:
                game.fault = (game.line, Message("pdn.too_much_prose"))
                scanner.skip_to_tag()
            elif self._read_header(game):
                Movetext(scanner, game).read()
            game.tokens = scanner.count - counted

    def _pass_prose(self, last: ParsedGame | None) -> list[str | Line]:
        """Move on to the start of a game, and give the comments on the way."""
        scanner, comments = self._scanner, list[str | Line]()
        last_token = scanner.count + MAX_TOKENS
        while scanner.count <= last_token and not self._starts_game(token := scanner.token):
            if begins_line(token):
                last = None
            if token.lastgroup == "open" and last:
                Movetext(scanner, last).read_note_after_result()
                continue
            scanner.take()
            if token.lastgroup == "comment":
                add = last.main.add_note if last else comments.append
                add(token["comment"][1:-1].strip())
            elif token.lastgroup == "move" and looks_like_move(token):
                line, text = scanner.line(token), quoted(token["squares"])
                self.notices.append(Message("pdn.passed_over", line=line, text=text))
        return comments

    def _starts_game(self, token: Token) -> bool:
        kind = token.lastgroup
        if kind == "move":
            return self._is_first_move(token)
        if kind == "lone_number" and text_of(token).startswith("1."):
            following = self._scanner.after(token)
            return following.lastgroup == "figure" and looks_like_move(following)
        if kind == "broken_tag":
            return re.match(r'\[\s*\w+\s*["“”]', token["broken_tag"]) is not None
        return kind == "end" or kind in _STARTS_A_GAME

    def _is_first_move(self, token: Token) -> bool:
        """Whether something like a move is more than a date or a score in a title."""
        has_point = bool(token["number"] and token["point"].strip())
        if has_point and (number_of(token) == 1 or begins_line(token)):
            return looks_like_move(token) or len(re.findall("[-x]", tidied(token["squares"]))) == 1
        if not looks_like_move(token):
            return False
        following = self._scanner.after(token)
        if following.lastgroup == "mark":
            following = self._scanner.after(following)
        if following.lastgroup == "move" and number_of(following) != 1:
            return looks_like_move(following)
        is_alone = begins_line(token) and following.lastgroup not in ("words", "figure", "move")
        return (is_alone and following.lastgroup not in _TAGS) or "x" in token["squares"]

    def _read_header(self, game: ParsedGame) -> bool:
        """Up to the first move. False if it comes to a tag that begins another game instead."""
        scanner, names = self._scanner, dict[str, str]()
        follows_bare_tags, self._tag_came_again = self._tag_came_again, False
        last_token = scanner.count + MAX_TOKENS
        while scanner.count < last_token:
            token = scanner.token
            if token.lastgroup in (*_TAGS, "fen"):
                name, value = _tag(token)
                is_first_again = bool(names) and name.lower() == next(iter(names))
                if (is_first_again and follows_bare_tags) or (
                    name.lower() in names and self._begins_another(game, token)
                ):
                    self._tag_came_again = name.lower() != "fen"
                    return False
                if len(names) < _MAX_TAGS:
                    game.tags.setdefault(names.setdefault(name.lower(), name), value)
            elif token.lastgroup == "comment":
                game.main.add_note(token["comment"][1:-1].strip())
            elif token.lastgroup == "broken_tag":
                game.fault = game.fault or (scanner.line(token), Message("pdn.broken_tag"))
            elif not (token.lastgroup == "words" and self._is_among_tags(token)):
                break
            scanner.take()
        return True

    def _is_among_tags(self, words: Token) -> bool:
        return self._scanner.after(words).lastgroup in (*_TAGS, "fen")

    def _begins_another(self, game: ParsedGame, repeated: Token) -> bool:
        """Whether a tag that comes again, before any move, starts a new game and is no typo."""
        name = _tag(repeated)[0].lower()
        if name == "fen" or (game.tags.text("FEN") and line_breaks_before(repeated) > 1):
            return True
        if name != next(iter(game.tags)).lower():
            return False
        token = repeated
        for _ in range(_MAX_TAGS):
            token = self._scanner.after(token)
            if token.lastgroup not in _TAGS:
                break
            other, value = _tag(token)
            if other.lower() == name or game.tags.text(other) not in ("", value.strip()):
                return True
        return False


def _tag(token: Token) -> tuple[str, str]:
    if token.lastgroup == "tag":
        value = token["value"]
        return token["name"], re.sub(r'\\([\\"])', r"\1", value) if "\\" in value else value
    if token.lastgroup == "fen":
        return "FEN", token["fen"].strip()
    name, _, value = token["bare_tag"][1:-1].partition(" ")
    return name, value.strip(" '‘’")
