"""What a throw or a move did, in sentences for the log."""

from collections.abc import Sequence

from sobretaula.generala.notation import Keep, parse
from sobretaula.generala.rules import NUMBERS
from sobretaula.generala.sheet import box_name
from sobretaula.generala.state import State
from sobretaula.locales import Message, Seat


def tell_move(before: State, move: str, after: State) -> list[Message]:
    played, player = parse(move), Seat(before.turn)
    if isinstance(played, Keep):
        if not played.faces:
            return [Message("generala.log.keeps_none", player=player)]
        return [Message("generala.log.keeps", player=player, dice=played.faces)]
    box, points = box_name(played.box), after.sheets[before.turn][played.box]
    if not points:
        return [Message("generala.log.crosses_out", player=player, box=box)]
    if before.served and played.box not in NUMBERS:
        return [Message("generala.log.scores_served", player=player, box=box, count=points)]
    return [Message("generala.log.scores", player=player, box=box, count=points)]


def tell_throw(before: State, dice: Sequence[int], after: State) -> list[Message]:
    player = Seat(before.turn)
    told = [Message("generala.log.throws", player=player, dice=tuple(dice))]
    if after.outcome:
        told.append(Message("generala.log.served_generala", player=player))
    return told
