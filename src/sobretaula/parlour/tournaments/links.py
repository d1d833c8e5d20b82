"""The codes in a tournament's links. One that is turned off and on again gets a new code."""

from dataclasses import replace

from sobretaula.core import tokens
from sobretaula.parlour.tournaments.stored import StoredTournament


def with_codes(stored: StoredTournament) -> StoredTournament:
    event, plan = stored.tournament, stored.tournament.plan
    if bool(plan.sign_up) != bool(event.sign_up_code):
        event = replace(event, sign_up_code=tokens.new_id() if plan.sign_up else None)
    public_code = (stored.public_code or tokens.new_id()) if plan.public else ""
    return replace(stored, tournament=event, public_code=public_code)
