"""Once the server says that it is ready, nobody waits for the compiler."""

import re

from sobretaula import catalog
from tests.whole_games import play_a_game_of_each_kind


def functions_in(output):
    """Loaded counts like compiled: with an empty cache, it would have been."""
    return set(re.findall(r"\[cache\] \w+ (\S+)", output))


def test_after_ready_whole_games_hints_and_reviews_compile_nothing(start_server):
    server = start_server(env={"NUMBA_DEBUG_CACHE": "1", "SOBRETAULA_ENDGAMES": "4"})
    play_a_game_of_each_kind(server)
    for game in catalog.GAMES:
        for level in (1, 2, 4, 5):
            table = server.table(game, [level, "Anna"])
            table.wait(lambda view: view["outcome"] or view["turn"] == 1)
            if not table.view()["outcome"]:
                table.act("resign", seat=1)

    before, _, after = server.output.partition("is ready at")
    assert functions_in(after), "the workers, which start later, must be heard too"
    assert functions_in(after) - functions_in(before) == set()
    assert "[cache] compiling" not in after
