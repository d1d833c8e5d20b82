import asyncio

import pytest
from filelock import FileLock

from sobretaula.core.errors import ConflictError
from sobretaula.core.folders import cache_folder
from sobretaula.server import large_endgames
from tests.owning import Owner
from tests.serving import refused

pytestmark = pytest.mark.slow


@pytest.fixture
def cache(tmp_path, monkeypatch):
    """A cache with the compiled code and no tables."""
    (tmp_path / "cache/endgames").mkdir(parents=True)
    (tmp_path / "cache/compiled").symlink_to(cache_folder() / "compiled")
    monkeypatch.setenv("SOBRETAULA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_build_is_started_once_paused_and_finished(cache, monkeypatch):
    monkeypatch.setattr(large_endgames, "PIECES", 3)

    async def evening():
        endgames = large_endgames.LargeEndgames()
        await asyncio.gather(endgames.switch("english", True), endgames.switch("english", True))
        await endgames.switch("spanish", False)
        with pytest.raises(ConflictError):
            await endgames.switch("spanish", True)
        await endgames.switch("english", False)
        assert endgames.building is None and not any(endgames.built().values())
        await endgames.switch("spanish", True)
        while endgames.building:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        assert endgames.problem is None
        assert endgames.built() == {"traditional": False, "spanish": True, "english": False}
        await endgames.switch("spanish", True)
        assert endgames.building is None

    asyncio.run(evening())


def test_the_panel_says_why_a_build_failed(cache, start_server):
    owner = Owner(start_server())
    unknown = owner.request("PUT", "/endgames/polish", json={"on": True})
    assert refused(unknown) == (404, "parlour.endgames.no_preset")
    with FileLock(cache / "endgames/draft-6.lock"):
        assert owner.switch("endgames/english", True)["endgames"]["building"] == "english"
        endgames = owner.wait(lambda panel: not panel["endgames"]["building"])["endgames"]
    assert endgames["problem"]["key"] == "dames.endgames.busy"
    assert not any(endgames["built"].values())
