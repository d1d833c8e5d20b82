"""How a turn unfolds: throws, moves, bonuses and extra throws. Nothing here checks its input."""

from sobretaula.parxis.board import GOAL, LAST_RING, NEST
from sobretaula.parxis.moves import AGAIN_FACE, landing, legal_pieces, victim
from sobretaula.parxis.position import COLOUR_COUNT, NOBODY, PIECES, Position, kernel, relocate

CAPTURE_BONUS, GOAL_BONUS = 20, 10
SIXES_ALLOWED = 2
# Without the penalty sixes go on for ever, but their count must fit in a byte.
_MOST_SIXES = 99


@kernel
def throw(position: Position, die: int) -> None:
    """If any move is legal, one must be played. If none is, the throw passes by itself."""
    if is_third_six(position, die):
        forfeit = forfeited(position)
        if forfeit != NOBODY:
            relocate(position, forfeit, NEST)
        _pass_turn(position)
    else:
        position.sixes = min(position.sixes + 1, _MOST_SIXES) if die == AGAIN_FACE else 0
        _offer(position, die, 0)


@kernel
def is_third_six(position: Position, die: int) -> bool:
    punished = position.third_six_penalty and position.sixes == SIXES_ALLOWED
    return bool(punished and die == AGAIN_FACE)


@kernel
def forfeited(position: Position) -> int:
    """A third 6 costs the piece last moved in this turn, unless it has left the ring."""
    piece = int(position.last_moved)
    return piece if piece != NOBODY and position.steps[piece] <= LAST_RING else NOBODY


@kernel
def play_unchecked(position: Position, piece: int) -> None:
    """Make a legal move. A capture earns 20 steps, and reaching the goal 10."""
    colour = position.turn
    step = landing(position, piece, position.die, position.bonus)
    captured = victim(position, colour, step)
    if captured != NOBODY:
        relocate(position, captured, NEST)
    relocate(position, piece, step)
    position.last_moved = piece
    if step == GOAL and _all_home(position, colour):
        position.finisher = colour
        withdraw(position, colour)
    elif step == GOAL or captured != NOBODY:
        _offer(position, 0, GOAL_BONUS if step == GOAL else CAPTURE_BONUS)
    else:
        _await_throw(position)


@kernel
def withdraw(position: Position, colour: int) -> None:
    """Take a colour's pieces off the board, and skip it from now on."""
    position.playing[colour] = False
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        relocate(position, piece, GOAL)
    if colour == position.turn:
        _pass_turn(position)
    elif position.legal:
        _offer(position, position.die, position.bonus)


@kernel
def _offer(position: Position, die: int, bonus: int) -> None:
    """Wait for the mover to play a die or a bonus, which is lost if no piece can."""
    position.die, position.bonus = die, bonus
    position.legal = legal_pieces(position, position.turn, die, bonus)
    if not position.legal:
        _await_throw(position)


@kernel
def _await_throw(position: Position) -> None:
    """A 6 always earns another throw."""
    if position.sixes:
        position.die = position.bonus = position.legal = 0
    else:
        _pass_turn(position)


@kernel
def _pass_turn(position: Position) -> None:
    position.die = position.bonus = position.legal = position.sixes = 0
    position.last_moved = NOBODY
    position.turn = (position.turn + 1) % COLOUR_COUNT
    while not position.playing[position.turn]:
        position.turn = (position.turn + 1) % COLOUR_COUNT


@kernel
def _all_home(position: Position, colour: int) -> bool:
    home = 0
    for piece in range(PIECES * colour, PIECES * (colour + 1)):
        home += position.steps[piece] == GOAL
    return home == PIECES
