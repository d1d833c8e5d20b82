"""The files of the network's weights, which ``python -m training.parxis.train`` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from sobretaula.core.errors import SobretaulaError
from sobretaula.locales import Message
from sobretaula.parxis.engine.network import NETWORK, Network
from sobretaula.parxis.rules import Rules

FOLDER = Path(__file__).parent


class WeightsError(SobretaulaError):
    """The network's weights are missing or damaged."""


def kind_of(rules: Rules) -> str:
    """Each kind of table has its own weights, in a file of this name."""
    if rules.dice == 2:
        return "two_dice_teams" if rules.team_size > 1 else "two_dice"
    if rules.team_size > 1:
        return "teams"
    return "usual" if rules.board == 4 else "large"


@cache
def shipped(kind: str) -> Network:
    """The one copy that every bot shares."""
    return read(FOLDER / f"{kind}.npz")


def read(path: Path) -> Network:
    network = np.zeros(1, NETWORK)[0]
    try:
        # The archive has a checksum for each array.
        with path.open("rb") as file, np.load(file) as arrays:
            for name in network.dtype.names:
                network[name] = _checked(arrays[name], network[name].shape)
    except FileNotFoundError:
        raise WeightsError(Message("parxis.weights.missing", path=str(path))) from None
    except Exception as error:  # NumPy and zipfile raise a dozen kinds, by where the damage is.
        raise WeightsError(Message("parxis.weights.damaged", path=str(path))) from error
    return network


def write(network: Network, path: Path) -> None:
    """Replace the file in one step, so that an interruption leaves the old one whole."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez(file, **{name: network[name] for name in network.dtype.names})
    draft.replace(path)


def _checked(array: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    if array.shape != shape or array.dtype.kind != "f" or not np.isfinite(array).all():
        raise ValueError("these are not the weights of this network")
    return array
