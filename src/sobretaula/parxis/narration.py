"""What a throw or a move did, in sentences for the log."""

from collections.abc import Sequence

from sobretaula.locales import Message, Seat
from sobretaula.parxis import moves, turn
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import NOBODY, PIECES
from sobretaula.parxis.refusals import needs_entry_face, obstacle
from sobretaula.parxis.state import State, position_of, seating_of
from sobretaula.parxis.walks import Walk


def tell_throw(before: State, dice: Sequence[int], after: State) -> list[Message]:
    player, (die, other_die) = Seat(before.turn), (*map(int, dice), 0)[:2]
    at_risk = before.sixes + before.doubles == turn.STREAK_ALLOWED
    if at_risk and turn.is_punished(position_of(before), die, other_die):
        key = "parxis.log.third_double" if other_die else "parxis.log.third_six"
        return [Message(key, player=player), _penalty(before)]
    if other_die:
        told = [Message("parxis.log.throws_two", player=player, face=die, other=other_die)]
    elif die == moves.AGAIN_FACE and (count := _count_of_six(before)) != die:
        told = [Message("parxis.log.throws_long_six", player=player, steps=count)]
    else:
        told = [Message("parxis.log.throws", player=player, face=die)]
    if not after.walks():
        told += [Message("parxis.log.cannot_play"), *_obstacles(before, die, other_die)]
        told += _again(after)
    return told


def tell_move(before: State, move: Move | str, after: State) -> list[Message]:
    player, walk = Seat(before.turn), before.walk(move)
    told = [_way(player, walk)]
    if walk.captured:
        owner = Seat(before.colours.index(walk.captured))
        told.append(Message("parxis.log.captures", player=player, owner=owner))
    if after.finished != before.finished:
        told.append(Message("parxis.log.finishes", player=Seat(before.moving)))
        if before.turn in seating_of(after).out or not before.rules.help_partner:
            return told + _team_finishes(before, after)
        partner = Seat(_helped(after, before.turn))
        told.append(Message("parxis.log.helps", player=player, partner=partner))
    if after.bonus:
        return [*told, Message("parxis.log.bonus", player=player, steps=after.bonus)]
    if walk.captures or walk.move.destination == "goal":
        lost = turn.CAPTURE_BONUS if walk.captures else turn.GOAL_BONUS
        told.append(Message("parxis.log.bonus_lost", steps=lost))
    if not after.walks() and (unplayed := sum(before.dice) - sum(walk.dice)):
        told.append(Message("parxis.log.die_lost", face=unplayed))
    return told + _again(after)


def _way(player: Seat, walk: Walk) -> Message:
    origin, target = walk.move.origin, walk.move.destination
    if origin == "nest":
        return Message("parxis.log.enters", player=player, square=target)
    if target == "goal":
        return Message("parxis.log.reaches_goal", player=player, origin=origin)
    if "goal" in walk.path:
        return Message("parxis.log.bounces", player=player, target=target)
    return Message("parxis.log.moves", player=player, origin=origin, target=target)


def _again(after: State) -> list[Message]:
    owed = after.dice_due and (after.sixes or after.doubles)
    return [Message("parxis.log.again", player=Seat(after.turn))] if owed else []


def _helped(state: State, seat: int) -> int:
    """The next partner in turn order who is not home."""
    racing = set(seating_of(state).team_of(seat)).difference(state.finished)
    return min(racing, key=lambda partner: (partner - seat) % state.players)


def _team_finishes(before: State, after: State) -> list[Message]:
    """That a team has its place is news only if the game goes on."""
    team = seating_of(after).team_of(before.turn)
    if len(team) == 1 or after.outcome or team not in seating_of(after).placed:
        return []
    return [Message("parxis.log.team_finishes", players=tuple(map(Seat, team)))]


def _penalty(state: State) -> Message:
    position = position_of(state)
    piece = int(position["last_moved"])
    if piece == NOBODY:
        return Message("parxis.log.nothing_moved")
    if turn.forfeited(position) == NOBODY:
        return Message("parxis.log.spared")
    return Message("parxis.log.forfeits", square=state.pieces[state.moving][piece % PIECES])


def _count_of_six(state: State) -> int:
    colour = seating_of(state).numbers[state.moving]
    return moves.count_of(position_of(state), colour, moves.AGAIN_FACE)


def _obstacles(state: State, *faces: int) -> list[Message]:
    """Each different thing that stops a piece. The nest is mentioned only when it matters."""
    dice, entry_face = sorted(faces, reverse=True), state.rules.enter_on
    position = position_of(state)
    waiting = {place: n for n, place in enumerate(state.pieces[state.moving]) if place != "goal"}
    if entry_face not in (*dice, sum(dice)):
        waiting.pop("nest", None)
        if not waiting:
            return [needs_entry_face(position)]
    position["die"], position["other_die"] = dice
    choices = [
        PIECES * index + n
        for index, face in enumerate(dice)
        for place, n in waiting.items()
        # With the face that enters, the other die says nothing of the nest.
        if face and not (place == "nest" and entry_face in dice and face != entry_face)
    ]
    return list(dict.fromkeys(filter(None, (obstacle(position, choice) for choice in choices))))
