"""How a turn unfolds: throws, moves, bonuses and extra throws. Nothing here checks its input."""

from sobretaula.parxis.board import NEST, NO_SQUARE
from sobretaula.parxis.kernel import kernel, routine
from sobretaula.parxis.moves import (
    aim_of,
    dice_in_play,
    earns_throw,
    face_played,
    narrowing,
    piece_of,
    victim,
)
from sobretaula.parxis.position import (
    NOBODY,
    PIECES,
    Position,
    is_barrier,
    is_on_ring,
    relocate,
    square_of,
)

CAPTURE_BONUS, GOAL_BONUS = 20, 10
STREAK_ALLOWED = 2
# Without the penalty sixes go on for ever, but their count must fit in a byte.
_LONGEST_STREAK = 99


@routine
def throw(position: Position, die: int, other_die: int) -> None:
    """If any move is legal, one must be played. With one die, `other_die` is 0."""
    if is_punished(position, die, other_die):
        forfeit = forfeited(position)
        if forfeit != NOBODY:
            relocate(position, forfeit, NEST)
        pass_turn(position)
    else:
        again = earns_throw(position, die, other_die)
        position.streak = min(position.streak + 1, _LONGEST_STREAK) if again else 0
        position.die, position.other_die = max(die, other_die), min(die, other_die)
        offer(position)


@kernel
def is_punished(position: Position, die: int, other_die: int) -> bool:
    """The third 6 in a row is not played, nor is the third double."""
    at_risk = position.third_six_penalty and position.streak == STREAK_ALLOWED
    return bool(at_risk and earns_throw(position, die, other_die))


@kernel
def forfeited(position: Position) -> int:
    """It costs the piece last moved in this turn, unless that has left the ring."""
    piece = int(position.last_moved)
    return piece if piece != NOBODY and is_on_ring(position, piece) else NOBODY


@routine
def play_unchecked(position: Position, choice: int) -> None:
    """Make a legal move. A capture earns 20 steps, and reaching the goal 10."""
    piece, step = piece_of(position, choice), aim_of(position, choice)
    captured = victim(position, position.mover, step)
    _spend(position, choice)
    if captured != NOBODY:
        relocate(position, captured, NEST)
        position.bonus = CAPTURE_BONUS
    relocate(position, piece, step)
    position.last_moved = piece
    if step == position.goal:
        position.bonus = GOAL_BONUS
        if _is_home(position, position.mover):
            _come_home(position)
    offer(position)


@kernel
def _spend(position: Position, choice: int) -> None:
    """Use up the bonus, a die, or both dice if they bring a piece out between them."""
    if position.bonus:
        position.bonus = 0
        return
    left = square_of(position, piece_of(position, choice))
    if position.die == position.other_die and is_barrier(position, left):
        position.opened = left
    position.die += position.other_die - face_played(position, choice)
    position.other_die = 0


@kernel
def offer(position: Position) -> None:
    """Wait for the mover to play the bonus, or else a die. What no piece can play is lost."""
    while position.bonus or position.die:
        die, other_die = dice_in_play(position)
        position.legal = narrowing(position, position.mover, die, other_die, position.bonus)[-1]
        if position.legal:
            return
        if not position.bonus:
            break
        position.bonus = 0
    _await_throw(position)


@kernel
def _await_throw(position: Position) -> None:
    """A 6 or a double always earns another throw."""
    if position.streak:
        clear_throw(position)
    else:
        pass_turn(position)


@kernel
def clear_throw(position: Position) -> None:
    position.die = position.other_die = position.bonus = position.legal = 0
    position.opened = NO_SQUARE


@kernel
def pass_turn(position: Position) -> None:
    hand_over(position, _next(position, position.turn))


@kernel
def hand_over(position: Position, colour: int) -> None:
    """Begin the turn of this colour, or of the first after it that is not skipped."""
    clear_throw(position)
    position.streak, position.last_moved = 0, NOBODY
    while not (position.racing[colour] or (position.playing[colour] and position.help_partner)):
        colour = _next(position, colour)
    position.turn = colour
    position.mover = colour if position.racing[colour] else _next_racer(position, colour)


@kernel
def _next(position: Position, colour: int) -> int:
    return colour + 1 if colour + 1 < position.arms else 0


@kernel
def _next_racer(position: Position, colour: int) -> int:
    """The colour itself, or once it is home the next partner who is not."""
    team = position.team[colour]
    while not (position.racing[colour] and position.team[colour] == team):
        colour = _next(position, colour)
    return colour


@kernel
def _is_home(position: Position, colour: int) -> bool:
    home = 0
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        home += position.steps[piece] == position.goal
    return home == PIECES


@routine
def _come_home(position: Position) -> None:
    """The mover's team has its place, or else the turn may go on with a partner's pieces."""
    team, racing = position.team[position.mover], 0
    position.racing[position.mover] = False
    for colour in range(position.arms):
        racing += position.racing[colour] and position.team[colour] == team
    if position.first_home_wins or not racing:
        position.winner = team
        retire(position, team, position.play_on)
    elif position.help_partner:
        position.mover = _next_racer(position, position.turn)
        return
    clear_throw(position)
    position.streak = 0


@routine
def retire(position: Position, team: int, clears_board: bool) -> None:
    """Skip a team from now on, and perhaps take its pieces off the board."""
    for colour in range(position.arms):
        if position.team[colour] == team:
            position.playing[colour] = position.racing[colour] = False
            for n in range(PIECES if clears_board else 0):
                relocate(position, PIECES * colour + n, position.goal)
