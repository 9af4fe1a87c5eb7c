"""The tile game, and the entropy of play."""

import time
from collections.abc import Iterable
from typing import NoReturn

from . import _calls
from ._protocol import Entropy, TileStatus, Verdict, Walk
from ._service import Service


class TileGame(_calls.TileGame):
    """Bug-Smasher: a bug shows on one tile, at a speed that follows the player. It is not saved.

    Speeds are in bugs a second. `response` is the player's from an earlier game, to start at their
    pace. Times are seconds on any one clock, and by default `time.monotonic()`.
    """

    def __init__(
        self,
        columns: int,
        rows: int,
        *,
        seconds: float | None = None,
        speeds: tuple[float, float] | None = None,
        entropy: float | None = None,
        radius: float | None = None,
        response: float | None = None,
        target: float = 0.7,
        seed: int | None = None,
    ) -> None:
        self.service = Service(target=target, seed=seed)
        self._begin(
            columns,
            rows,
            seconds=seconds,
            speeds=speeds,
            entropy=entropy,
            radius=radius,
            response=response,
        )

    def __reduce__(self) -> NoReturn:
        raise TypeError("a tile game cannot be saved or copied")

    def tick(self, now: float | None = None) -> TileStatus:
        """Moves the game on, and says which tile to light."""
        return self._tick(time.monotonic() if now is None else now)

    def press(self, tile: int, now: float | None = None) -> Verdict:
        """Judges a press."""
        return self._press(tile, time.monotonic() if now is None else now)


def _paths(seed: int | None = None) -> _calls.Paths:
    paths = _calls.Paths()
    paths.service = Service(seed=seed)
    return paths


def tile_entropy(visits: Iterable[int], tiles: int) -> Entropy:
    """How widely these visits spread over a board of so many tiles."""
    return _paths().entropy(list(visits), tiles)


def walk(
    columns: int,
    rows: int,
    entropy: float,
    steps: int,
    *,
    radius: float | None = None,
    seed: int | None = None,
) -> Walk:
    """A path over a grid that has the entropy that you ask for."""
    return _paths(seed).walk(columns, rows, entropy, steps, radius=radius)
