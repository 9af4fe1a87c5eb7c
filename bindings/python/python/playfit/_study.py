"""Playtests."""

from collections.abc import Mapping

from . import _calls
from ._protocol import Begun, Pair, Side, StudiedSetting
from ._service import Service


class Study(_calls.Study):
    """A playtest that chooses which two games each judge should compare.

    `settings` maps each name to the two ends of the range to search.
    """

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
        return self._declare(studied, restart=restart)

    def record(self, judge: str, pair: Pair, preferred: Side) -> None:
        """Learns which of two games the judge enjoyed more. They need not have been proposed."""
        self._record(judge, pair.a, pair.b, preferred)
