"""Why a move is refused, in words: the generator's verdicts, turned into messages."""

from sobretaula.locales import Message
from sobretaula.parxis import moves
from sobretaula.parxis.board import BOARDS, COLOURS, START
from sobretaula.parxis.notation import Move
from sobretaula.parxis.position import PIECES, Position, barriers_ahead
from sobretaula.parxis.turn import CAPTURE_BONUS


def refusal(position: Position, pieces: int, move: Move) -> Message:
    """The rule that an illegal move breaks, in a game with so many pieces each."""
    aimed = _attempts(position)
    own = [
        c for c, tried in enumerate(aimed) if tried.origin == move.origin and c % PIECES < pieces
    ]
    if not own:
        return _no_piece(position, move.origin)
    # With two dice, judge the one that the player meant, or failing that any that can be played.
    meant = [choice for choice in own if aimed[choice] == move] or own
    legal = [choice for choice in meant if position["legal"] >> choice & 1]
    if legal:
        return _miscount(position, {aimed[choice]: choice for choice in reversed(legal)})
    return obstacle(position, meant[0]) or _duty(position, meant[0])


def _attempts(position: Position) -> list[Move]:
    """For each choice, the move that a player would try, legal or not."""
    route, two = _route(position), position["other_die"] and not position["bonus"]
    ends = (_ends(position, choice) for choice in range(moves.CHOICES if two else PIECES))
    return [Move(route[origin], route[target]) for origin, target in ends]


def obstacle(position: Position, choice: int) -> Message | None:
    """What stops one piece from playing a die or a bonus, whatever the others could do."""
    route, (origin, target) = _route(position), _ends(position, choice)
    match moves.target_of(position, choice):
        case moves.IN_GOAL:
            return Message("parxis.refusal.in_goal")
        case moves.IN_NEST:
            return needs_entry_face(position)
        case moves.START_FULL if position["team_size"] > 1 and not position["capture_partner"]:
            return Message("parxis.refusal.start_full_of_team")
        case moves.START_FULL:
            return Message("parxis.refusal.start_full")
        case moves.START_BARRED:
            return Message("parxis.refusal.start_barred", square=route[START])
        case moves.JUST_OPENED:
            return Message("parxis.refusal.just_opened", square=route[origin])
        case moves.PAST_GOAL if position["bounce"] and not position["bonus"]:
            return Message("parxis.refusal.bounces_out")
        case moves.PAST_GOAL:
            count = target - origin
            return Message("parxis.refusal.exact_count", square=route[origin], count=count)
        case moves.BARRED:
            ahead = barriers_ahead(position, moves.piece_of(position, choice), CAPTURE_BONUS)
            nearest = (ahead & -ahead).bit_length()
            return Message("parxis.refusal.barrier", square=route[origin + nearest])
        case moves.FULL:
            return Message("parxis.refusal.full", square=route[target])
    return None


def needs_entry_face(position: Position) -> Message:
    face = int(position["enter_on"])
    if position["two_dice"]:
        return Message("parxis.refusal.needs_five_or_sum", face=face)
    return Message("parxis.refusal.needs_five", face=face)


def _duty(position: Position, choice: int) -> Message:
    """The rule that holds back a piece that has somewhere to land."""
    die, other_die = moves.dice_in_play(position)
    left = moves.narrowing(position, int(position["mover"]), die, other_die, int(position["bonus"]))
    if not left[moves.MUST_ENTER] >> choice & 1:
        face = int(position["enter_on"])
        if face in (die, other_die):
            return Message("parxis.refusal.must_enter", face=face)
        return Message("parxis.refusal.sum_must_enter", face=face)
    if not left[moves.MUST_OPEN] >> choice & 1:
        if position["two_dice"]:
            return Message("parxis.refusal.double_must_open")
        return Message("parxis.refusal.must_open")
    return Message("parxis.refusal.must_capture")


def _miscount(position: Position, right: dict[Move, int]) -> Message:
    """For a piece that can move, but not there. `right` are its moves, with their choices."""
    (move, choice), *others = right.items()
    if move.origin == "nest":
        return Message("parxis.refusal.enters_on_start", square=move.destination)
    if others:
        return Message("parxis.refusal.one_die_at_a_time", move=str(move), other=str(others[0][0]))
    face = moves.face_played(position, choice)
    count = int(position["bonus"]) + moves.count_of(position, int(position["mover"]), face)
    return Message("parxis.refusal.wrong_count", steps=count, move=str(move))


def _no_piece(position: Position, place: str) -> Message:
    if place in ("nest", "goal"):
        spoken = Message(f"parxis.place.{place}")
    else:
        spoken = Message("parxis.place.square", square=place)
    if position["mover"] != position["turn"]:
        return Message("parxis.refusal.no_piece_of_partner", place=spoken)
    return Message("parxis.refusal.no_piece", place=spoken)


def _route(position: Position) -> tuple[str, ...]:
    return BOARDS[position["arms"]].route(COLOURS[position["mover"]])


def _ends(position: Position, choice: int) -> tuple[int, int]:
    """The step that a choice leaves, and the one that it counts to."""
    return int(position["steps"][moves.piece_of(position, choice)]), moves.aim_of(position, choice)
