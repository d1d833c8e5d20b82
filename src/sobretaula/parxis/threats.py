"""Who can capture whom with the next throw: for the network's inputs and the coach's reasons."""

from sobretaula.parxis.board import LAST_RING, NEST, SAFE, START, STEP
from sobretaula.parxis.moves import AGAIN_FACE, ENTRY_FACE, count_of, legal_pieces, victim
from sobretaula.parxis.position import PIECES, Position, colour_of, is_full, kernel, square_of


@kernel
def is_on_ring(position: Position, piece: int) -> bool:
    return bool(NEST < position.steps[piece] <= LAST_RING)


@kernel
def is_exposed(position: Position, piece: int) -> bool:
    """Alone on a ring square that is not safe."""
    square = square_of(position, piece)
    return is_on_ring(position, piece) and not SAFE[square] and not is_full(position, square)


@kernel
def hitting_face(position: Position, hunter: int, prey: int) -> int:
    """The face with which one piece could legally capture another that is on the ring, or 0."""
    colour = colour_of(hunter)
    step = STEP[colour, square_of(position, prey)]
    distance = step - position.steps[hunter]
    if position.steps[hunter] == NEST:
        face = ENTRY_FACE if step == START else 0
    elif distance == count_of(position, colour, AGAIN_FACE):
        face = AGAIN_FACE
    else:
        face = distance if 0 < distance < AGAIN_FACE else 0
    if not face or victim(position, colour, step) != prey:
        return 0
    return face if legal_pieces(position, colour, face, 0) >> (hunter % PIECES) & 1 else 0
