"""A head start: some of one seat's pieces begin already out."""

from sobretaula.core.errors import SetupError
from sobretaula.core.setup import Handicap
from sobretaula.locales import Message
from sobretaula.parxis.board import NEST, START
from sobretaula.parxis.seating import Seating

#: The safe squares that they begin on, as steps: yellow's are 12, 17 and 29. None is a start
#: square, which may be full, and no two pieces share one, which would be a barrier.
STEPS = (START + 7, START + 12, START + 24)


def opening_position(handicap: Handicap, seating: Seating) -> str:
    """The pieces come from the nest or, once that is empty, from the start square."""
    rules = seating.rules
    if handicap.size > rules.pieces:
        raise SetupError(Message("parxis.setup.handicap", count=rules.pieces))
    usual = [NEST] * (rules.pieces - rules.pieces_out) + [START] * rules.pieces_out
    ahead = [*STEPS[: handicap.size], *usual[handicap.size :]]
    return "/".join(
        ",".join(route[step] for step in (ahead if seat == handicap.seat else usual))
        for seat, route in enumerate(seating.routes)
    )
