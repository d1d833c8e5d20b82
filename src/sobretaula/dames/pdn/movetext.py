"""Reading one game's moves, with the comments, variations and loose remarks among them.

A remark may mention moves. They are part of it only if the game then goes on from the very number
at which it stopped. Otherwise they are read as the game's own, so none is lost in silence.
"""

import re

from sobretaula.dames.pdn.prose import is_opening, looks_like_move, may_be_typo, prominence
from sobretaula.dames.pdn.results import NONE, result_in
from sobretaula.dames.pdn.tokens import (
    Scanner,
    Token,
    begins_line,
    is_reply,
    line_breaks_before,
    number_of,
    start_of,
    text_of,
    tidied,
)
from sobretaula.dames.pdn.tree import Line, ParsedGame, Ply
from sobretaula.locales import Message

#: More than the longest game that a table holds.
MAX_PLIES = 21_000
MAX_DEPTH = 50
#: The most tokens in a game, or between two games.
MAX_TOKENS = 4 * MAX_PLIES

_PROSE = ("words", "figure")
_IN_A_REMARK = (*_PROSE, "move", "result", "star", "lone_number", "mark", "close")
_ENDS_A_GAME = ("end", "tag", "fen")
#: Any other word after a square bracket, among moves, begins a comment and not a game.
_USUAL_TAGS = ("[Event ", "[White ", "[Black ", "[Date ", "[Site ", "[FEN ", "[GameType ")
#: PDN's own sign for the mark ``*``, which says that a move is the only good one.
ONLY_MOVE = "$7"
#: How books point from a move to a note on it. Some people number their moves so instead.
_NOTE_MARK = re.compile(r"\([0-9]{1,3}\)")
#: How many tokens past a move in a remark another with its number is looked for.
_LONGEST_REMARK = 200


class _BrokenError(Exception):
    """The rest of a game cannot be read."""

    def __init__(self, token: Token, why: Message) -> None:
        self.token, self.why = token, why


class Movetext:
    """Reads a game on from its tags, up to its result or the start of another game."""

    def __init__(self, scanner: Scanner, game: ParsedGame) -> None:
        self._scanner = scanner
        self._game = game
        self._last_token = scanner.count + MAX_TOKENS
        #: The last move number, whether it was written as ``1)``, and if its pair lacks a move.
        self._number = 0
        self._is_bracketed = False
        self._reply_is_due = False
        #: Up to this place in the text, no remark is followed by the number that comes next.
        self._searched_to = 0
        #: Whether the moves are numbered as ``(1)``. If not, the move that each such mark is on.
        self._numbers_look_like_marks = False
        self._marked: dict[str, Ply] = {}

    def read(self) -> None:
        try:
            while self._read_next():
                self._check_size(self._game.main)
        except _BrokenError as broken:
            self._give_up(broken)

    def read_note_after_result(self) -> None:
        """Round brackets that follow the result."""
        try:
            self._game.main.add_note(self._brackets(1))
        except _BrokenError as broken:
            self._give_up(broken)

    def _read_next(self) -> bool:
        """Read one piece of the main line, and say whether the game goes on."""
        token, main = self._scanner.token, self._game.main
        kind = token.lastgroup
        if mark := self._note_mark(token):
            self._read_note(mark, is_footnote=begins_line(token) and mark[0] in self._marked)
            return True
        if kind == "move":
            if self._restarts(token):
                return False
            if real := self._move_after_sentence(token):
                self._scanner.token = real
                return self._add_remark(token.string[start_of(token) : start_of(real)].strip())
            self._count(token)
        elif kind in _PROSE:
            return self._read_remark()
        elif kind == "open":
            note = self._brackets(1)
            if isinstance(note, str):
                return self._add_remark(note)
            main.add_note(note)
            return True
        elif kind == "tag" and token["name"].lower() == "result" and self._is_last(token):
            self._game.result = result_in(self._scanner.take()["value"])
            return False
        elif kind in _ENDS_A_GAME or text_of(token).startswith(_USUAL_TAGS):
            return False
        self._scanner.take()
        if kind == "result":
            self._game.result = result_in(token["result"])
        elif kind == "star":
            return self._read_star(token)
        elif kind in ("aside", "bare_tag"):
            return self._add_remark(text_of(token)[1:-1].strip())
        else:
            self._add_token(main, token)
        return kind != "result"

    def _read_note(self, mark: re.Match[str], *, is_footnote: bool) -> None:
        """The mark stays as a comment on its move, and so does the line that explains it."""
        text, end = self._scanner.text, mark.end()
        if is_footnote:
            end = len(text) if (line_end := text.find("\n", end)) < 0 else line_end
        else:
            self._marked[mark[0]] = self._game.main.plies[-1]
        self._marked[mark[0]].notes.append(text[mark.start() : end].strip())
        self._scanner.go_to(end)

    def _read_star(self, star: Token) -> bool:
        """It ends the game, unless the same game plainly goes on: then it marks a move."""
        following = self._scanner.token
        if following.lastgroup == "move":
            same_line = not begins_line(following)
            if self._game.main.plies and number_of(following):
                goes_on = self._resumes(following) or is_reply(following)
            else:
                goes_on = same_line and (bool(self._game.main.plies) or begins_line(star))
            if goes_on:
                return True
        self._game.result = NONE
        return False

    def _read_remark(self) -> bool:
        scanner, main = self._scanner, self._game.main
        first, counted = scanner.token, scanner.count
        doubtful = self._pass_remark()
        self._game.prose += scanner.count - counted
        following = scanner.token
        if doubtful and not self._resumes(following):
            self._searched_to = following.start()
            scanner.token = following = doubtful
        text = scanner.text[start_of(first) : start_of(following)].rstrip(" \t\n,;|-*")
        is_for_a_move = self._skips_a_move(following)
        if is_for_a_move or (following is doubtful and doubtful.lastgroup == "figure"):
            slip = first if is_for_a_move else scanner.take()
            main.plies.append(Ply(text_of(slip), line=scanner.line(slip)))
            return True
        ends_here = following.lastgroup in _ENDS_A_GAME or self._restarts(following)
        if begins_line(first) and following.lastgroup == "move" and not ends_here:
            self._game.headings[scanner.line(following)] = text
        # What follows a game, apart from it, is a title or a signature.
        is_apart = ends_here and begins_line(first) and not result_in(text.partition("\n")[0])
        return not is_apart and self._add_remark(text)

    def _pass_remark(self) -> Token | None:
        """Move on to the end of a remark, and give the first token in it that may be a move."""
        scanner, first = self._scanner, self._scanner.take()
        is_title = begins_line(first) and scanner.token.lastgroup == "words"
        is_typo = looks_like_move(first) or (may_be_typo(first) and not is_title)
        doubtful = first if is_typo else None
        while (token := scanner.token).lastgroup in _IN_A_REMARK:
            kind = token.lastgroup
            if doubtful and token.start() <= self._searched_to:
                break
            if kind in ("move", "result", "star") and begins_line(token):
                break
            if self._resumes(token):
                scanner.token = self._real_move(token)
                break
            if kind == "move" and self._restarts(token):
                break
            if not doubtful and (kind in ("result", "star") or looks_like_move(token)):
                doubtful = token
            scanner.take()
            self._check_size(self._game.main)
        return doubtful

    def _real_move(self, first: Token) -> Token:
        """A remark may mention a move by the number that is due, before the one that was played.

        The one that stands out most from the prose is the game's, and the first if none does.
        """
        best = token = first
        has_prose = False
        for _ in range(_LONGEST_REMARK if self._game.main.plies else 0):
            token = self._scanner.after(token)
            has_prose |= token.lastgroup == "words" or token[0].startswith(".")
            if has_prose and self._resumes(token):
                best = max(best, token, key=prominence)
            elif token.lastgroup in (*_ENDS_A_GAME, "result", "star") or self._restarts(token):
                break
            if token.lastgroup == "move" and begins_line(token):
                break
        return best

    def _move_after_sentence(self, first: Token) -> Token | None:
        """The game's move, if this one only begins a remark, as in ``2... 23-19 loses.``"""
        if not first["number"] or not begins_line(first) or prominence(first):
            return None
        real = self._real_move(first)
        sentence = first.string[start_of(first) : start_of(real)].rstrip()
        return real if sentence.endswith((".", "!", "?")) else None

    def _add_remark(self, text: str) -> bool:
        """Keep it as a comment. If it gives the result, that may end the game."""
        self._game.main.add_note(text)
        following = self._scanner.token
        result = result_in(text.partition("\n")[0]) if self._game.main.plies else None
        if result is None or self._resumes(following):
            return True
        if following.lastgroup == "move" and not begins_line(following):
            return True
        if following.lastgroup == "move" and not is_opening(tidied(following["squares"])):
            return True
        self._game.result = result
        if following.lastgroup == "result":
            self._game.result = result_in(self._scanner.take()["result"])
        return False

    def _brackets(self, depth: int) -> Line | str:
        """Round brackets hold a variation if they have only moves, and else a comment."""
        scanner, line, has_prose = self._scanner, Line(), False
        opening = scanner.take()
        if depth > MAX_DEPTH:
            raise _BrokenError(opening, Message("pdn.too_deep", limit=MAX_DEPTH))
        while (token := scanner.token).lastgroup not in ("end", "tag"):
            self._check_size(line)
            if token.lastgroup == "open":
                line.add_note(self._brackets(depth + 1))
                continue
            # As in "(see game 3) 26x19", where "3)" is no move number.
            is_closed_by_number = ")" in (token["point"] or "") and text_of(token)[0] != "("
            if is_closed_by_number and (has_prose or not self._is_bracketed):
                end, has_prose = scanner.text.index(")", start_of(token)), True
                scanner.go_to(end + 1)
            elif scanner.take().lastgroup == "close":
                end = token.end() - 1
            else:
                has_prose |= token.lastgroup in (*_PROSE, "aside", "bare_tag", "fen")
                self._add_token(line, token)
                continue
            text = scanner.text[opening.end() : end].strip()
            return text if has_prose or (text and not line.plies) else line
        raise _BrokenError(opening, Message("pdn.open_variation"))

    def _add_token(self, line: Line, token: Token) -> None:
        kind = token.lastgroup
        if kind == "move":
            marks = ["*"] if token["forced"] else []
            line.plies.append(Ply(tidied(token["squares"]), marks, [], self._scanner.line(token)))
        elif kind == "comment":
            line.add_note(token["comment"][1:-1].strip())
        elif kind == "open_comment":
            raise _BrokenError(token, Message("pdn.open_comment"))
        elif kind == "mark" and line.plies:
            line.plies[-1].marks.append("*" if token["mark"] == ONLY_MOVE else token["mark"])
        elif kind == "setup":
            line.plies.append(Ply(f'/FEN "{token["position"]}"/', line=self._scanner.line(token)))
        elif kind in ("result", "star", "close", "broken_tag"):
            line.plies.append(Ply(text_of(token), line=self._scanner.line(token)))

    def _count(self, move: Token) -> None:
        if move["number"]:
            self._number, self._reply_is_due = int(move["number"]), not is_reply(move)
            self._is_bracketed = ")" in move["point"]
            self._numbers_look_like_marks = text_of(move).startswith("(")
            self._game.is_numbered = True
        elif self._game.main.plies and self._game.main.plies[-1].is_huff:
            return  # A huff and the move after it are one turn.
        elif self._game.is_numbered:
            self._reply_is_due = False
        else:
            self._reply_is_due = not self._reply_is_due
            self._number += self._reply_is_due

    def _note_mark(self, token: Token) -> re.Match[str] | None:
        """The ``(1)`` that a token begins with, unless it is the number of a move."""
        mark = _NOTE_MARK.match(token.string, start_of(token)) if self._game.main.plies else None
        if mark is None or token.lastgroup != "move":
            return mark
        if self._numbers_look_like_marks:
            touches_move = token.start() == mark.start()
            return mark if touches_move and not self._resumes(token) else None
        return None if begins_line(token) and mark[0] not in self._marked else mark

    def _resumes(self, token: Token) -> bool:
        """Whether it is a move whose number comes next."""
        if token.lastgroup != "move" or not token["number"]:
            return False
        if not self._game.main.plies:
            return number_of(token) == 1
        if self._reply_is_due:
            return is_reply(token) and number_of(token) == self._number
        return not is_reply(token) and number_of(token) == self._number + 1

    def _skips_a_move(self, token: Token) -> bool:
        """Whether it is a move whose number shows that one is missing before it."""
        number = number_of(token) if self._game.is_numbered and not self._note_mark(token) else None
        return number is not None and number > self._number + (not self._reply_is_due)

    def _restarts(self, token: Token) -> bool:
        """Whether it is the first move of another game."""
        plies = self._game.main.plies
        if number_of(token) != 1 or is_reply(token) or not plies or plies[-1].setup:
            return False
        if self._note_mark(token):
            return False
        # Some programs put the number before both moves of a pair.
        is_apart = len(plies) > 1 or line_breaks_before(token) > 1
        return is_apart or is_opening(tidied(token["squares"]))

    def _is_last(self, tag: Token) -> bool:
        """Whether a tag after the moves closes this game, and does not open the next."""
        following = self._scanner.after(tag)
        is_alone = following.lastgroup == "end" or line_breaks_before(following) > 1
        return is_alone and not self._game.tags.text("Result")

    def _check_size(self, line: Line) -> None:
        if self._scanner.count > self._last_token or len(line.plies) > MAX_PLIES:
            del line.plies[MAX_PLIES:]
            raise _BrokenError(self._scanner.token, Message("pdn.too_long", limit=MAX_PLIES))

    def _give_up(self, broken: _BrokenError) -> None:
        """What could not be read is kept, as a comment."""
        scanner = self._scanner
        self._game.fault = self._game.fault or (scanner.line(broken.token), broken.why)
        scanner.skip_to_tag()
        if rest := scanner.text[start_of(broken.token) : start_of(scanner.token)].strip("{ \t\n"):
            self._game.main.add_note(rest)
