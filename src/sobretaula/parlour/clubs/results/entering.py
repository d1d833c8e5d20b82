"""An organiser entering a result from a real board, or correcting one."""

from sobretaula.core.errors import ConflictError, NotFoundError
from sobretaula.locales import Message
from sobretaula.parlour.calls import Call, Transaction
from sobretaula.parlour.clubs import access
from sobretaula.parlour.clubs.results import by_hand, ledger, rows
from sobretaula.parlour.clubs.results.result import Result
from sobretaula.parlour.clubs.standings_views import (
    NewResult,
    ResultCorrection,
    ResultView,
    result_views,
)
from sobretaula.parlour.crossings import voiding


async def add(call: Call, club_id: str, new: NewResult) -> str:
    result_id, _ = call.made_for(f"result {club_id}", new.id)
    given = new.model_dump(exclude={"id"}, exclude_none=True)

    async def fill(transaction: Transaction) -> None:
        club = (await access.organiser(transaction, club_id, call.caller)).club
        result = by_hand.new(club, result_id, transaction.now, **given)
        await ledger.write(transaction, club_id, {result_id: lambda old: old or result})

    await call.commit(club_id, fill, new.id)
    return result_id


async def correct(call: Call, club_id: str, result_id: str, asked: ResultCorrection) -> ResultView:
    given = asked.model_dump(exclude={"id", "note"}, exclude_none=True)
    if "scores" in asked.model_fields_set:
        given["scores"] = asked.scores

    async def fill(transaction: Transaction) -> None:
        stored, _, key = await access.organiser(transaction, club_id, call.caller)
        by = stored.club.check_organiser(key).id

        found = await transaction.query(lambda c: rows.by_id(c, club_id, [result_id]))
        if (old := found.get(result_id)) is None:
            raise NotFoundError(Message("clubs.no_result"))
        if old.tournament in stored.listing.tournament_ids and given.keys() != {"scores"}:
            if given.keys() != {"void"}:
                raise ConflictError(Message("clubs.in_tournament"))
            if await voiding.in_tournament(transaction, old, given["void"], by, asked.note):
                return

        def corrected(result: Result | None) -> Result | None:
            now = transaction.now
            return result and by_hand.corrected(stored.club, result, now, by, asked.note, **given)

        await ledger.write(transaction, club_id, {result_id: corrected})

    await call.commit(club_id, fill, asked.id)
    reading = call.reading()
    if not (found := await reading.query(lambda c: rows.by_id(c, club_id, [result_id]))):
        raise NotFoundError(Message("clubs.no_result"))  # Another request had the same id.
    return result_views(found.values(), await access.organiser(reading, club_id, call.caller))[0]
