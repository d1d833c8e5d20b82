"""Reading a whole file, under the rules that fit it best."""

from dataclasses import dataclass, replace

from sobretaula.core.errors import RecordError
from sobretaula.core.record import MAX_BYTES
from sobretaula.dames.pdn.game import Game, judge
from sobretaula.dames.pdn.parser import Written, parse
from sobretaula.dames.pdn.tags import bigger_board, names_rules
from sobretaula.dames.pdn.tokens import decoded
from sobretaula.dames.rules import Rules
from sobretaula.locales import Message

#: In order of preference, when they replay as many games.
_PRESETS = ("english", "traditional", "spanish")


@dataclass(frozen=True)
class File:
    """`preset` is the one used for games whose tags name no rules: `untyped` of them."""

    games: tuple[Game, ...]
    preset: str
    untyped: int


def read(data: bytes | str, preset: str | None = None) -> File:
    """Every game of a file. A bad game has a `status` and a `message`, and stops no other.

    Games whose tags name no rules are read under `preset`, or else under the one that replays
    most of them. Raises `RecordError` for a file with no game in it, or one past a limit.
    """
    if len(data) > MAX_BYTES:
        raise RecordError(Message("core.record.too_big", megabytes=MAX_BYTES // 2**20))
    raw = data.encode(errors="replace") if isinstance(data, str) else data
    written = dict(enumerate(parse(decoded(raw)), 1))
    if not written:
        raise RecordError(Message("pdn.no_games"))
    untyped = {number: game for number, game in written.items() if not names_rules(game.tags)}
    preset, judged = _best_fit(untyped, _PRESETS if preset is None else (preset,))
    judged |= _by_their_company(untyped, judged)
    rules = Rules.preset(preset)
    games = (judged.get(number) or judge(game, number, rules) for number, game in written.items())
    return File(tuple(games), preset, len(untyped))


def _best_fit(games: dict[int, Written], presets: tuple[str, ...]) -> tuple[str, dict[int, Game]]:
    """A preset is dropped as soon as it has failed as often as the best so far."""
    fewest_failures = len(games) + 1
    for preset in presets:
        rules, judged, failures = Rules.preset(preset), {}, 0
        for number, game in games.items():
            if failures >= fewest_failures:
                break
            judged[number] = judge(game, number, rules)
            failures += judged[number].status != "ok"
        if failures < fewest_failures:
            best, fewest_failures = (preset, judged), failures
    return best


def _by_their_company(written: dict[int, Written], judged: dict[int, Game]) -> dict[int, Game]:
    """Among games for a bigger board, one that fails on ours just never strayed past 32."""
    refused = [written[number] for number, game in judged.items() if game.status == "unsupported"]
    boards = [why for why in map(bigger_board, refused) if why]
    if 2 * len(boards) <= len(written):
        return {}
    return {
        number: replace(
            game,
            status="unsupported",
            message=Message("pdn.in_game", game=number, line=written[number].line, why=boards[0]),
            moves=(),
            start_fen=None,
            fen=None,
        )
        for number, game in judged.items()
        if game.status not in ("ok", "unsupported")
    }
