"""The tile game, and the entropy of play."""

import time
from collections.abc import Iterable
from typing import Literal, NoReturn

from ._protocol import Entropy, Pressed, TileStatus, Walk
from ._service import Service


class TileGame:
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
        self._service = Service(target=target, seed=seed)
        self._service.call(
            "tiles",
            columns=columns,
            rows=rows,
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
        return self._service._ask(TileStatus, "tick", at=time.monotonic() if now is None else now)

    def press(
        self, tile: int, now: float | None = None
    ) -> Literal["hit", "miss", "repeat", "not_playing"]:
        """Judges a press."""
        at = time.monotonic() if now is None else now
        return self._service._ask(Pressed, "press", tile=tile, at=at).verdict


def tile_entropy(visits: Iterable[int], tiles: int) -> Entropy:
    """How widely these visits spread over a board of so many tiles."""
    return Service()._ask(Entropy, "entropy", visits=list(visits), tiles=tiles)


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
    plan = {"columns": columns, "rows": rows, "entropy": entropy, "steps": steps, "radius": radius}
    return Service(seed=seed)._ask(Walk, "walk", **plan)
