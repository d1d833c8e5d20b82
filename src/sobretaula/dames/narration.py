"""What a move did, in sentences for the log."""

from sobretaula.dames.state import State
from sobretaula.locales import Message, Seat


def tell_move(before: State, move: str) -> list[Message]:
    played, player = before.parse(move), Seat(before.turn)
    if played.is_huff:
        missed = str(before.missed_by(played))
        return [Message("dames.log.huff", player=player, square=played.origin, missed=missed)]
    if played.captured:
        taken = len(played.captured)
        told = [Message("dames.log.capture", player=player, move=str(played), count=taken)]
    else:
        told = [Message("dames.log.step", player=player, move=str(played))]
    if before.crowns(played):
        told.append(Message("dames.log.crowns", player=player, square=played.destination))
    return told
