"""What a throw or a move did, in sentences for the log."""

from sobretaula.locales import Message, Seat
from sobretaula.parxis import turn
from sobretaula.parxis.board import GOAL, NEST, PLACES
from sobretaula.parxis.moves import AGAIN_FACE, ENTRY_FACE, count_of
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import NOBODY, PIECES
from sobretaula.parxis.refusals import obstacle
from sobretaula.parxis.state import State


def tell_throw(before: State, die: int, after: State) -> list[Message]:
    player, position = Seat(before.turn), before._position
    if turn.is_third_six(position, die):
        return [Message("parxis.log.third_six", player=player), _penalty(before)]
    count = count_of(position, before._side(before.turn), die)
    if count == die:
        told = [Message("parxis.log.throws", player=player, face=die)]
    else:
        told = [Message("parxis.log.throws_long_six", player=player, steps=count)]
    if after.die is None:
        told.append(Message("parxis.log.cannot_play"))
        told += _obstacles(before, die)
        if die == AGAIN_FACE:
            told.append(Message("parxis.log.again", player=player))
    return told


def tell_move(before: State, move: Move | str, after: State) -> list[Message]:
    player, walk = Seat(before.turn), before._walk(move)
    places, origin, target = PLACES[walk.piece // PIECES], walk.origin, walk.target
    if origin == NEST:
        told = [Message("parxis.log.enters", player=player, square=places[target])]
    elif target == GOAL:
        told = [Message("parxis.log.reaches_goal", player=player, origin=places[origin])]
    elif GOAL in walk.path:
        told = [Message("parxis.log.bounces", player=player, target=places[target])]
    else:
        ends = {"origin": places[origin], "target": places[target]}
        told = [Message("parxis.log.moves", player=player, **ends)]
    if walk.captures:
        owner = Seat(before._seat_of(walk.captive))
        told.append(Message("parxis.log.captures", player=player, owner=owner))
    if after.finished != before.finished:
        told.append(Message("parxis.log.finishes", player=player))
    elif after.bonus:
        told.append(Message("parxis.log.bonus", player=player, steps=after.bonus))
    else:
        if walk.captures or target == GOAL:
            lost = turn.GOAL_BONUS if target == GOAL else turn.CAPTURE_BONUS
            told.append(Message("parxis.log.bonus_lost", steps=lost))
        if after.sixes:
            told.append(Message("parxis.log.again", player=player))
    return told


def _penalty(state: State) -> Message:
    position = state._position
    piece = int(position["last_moved"])
    if piece == NOBODY:
        return Message("parxis.log.nothing_moved")
    if turn.forfeited(position) == NOBODY:
        return Message("parxis.log.spared")
    return Message("parxis.log.forfeits", square=PLACES[piece // PIECES][position["steps"][piece]])


def _obstacles(state: State, die: int) -> list[Message]:
    """Each different thing that stops a piece. The nest is mentioned only when it matters."""
    position = state._position
    steps = position["steps"].tolist()
    waiting = {steps[p]: p for p in state._pieces_of(state.turn) if steps[p] != GOAL}
    out = [p for step, p in waiting.items() if step != NEST]
    pieces = out if out and die != ENTRY_FACE else waiting.values()
    return list(dict.fromkeys(filter(None, (obstacle(position, p, die, 0) for p in pieces))))
