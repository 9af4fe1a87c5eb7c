"""Playtests."""

from collections.abc import Mapping
from typing import Literal

from ._protocol import Begun, Best, Pair, StudiedSetting
from ._service import Saveable, Service


class Study(Saveable):
    """A playtest that chooses which two games each judge should compare.

    `settings` maps each name to the two ends of the range to search.
    """

    _PART = "study"

    def __init__(
        self, settings: Mapping[str, tuple[float, float]], *, seed: int | None = None
    ) -> None:
        self.service = Service(seed=seed)
        self.declare(settings)

    def declare(
        self, settings: Mapping[str, tuple[float, float]], *, restart: bool = False
    ) -> Begun:
        """Describes the settings again, as after `load`. Only `restart` discards answers."""
        studied = [StudiedSetting(name, *ends) for name, ends in settings.items()]
        return self.service._ask(Begun, "study", settings=studied, restart=restart)

    def next(self, judge: str) -> Pair:
        """Two games for a judge, who may be new."""
        return self.service._ask(Pair, "pair", judge=judge)

    def record(self, judge: str, pair: Pair, preferred: Literal["a", "b", "same"]) -> None:
        """Learns which of two games the judge enjoyed more. They need not have been proposed."""
        self.service.call("prefer", judge=judge, a=pair.a, b=pair.b, preferred=preferred)

    def best(self, judge: str | None = None) -> Best:
        """The best settings so far, for one judge or for all."""
        return self.service._ask(Best, "best", judge=judge)
