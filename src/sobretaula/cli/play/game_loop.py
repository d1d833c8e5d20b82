"""People and computers taking turns at one terminal, until the game ends or someone leaves."""

import shlex
import subprocess
import sys
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from rich.text import Text

from sobretaula.cli.console import err, language, out, say, words
from sobretaula.cli.ending import tell_ending
from sobretaula.cli.own_bot import OwnBot
from sobretaula.cli.play import pages, typed
from sobretaula.cli.play.saved import SavedGame
from sobretaula.cli.play.screen import Screen
from sobretaula.core.checks import check_can_play
from sobretaula.core.errors import IllegalMoveError, SobretaulaError
from sobretaula.core.game import DRAW_AT_MOST, Coach
from sobretaula.core.record import AgreedDraw, Event, Move, Resignation, TakeBack
from sobretaula.locales import Message, Seat


class GameLoop:
    def __init__(
        self,
        saved: SavedGame,
        seconds: float | None,
        seed: int | None,
        own_bots: Mapping[int, OwnBot],
    ) -> None:
        self._saved = saved
        self._game = saved.now.game
        self._bots = {
            seat: self._game.bot(player.bot, seconds, None if seed is None else abs(seed) + seat)
            for seat, player in enumerate(saved.record.players)
            if player.bot
        }
        self._own_bots = own_bots
        history = (message for step in saved.steps for message in step.tell())
        self._screen = Screen(saved.record.names(language()), history)
        self._notice: Text | None = None

    def run(self, greeting: Message) -> None:
        """Ctrl-C, the end of input and any failure all leave the game saved."""
        saved = self._saved
        self._set_notice(greeting, "dim")
        try:
            if self._bots and saved.now.outcome is None:
                with err.status(words(Message("play.warming_up"))):
                    self._game.warm_up()
                self._game.prepare(saved.now.rules)
            while saved.now.outcome is None:
                self._computer_acts() if saved.now.turn in self._bots else self._person_acts()
        except (KeyboardInterrupt, EOFError):
            out.print()
        finally:
            saved.save()
        path = _for_a_shell(str(saved.path))
        if saved.now.outcome is None:
            say(Message("play.saved", game=self._game.name, path=path))
        else:
            ending = Text(self._screen.words(tell_ending(saved.now)), "bold green")
            self._screen.show(saved.now, notice=ending, spare=2)
            say(Message("play.record", path=path))

    def _computer_acts(self) -> None:
        now = self._saved.now
        self._screen.pause(now)
        if now.dice_due:
            self._screen.tell(self._saved.throw("bot").tell())
        else:
            own = self._own_bots.get(now.turn)
            move = own.choose_legal(now.state) if own else self._bots[now.turn].choose(now.state)
            self._add(Move(seat=now.turn, by="bot", move=str(move)))

    def _person_acts(self) -> None:
        now, player = self._saved.now, Seat(self._saved.now.turn)
        self._saved.save()
        self._screen.show(now, [] if now.dice_due else typed.menu(now), self._notice)
        self._notice = None
        key = "play.prompt.only" if len(now.moves()) == 1 else "play.prompt.move"
        text = self._screen.ask(
            Message("play.prompt.throw" if now.dice_due else key, player=player)
        )
        try:
            if command := typed.command_in(text):
                self._run_command(command)
            elif now.dice_due and typed.is_throw(text):
                self._screen.tell(self._saved.throw("person").tell())
            else:
                self._add(Move(seat=now.turn, move=typed.move_in(now, text)))
        except SobretaulaError as error:
            self._set_notice(error.reason, "bold red")

    def _run_command(self, command: str) -> None:
        now = self._saved.now
        match command:
            case "hint":
                self._hint()
            case "moves":
                self._screen.page(pages.moves(now))
            case "undo":
                self._take_back()
            case "log":
                self._screen.page(self._screen.log())
            case "rules":
                self._screen.page(pages.rules(now))
            case "draw":
                self._offer_draw()
            case "resign":
                if self._agrees(Message("play.prompt.resign", player=Seat(now.turn))):
                    self._add(Resignation(seat=now.turn))
            case "quit":
                raise EOFError
            case "help":
                self._screen.page(pages.commands(now))

    @cached_property
    def _coach(self) -> Coach[Any]:
        return self._game.coach()

    def _hint(self) -> None:
        now = self._saved.now
        check_can_play(now)
        with err.status(words(Message("play.thinking"))):
            move = self._coach.analyse(now.state)[0].move
            why = self._coach.explain(now.state, move)
        self._set_notice(
            Message("play.hint", move=typed.label(self._game, move), why=why), "yellow"
        )

    def _take_back(self) -> None:
        """Undo the last move of any person. No consent is asked, since they share the screen."""
        earlier = self._saved.now.undo
        while earlier and earlier.turn in self._bots:
            earlier = earlier.undo
        if earlier is None:
            raise IllegalMoveError(Message("core.nothing_to_take_back"))
        self._add(TakeBack(seat=earlier.turn))

    def _offer_draw(self) -> None:
        now = self._saved.now
        draw = AgreedDraw(seat=now.turn)
        now.after(draw)  # Refuses what could never be agreed, before anyone is asked.
        for seat in set(range(now.players)) - {now.turn, *now.resigned}:
            if seat in self._bots:
                accepts = self._bots[seat].evaluate(now.state)[seat] <= DRAW_AT_MOST
            else:
                accepts = self._agrees(Message("play.prompt.draw", player=Seat(seat)))
            if not accepts:
                return self._set_notice(Message("play.draw_declined", player=Seat(seat)), "yellow")
        return self._add(draw)

    def _agrees(self, question: Message) -> bool:
        self._screen.show(self._saved.now)
        return typed.is_yes(self._screen.ask(question))

    def _add(self, event: Event) -> None:
        self._screen.tell(self._saved.add(event).tell())

    def _set_notice(self, message: Message, style: str) -> None:
        self._notice = Text(self._screen.words(message), style)


def _for_a_shell(path: str) -> str:
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)
