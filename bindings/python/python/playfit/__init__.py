"""Keeps a game at the right challenge for each player."""

from ._action import Arena, Knob
from ._coach import Coach, Learner, calibrate
from ._messages import TableWarning
from ._protocol import (
    Begun,
    Best,
    Camp,
    Entropy,
    Feedback,
    Item,
    KnobSetting,
    Pair,
    RatedDomain,
    RatedItem,
    RatedMatch,
    Rating,
    Report,
    Round,
    Setting,
    Shortfall,
    Signal,
    Simulation,
    Standing,
    TileStatus,
    Turn,
    Walk,
)
from ._ratings import Ratings
from ._service import Service
from ._study import Study
from ._tiles import TileGame, tile_entropy, walk

__all__ = [
    "Arena",
    "Begun",
    "Best",
    "Camp",
    "Coach",
    "Entropy",
    "Feedback",
    "Item",
    "Knob",
    "KnobSetting",
    "Learner",
    "Pair",
    "RatedDomain",
    "RatedItem",
    "RatedMatch",
    "Rating",
    "Ratings",
    "Report",
    "Round",
    "Service",
    "Setting",
    "Shortfall",
    "Signal",
    "Simulation",
    "Standing",
    "Study",
    "TableWarning",
    "TileGame",
    "TileStatus",
    "Turn",
    "Walk",
    "calibrate",
    "tile_entropy",
    "walk",
]
