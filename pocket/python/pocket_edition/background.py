"""Stands in for `sobretaula.core.background`: the steps are taken between the worker's jobs."""

import asyncio
from collections.abc import Generator

_PAUSE_SECONDS = 0.005


def run_in_background(name: str, steps: Generator[object, None, object]) -> None:
    def step() -> None:
        for _ in steps:
            asyncio.get_event_loop().call_later(_PAUSE_SECONDS, step)
            return

    asyncio.get_event_loop().call_later(_PAUSE_SECONDS, step)
