"""Making a tournament, pairing its rounds, and entering what happens in them."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from sobretaula.core.errors import ConflictError, NotAllowedError
from sobretaula.locales import Message
from sobretaula.parlour import limits
from sobretaula.parlour.calls import Call, Source, Transaction
from sobretaula.parlour.clubs import access
from sobretaula.parlour.clubs.access import Visit
from sobretaula.parlour.clubs.club import Club, Member
from sobretaula.parlour.crossings import effects
from sobretaula.parlour.people.directory import Caller
from sobretaula.parlour.thinking.thinker import Lane
from sobretaula.parlour.tournaments import actions, leagues, notices, planning, results, rounds
from sobretaula.parlour.tournaments.actions import EnterAction, TournamentEdit
from sobretaula.parlour.tournaments.inputs import GameResult, NewTournament, NextRound
from sobretaula.parlour.tournaments.model import Tournament
from sobretaula.parlour.tournaments.pairing.history import Pairing
from sobretaula.parlour.tournaments.stored import StoredTournament

#: Pairing this many entrants here is quicker than sending them to a worker.
_PAIRED_WITHOUT_WORKER = 6


async def read(
    source: Source, tournament_id: str, caller: Caller
) -> tuple[StoredTournament, Visit]:
    """A tournament and its club, for a member or a screen."""
    caller.required_key()
    stored = await source.get(source.parlour.tournaments, tournament_id)
    return stored, await access.reader(source, stored.club, caller)


async def create(call: Call, club_id: str, new: NewTournament) -> str:
    tournament_id, _ = call.made_for(f"tournament {club_id}", new.id)

    async def planned(source: Source) -> Tournament:
        club = (await access.organiser(source, club_id, call.caller)).club
        return planning.planned(club, **{name: value for name, value in new if name != "id"})

    schedule: tuple[Pairing, ...] = ()
    if new.table_size > 2 and (draft := await planned(call.reading())).plan.all_play_all:
        call.spend(limits.THINKING, len(draft.entrants))
        schedule = await call.parlour.thinker.run(leagues.rounds_to_come, draft, lane=Lane.PAIRINGS)

    async def fill(transaction: Transaction) -> None:
        tournament = replace(await planned(transaction), schedule=schedule)
        await effects.create_tournament(
            transaction, StoredTournament(tournament_id, club_id, tournament)
        )

    await call.commit(tournament_id, fill, new.id)
    return tournament_id


async def delete(call: Call, tournament_id: str) -> None:
    async def fill(transaction: Transaction) -> None:
        stored, visit = await read(transaction, tournament_id, call.caller)
        visit.club.check_organiser(visit.key)
        await effects.delete_tournament(transaction, stored)

    await call.commit(tournament_id, fill)


async def change(
    call: Call,
    tournament_id: str,
    edit: Callable[[Tournament, Club, Member], Tournament],
    request_id: str | None,
) -> None:
    """Store what `edit` makes of it for a member. `edit` refuses what is not theirs to do."""

    async def fill(transaction: Transaction) -> None:
        stored, visit = await read(transaction, tournament_id, call.caller)
        member = visit.club.check_member(visit.key)
        after = edit(stored.tournament, visit.club, member)
        await effects.save_tournament(transaction, stored, after, member.id)

    await call.commit(tournament_id, fill, request_id)


async def act(call: Call, tournament_id: str, action: TournamentEdit) -> None:
    def edit(tournament: Tournament, club: Club, member: Member) -> Tournament:
        club.check_organiser(member.person)
        after = actions.apply(tournament, action, call.parlour.hub.clock.now())
        if isinstance(action, EnterAction):
            club.check_members(action.members)
        planning.check_present(after, tournament, club)
        return after

    await change(call, tournament_id, edit, action.id)


async def enter_result(call: Call, tournament_id: str, game_id: int, result: GameResult) -> None:
    def edit(tournament: Tournament, club: Club, member: Member) -> Tournament:
        if member.organiser:
            after = results.enter(tournament, game_id, result.places, scores=result.scores)
            on_screens = tournament.find(game_id)[1].on == "screens"
            return notices.told(tournament, after, "decided") if on_screens else after
        if (entrant := tournament.entrant_of(club.aliases(member.id))) is None:
            raise NotAllowedError(Message("tournament.not_your_game"))
        return results.claim(tournament, game_id, result.places, entrant, result.scores)

    await change(call, tournament_id, edit, result.id)


async def pair(call: Call, tournament_id: str, asked: NextRound) -> None:
    """Pair the next round in a worker, and begin it if nothing has changed meanwhile."""
    stored, visit = await read(call.reading(), tournament_id, call.caller)
    visit.club.check_organiser(visit.key)
    drawn, paired = None, stored.tournament
    with suppress(ConflictError):  # It is raised below, where a resend is recognised.
        rounds.check_can_pair(paired)
        call.spend(limits.THINKING, 1 + len(paired.present) // 4)
        given = paired, asked.ties, secrets.randbits(64)
        if len(paired.entrants) <= _PAIRED_WITHOUT_WORKER and paired.plan.table_size == 2:
            drawn = rounds.draw(*given)
        else:
            drawn = await call.parlour.thinker.run(rounds.draw, *given, lane=Lane.PAIRINGS)

    def begin(tournament: Tournament, club: Club, member: Member) -> Tournament:
        club.check_organiser(member.person)
        rounds.check_can_pair(tournament)
        is_next = asked.round in (None, len(paired.rounds) + 1)
        if drawn is None or tournament != paired or not is_next:
            raise ConflictError(Message("tournament.changed"))
        return rounds.begin(tournament, drawn, call.parlour.hub.clock.now())

    await change(call, tournament_id, begin, asked.id)
