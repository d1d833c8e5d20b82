"""Why a move is refused, in words: the generator's verdicts, turned into messages."""

from sobretaula.locales import Message
from sobretaula.parxis import moves
from sobretaula.parxis.board import GOAL, NEST, PLACES, START
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import PIECES, Position, barriers_ahead


def refusal(position: Position, own: range, move: Move) -> Message:
    """The rule that an illegal move breaks. `own` are the mover's pieces."""
    places = PLACES[position["turn"]]
    piece = next((p for p in own if places[position["steps"][p]] == move.origin), None)
    if piece is None:
        return Message("parxis.refusal.no_piece", place=spoken(move.origin))
    die, bonus = int(position["die"]), int(position["bonus"])
    if stopped := obstacle(position, piece, die, bonus):
        return stopped
    match moves.duty(position, piece):
        case moves.MUST_ENTER:
            return Message("parxis.refusal.must_enter")
        case moves.MUST_OPEN:
            return Message("parxis.refusal.must_open")
        case moves.MUST_CAPTURE:
            return Message("parxis.refusal.must_capture")
    right = Move(move.origin, places[moves.landing(position, piece, die, bonus)])
    if right.origin == places[NEST]:
        return Message("parxis.refusal.enters_on_start", square=right.target)
    count = bonus + moves.count_of(position, piece // PIECES, die)
    return Message("parxis.refusal.wrong_count", steps=count, move=str(right))


def obstacle(position: Position, piece: int, die: int, bonus: int) -> Message | None:
    """What stops this piece from playing a die or a bonus, whatever the others could do."""
    colour, step = piece // PIECES, int(position["steps"][piece])
    places = PLACES[colour]
    match moves.landing(position, piece, die, bonus):
        case moves.IN_GOAL:
            return Message("parxis.refusal.in_goal")
        case moves.IN_NEST:
            return Message("parxis.refusal.needs_five")
        case moves.START_FULL:
            return Message("parxis.refusal.start_full")
        case moves.START_BARRED:
            return Message("parxis.refusal.start_barred", square=places[START])
        case moves.PAST_GOAL if position["bounce"] and not bonus:
            return Message("parxis.refusal.bounces_out")
        case moves.PAST_GOAL:
            return Message("parxis.refusal.exact_count", square=places[step], count=GOAL - step)
        case moves.BARRED:
            ahead = barriers_ahead(position, colour, step, GOAL // 2)
            nearest = (ahead & -ahead).bit_length()
            return Message("parxis.refusal.barrier", square=places[step + nearest])
        case moves.FULL:
            full = places[moves.aim(position, piece, die, bonus)]
            return Message("parxis.refusal.full", square=full)
    return None


def attempt(position: Position, piece: int) -> Move:
    """The move that a player would try with this piece, legal or not."""
    places, step = PLACES[piece // PIECES], position["steps"][piece]
    aimed = moves.aim(position, piece, int(position["die"]), int(position["bonus"]))
    return Move(places[step], places[START if step == NEST else min(aimed, GOAL)])


def spoken(place: str) -> Message:
    """A place inside a sentence: "the nest", "square 12"."""
    if place in ("nest", "goal"):
        return Message(f"parxis.place.{place}")
    return Message("parxis.place.square", square=place)
