"""One player of a coach."""

from __future__ import annotations

import copy
from datetime import datetime
from typing import Any, Literal, NoReturn

from . import _calls
from ._protocol import Chosen, Feedback, Turn
from ._service import Service

Answer = bool | float | Literal["skipped", "timed_out"]


def _fields(answer: Answer) -> dict[str, Any]:
    if hasattr(answer, "__float__"):
        return {"score": float(answer)}
    if isinstance(answer, str) and answer in ("skipped", "timed_out"):
        return {answer: True}
    error = ValueError if isinstance(answer, str) else TypeError
    raise error(f"{answer!r} is no answer; pass whether it was right")


class Learner(_calls.Learner):
    """One player, from `Coach.learner` or `Coach.visit`.

    `at` is a `datetime` or Unix seconds, and by default now. A `datetime` with no zone is in UTC.
    """

    def __init__(self, service: Service, id: str) -> None:
        self.service = service
        self.id = id

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Learner cannot be pickled, since its answers would go to a copy of the coach and be"
            " lost. Use threads, as with multiprocessing.pool.ThreadPool, or have workers return"
            " their answers and record those here. To store one, use `coach.visit`"
        )

    def __copy__(self) -> Learner:
        return Learner(self.service, self.id)

    def __deepcopy__(self, memo: dict[int, Any]) -> Learner:
        return Learner(copy.deepcopy(self.service, memo), self.id)

    def record(
        self,
        turn: Turn | Chosen | int | str,
        answer: Answer,
        *,
        seconds: float | None = None,
        failures: int | None = None,
        at: datetime | float | None = None,
        share: bool | None = None,
    ) -> Feedback:
        """Learns from the answer to a turn or a `turn_id`, which counts once, or to an item by its id.

        A number from 0 to 1 is partial credit. For a level that was retried, `failures` counts the
        tries before the last. With `share`, the feedback has the evidence for other coaches.
        """
        item, turn_id = None, None
        if isinstance(turn, Turn):
            item, turn_id = turn.item, turn.turn_id
        elif isinstance(turn, str):
            item = turn
        else:
            turn_id = turn.turn_id if isinstance(turn, Chosen) else turn
        return self._answer(
            item=item,
            turn_id=turn_id,
            at=at,
            share=share,
            seconds=seconds,
            failures=failures,
            **_fields(answer),
        )

    def regrade(self, answer: Answer) -> Feedback:
        """Replaces their latest answer, if the coach was configured with `take_backs`."""
        return self._regrade(**_fields(answer))
