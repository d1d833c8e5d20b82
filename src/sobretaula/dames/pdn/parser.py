"""From the text of a file to its games as they are written. It knows no rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sobretaula.core.errors import RecordError
from sobretaula.dames.pdn.tokens import GAME_START, NEXT_TAG, TOKEN, tidied
from sobretaula.dames.pdn.tree import Line, Ply, Tags
from sobretaula.locales import Message

MAX_GAMES = 50_000
MAX_PLIES = 10_000
MAX_DEPTH = 50


@dataclass
class Written:
    """A game's text, in pieces. `fault` is a line of the file and what is broken there."""

    line: int
    tags: Tags = field(default_factory=Tags)
    main: Line = field(default_factory=Line)
    result: str | None = None
    fault: tuple[int, Message] | None = None


def parse(text: str) -> list[Written]:
    """Every game of a file. Prose between games is passed over."""
    games: list[Written] = []
    for game in _Reader(text).games():
        games.append(game)
        if len(games) > MAX_GAMES:
            raise RecordError(Message("pdn.too_many_games", limit=MAX_GAMES))
    return games


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._at = 0
        self._counted = (0, 1)

    def games(self) -> Iterator[Written]:
        """Comments between games go to the next one, unless they share a line with the last."""
        last, ended_on = None, 0
        comments: list[str | Line] = []
        while start := GAME_START.search(self._text, self._at):
            self._at = start.start()
            token = self._peek()
            if start["aside"] and (token["comment"] is None or token["closed"]):
                self._at = token.end()
                if token["comment"] and last and self._line(token) == ended_on:
                    last.main.add_note(token["said"].strip())
                elif token["comment"]:
                    comments.append(token["said"].strip())
                continue
            last = Written(self._line(token), main=Line(notes=comments))
            self._read_tags(last)
            self._read_moves(last)
            yield last
            comments, ended_on = [], self._line_at(self._at)
        if last:
            for comment in comments:
                last.main.add_note(comment)

    def _read_tags(self, game: Written) -> None:
        """Up to the first move, or to a tag that only another game could repeat."""
        seen: dict[str, str] = {}
        while self._at < len(self._text):
            token = self._peek()
            if token["tag"] or token["bare_tag"]:
                name, value = _tag(token)
                key = seen.get(name.lower())
                if key and (key.lower() == "fen" or key == next(iter(game.tags))):
                    return
                key = seen.setdefault(name.lower(), name)
                game.tags.setdefault(key, value)
            elif token["closed"]:
                game.main.add_note(token["said"].strip())
            elif token["word"] and token["word"].startswith("["):
                game.fault = game.fault or (self._line(token), Message("pdn.broken_tag"))
            elif token["ignored"] is None:
                return
            self._at = token.end()

    def _read_moves(self, game: Written) -> None:
        """Up to the result, or to the start of another game."""
        open_lines = [(game.main, game.line)]
        for _ in range(MAX_PLIES * 10):
            token, line = self._peek(), open_lines[-1][0]
            in_main = line is game.main
            if self._at == len(self._text) or self._is_beyond(game, token, in_main):
                break
            self._at = token.end()
            if token["result"] and in_main:
                game.result = tidied(token["result"])
                return None
            if token["open"]:
                if len(open_lines) > MAX_DEPTH:
                    return self._give_up(game, token, Message("pdn.too_deep", limit=MAX_DEPTH))
                open_lines.append((Line(), self._line(token)))
                line.add_note(open_lines[-1][0])
            elif token["close"] and not in_main:
                open_lines.pop()
            elif token["comment"] and not token["closed"]:
                return self._give_up(game, token, Message("pdn.open_comment"))
            elif len(line.plies) < MAX_PLIES:
                self._add(line, token)
            else:
                return self._give_up(game, token, Message("pdn.too_long", limit=MAX_PLIES))
        else:
            return self._give_up(game, token, Message("pdn.too_long", limit=MAX_PLIES))
        if len(open_lines) > 1:
            game.fault = game.fault or (open_lines[-1][1], Message("pdn.open_variation"))
        return None

    def _add(self, line: Line, token: re.Match[str]) -> None:
        if token["move"]:
            marks = [token["star"]] if token["star"] else []
            notes: list[str | Line] = [token["remark"]] if token["remark"] else []
            line.plies.append(Ply(tidied(token["move"]), marks, notes, self._line(token)))
        elif token["comment"]:
            line.add_note(token["said"].strip())
        elif token["mark"] and line.plies:
            line.plies[-1].marks.append(token["mark"])
        elif word := token["word"] or token["close"] or token["result"]:
            line.plies.append(Ply(word, line=self._line(token)))

    def _is_beyond(self, game: Written, token: re.Match[str], in_main: bool) -> bool:
        """Whether a game with no result has ended before this token."""
        if token["tag"] or token["bare_tag"]:
            return True
        if not in_main or not game.main.plies or token[0].count("\n") < 2:
            return False
        if token["number"]:
            return token["number"].strip() == "1." and len(game.main.plies) > 1
        if token["word"] and game.main.plies[-1].squares:
            start = GAME_START.search(self._text, token.start("word"))
            is_prose = not token["word"][0].isdigit()
            return is_prose and (start is None or start[0].startswith(("[", "1.")))
        return False

    def _give_up(self, game: Written, token: re.Match[str], why: Message) -> None:
        game.fault = game.fault or (self._line(token), why)
        next_tag = NEXT_TAG.search(self._text, self._at)
        assert next_tag
        self._at = next_tag.start()

    def _peek(self) -> re.Match[str]:
        token = TOKEN.match(self._text, self._at)
        assert token, "every character begins some token"
        return token

    def _line(self, token: re.Match[str]) -> int:
        return self._line_at(token.end() - len(token[0].lstrip()))

    def _line_at(self, position: int) -> int:
        """Counts on from the last position asked for, which is never a later one."""
        since, line = self._counted
        self._counted = (max(position, since), line + self._text.count("\n", since, position))
        return self._counted[1]


def _tag(token: re.Match[str]) -> tuple[str, str]:
    if token["tag"]:
        return token["name"], re.sub(r'\\([\\"])', r"\1", token["value"])
    name, _, value = token["bare_tag"][1:-1].partition(" ")
    return name, value.strip(" '‘’")
