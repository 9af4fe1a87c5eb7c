"""Ratings from matches."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from ._protocol import Chance, Leaderboard, RatedMatch, RatedTeams, Rating, Standing
from ._service import Saveable, Service, unix_seconds

System = Literal["ladder", "elo", "glicko", "glicko2"]


class Ratings(Saveable):
    """Rates players from their matches, by default with a ladder that fits itself. Any player may be new.

    `advantage` is worth so many points to `a` where `home` is true, and `k` is for Elo. `at` is a
    `datetime` or Unix seconds, and by default now. A `datetime` with no zone is in UTC.
    """

    _PART = "ratings"

    def __init__(
        self,
        system: System | None = None,
        *,
        advantage: float | None = None,
        k: float | None = None,
    ) -> None:
        self.service = Service()
        self.declare(system, advantage=advantage, k=k)

    def declare(
        self,
        system: System | None = None,
        *,
        advantage: float | None = None,
        k: float | None = None,
        restart: bool = False,
    ) -> None:
        """Sets these again, as after `load`. The ratings stay, and so does whatever is left out.

        Only `restart` discards them, and another system needs it.
        """
        self.service.call("ladder", system=system, advantage=advantage, k=k, restart=restart)

    def enter(
        self, player: str, rating: float, deviation: float | None = None, *, replace: bool = False
    ) -> None:
        """Starts a player at this rating. Once they have played, that needs `replace`."""
        self.service.call(
            "player", player=player, rating=rating, deviation=deviation, replace=replace
        )

    def chance(
        self, a: str, b: str, *, home: bool = False, at: datetime | float | None = None
    ) -> float:
        """The score that `a` can expect against `b`."""
        return self.service._ask(Chance, "chance", a=a, b=b, home=home, at=unix_seconds(at)).p

    def record(
        self,
        a: str,
        b: str,
        score: float,
        *,
        home: bool = False,
        at: datetime | float | None = None,
    ) -> RatedMatch:
        """Rates a match. The score is that of `a`: 1 for a win, 0.5 for a draw, 0 for a loss."""
        return self.service._ask(
            RatedMatch, "match", a=a, b=b, score=float(score), home=home, at=unix_seconds(at)
        )

    def record_teams(
        self,
        teams: Sequence[Sequence[str]],
        ranks: Sequence[int],
        *,
        at: datetime | float | None = None,
    ) -> list[list[Rating]]:
        """Rates a match of teams. A lower rank is better, and equal ranks are a tie."""
        reply = self.service._ask(
            RatedTeams, "teams", teams=teams, ranks=ranks, at=unix_seconds(at)
        )
        return reply.teams

    def leaderboard(self, *, at: datetime | float | None = None) -> list[Standing]:
        """Regular players, then provisional ones, then inactive ones, each by cautious rating."""
        return self.service._ask(Leaderboard, "leaderboard", at=unix_seconds(at)).players
