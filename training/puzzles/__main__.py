"""Mine the puzzles: ``python -m training.puzzles [COLLECTION…]``.

Every game is seeded. What is found is saved in ``work/`` game by game, so a run can be stopped and
taken up again. Delete ``work/`` to start afresh.
"""

import argparse
import json
import random
import time
from collections import Counter
from functools import partial
from itertools import count
from pathlib import Path

import sobretaula
from sobretaula.dames.rules import PRESETS
from training.puzzles import dames, generala, parxis
from training.puzzles.found import Found

WORK = Path(__file__).with_name("work")
BANK = Path(sobretaula.__file__).with_name("parlour") / "puzzles" / "mined"

MINERS = {
    "generala": generala.Miner,
    "parxis": parxis.Miner,
    **{f"dames-{preset}": partial(dames.Miner, preset) for preset in PRESETS},
}


def mine(collection: str) -> dict[str, Found]:
    miner, saved = MINERS[collection](), WORK / f"{collection}.jsonl"
    games = [json.loads(line) for line in saved.read_text().splitlines()] if saved.exists() else []
    puzzles = {one.id_in(collection): one for game in games for one in map(Found._make, game)}

    def is_wanted(found: Found) -> bool:
        same_grade = sum(other.grade == found.grade for other in puzzles.values())
        same_theme = sum(other.theme == found.theme for other in puzzles.values())
        is_new = found.id_in(collection) not in puzzles
        return is_new and max(same_grade, same_theme) < miner.most_alike

    for game in count(len(games)):
        if len(puzzles) >= miner.wanted:
            break
        mined = list(miner.mine(random.Random(f"{collection} {game}"), is_wanted))
        puzzles |= {one.id_in(collection): one for one in mined}
        with saved.open("a") as file:
            print(json.dumps(mined), file=file)
    return puzzles


def publish(collection: str, puzzles: dict[str, Found]) -> None:
    """In order of id, which parts the puzzles of one game."""
    lines = (
        json.dumps({"id": puzzle_id, **found._asdict()}, separators=(",", ":")) + "\n"
        for puzzle_id, found in sorted(puzzles.items())
    )
    (BANK / f"{collection}.jsonl").write_text("".join(lines), newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", help=f"of {', '.join(MINERS)}; all by default")
    collections = parser.parse_args().collections or list(MINERS)
    if unknown := set(collections) - set(MINERS):
        parser.error(f"there is no collection {min(unknown)}")
    WORK.mkdir(exist_ok=True)
    for collection in collections:
        began, puzzles = time.process_time(), mine(collection)
        publish(collection, puzzles)
        print(f"{collection}: {len(puzzles)} in {time.process_time() - began:.0f} s of CPU")
        for field in ("grade", "theme"):
            counts = Counter(getattr(found, field) for found in puzzles.values())
            print(f"  by {field}: {dict(sorted(counts.items()))}", flush=True)


if __name__ == "__main__":
    main()
