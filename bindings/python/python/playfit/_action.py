"""The settings of action games."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from ._protocol import KnobSetting, Round, Setting
from ._service import Adaptive, Service

# The learner whose knob it is, in a save. The npm package has the same.
_PLAYER = "player"


class Knob(Adaptive):
    """One setting, such as a speed, held where one player succeeds at the target rate.

    Higher is harder. `levels` keeps it to so many values, and `max_step` is a share of the range.
    If a guess can be right, `choices` is the number of answers that the player picks from.
    """

    _PART = "knob"

    def __init__(
        self,
        min: float,
        max: float,
        start: float,
        *,
        scale: Literal["linear", "log"] = "linear",
        levels: int | None = None,
        max_step: float | None = None,
        choices: int | None = None,
        target: float = 0.7,
    ) -> None:
        self.service = Service(target=target)
        self.declare(
            min, max, start, scale=scale, levels=levels, max_step=max_step, choices=choices
        )

    def declare(
        self,
        min: float,
        max: float,
        start: float,
        *,
        scale: Literal["linear", "log"] = "linear",
        levels: int | None = None,
        max_step: float | None = None,
        choices: int | None = None,
        restart: bool = False,
    ) -> None:
        """Describes the setting again, as after `load`. Only `restart` discards what was learnt."""
        ends = {"min": min, "max": max, "start": start}
        shape = {"scale": scale, "levels": levels, "max_step": max_step, "choices": choices}
        self.service.call("knob", learner=_PLAYER, restart=restart, **ends, **shape)

    def next(self) -> KnobSetting:
        """The setting for the next round."""
        return self.service._ask(KnobSetting, "setting", learner=_PLAYER)

    def record(self, value: float, won: bool, *, margin: float | None = None) -> KnobSetting:
        """Learns from a round at the value that was really played, and gives the next setting.

        A `margin`, from 0 to 1, says how clear the win or the loss was.
        """
        return self.service._ask(
            KnobSetting, "played", learner=_PLAYER, value=value, correct=won, margin=margin
        )


class Arena(Adaptive):
    """Several settings, held where each player or party wins at the target rate."""

    _PART = "arena"

    def __init__(
        self, settings: Iterable[Setting], *, variety: float | None = None, target: float = 0.7
    ) -> None:
        self.service = Service(target=target)
        self.declare(settings, variety=variety)

    def declare(
        self, settings: Iterable[Setting], *, variety: float | None = None, restart: bool = False
    ) -> None:
        """Describes the settings again, as after `load`. Only `restart` discards what was learnt.

        They may be in another order, and have other ranges, and some may be added or dropped.
        """
        self.service.call("arena", settings=list(settings), variety=variety, restart=restart)

    def next(self, players: Sequence[str]) -> Round:
        """The settings for these players, who may be new."""
        return self.service._ask(Round, "round", players=players)

    def record(
        self,
        players: Sequence[str],
        values: Mapping[str, float],
        won: bool,
        *,
        margin: float | None = None,
    ) -> None:
        """Learns from a round at the values that were really played."""
        self.service.call("outcome", players=players, values=dict(values), won=won, margin=margin)
