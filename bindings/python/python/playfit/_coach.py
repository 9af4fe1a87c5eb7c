"""Items and learners."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypedDict, Unpack

from ._protocol import (
    Bank,
    Feedback,
    Item,
    NextReview,
    RatedItem,
    Report,
    Simulation,
    Turn,
    Worksheet,
)
from ._service import Adaptive, Service, unix_seconds

if TYPE_CHECKING:
    import pandas as pd

    Items = Iterable[Item | str] | Mapping[str, int] | pd.DataFrame


class TableOptions(TypedDict, total=False):
    """Keywords that say how a table is written."""

    columns: Mapping[str, Any]
    """From our name to your heading, to a list of headings to join, or to None to do without it."""
    values: Mapping[str, Mapping[Any, Any]]
    """For a column, from your value or a bound such as ">1" to ours, to None, or to "skip"."""
    constants: Mapping[str, Any]
    """For a column that the table lacks, the value of every row."""
    date_format: str
    """A strftime pattern, "milliseconds" since 1970, or "spreadsheet" for day numbers."""
    wide: bool
    """Whether a log has a column for each question, where its other columns leave that in doubt."""


class Coach(Adaptive):
    """A bank of items, what play has taught about them, and the learners who play them."""

    _PART = "coach"

    def __init__(
        self,
        items: Items = (),
        *,
        target: float = 0.7,
        policy: Literal["default", "bands"] = "default",
        seed: int | None = None,
        **table: Unpack[TableOptions],
    ) -> None:
        self.service = Service(target=target, policy=policy, seed=seed)
        self.add_items(items, **table)

    def add_items(
        self, items: Items, *, replace: bool = False, **table: Unpack[TableOptions]
    ) -> None:
        """Adds items. If one is bad, none is added.

        They may be `Item`s, bare ids, a mapping from id to level, or a table as `calibrate` gives.
        Items that the coach has may be given again, and keep what was learnt about them. To change
        how one is declared, pass `replace`.
        """
        declared: list[Any]
        if isinstance(items, str):
            raise TypeError("`items` must be a list of items, not one string")
        if hasattr(items, "columns"):
            from ._tables import items_in

            declared = items_in(items, table)
        elif table:
            raise TypeError(f"`{next(iter(table))}` is not an option for a list of items")
        elif hasattr(items, "items"):  # a mapping, or a pandas Series
            declared = [Item(*pair) for pair in items.items()]
        else:
            declared = [Item(it) if isinstance(it, str) else it for it in items]
        try:
            if declared:
                self.service.call("items", items=declared, replace=replace)
        except (TypeError, ValueError) as error:
            if not re.search(r"look like ratings|`level`: invalid type: floating", str(error)):
                raise
            cure = (
                'columns={"rating": "level"}'
                if hasattr(items, "columns")
                else 'a list such as [Item("a", rating=1400), Item("b", rating=1500)]'
            )
            raise type(error)(f"{error}. For ratings, pass {cure}") from None

    def set_repeats(
        self, rule: Literal["when_needed", "next_sitting", "unseen_first", "review"]
    ) -> None:
        """Sets when a learner may meet an item again. The default is "when_needed"."""
        self.service.call("repeats", rule=rule)

    def learner(
        self,
        id: str,
        *,
        rating: float | None = None,
        deviation: float | None = None,
        cohort: str | None = None,
    ) -> Learner:
        """The learner with this id, who is made if need be.

        The rest says where they start, and cannot be changed after their first turn.
        """
        self.service.call("learner", learner=id, rating=rating, deviation=deviation, cohort=cohort)
        return Learner(self.service, id)

    def items(self) -> list[RatedItem]:
        """Each item's difficulty, as now estimated."""
        return self.service._ask(Bank, "bank").items

    def replay(
        self, log: pd.DataFrame, **table: Unpack[TableOptions]
    ) -> pd.Series[float] | pd.DataFrame:
        """Learns from a log as `calibrate` takes it, and gives each row's chance beforehand.

        The chances have the log's order and index, with NaN for a row that was left out. A log
        with a column for each question gives such a table.
        """
        from ._tables import Replay

        return Replay(self.service, log, table).chances()

    def simulate(
        self,
        selector: Literal["default", "bands", "glicko", "staircase"] = "default",
        *,
        learners: int = 22,
        sittings: Sequence[int] = (20, 20),
        rating: float | None = None,
        offset: float = 0,
        seed: int | None = None,
    ) -> Simulation:
        """Lets a simulated class play these items as they were declared. The coach does not change.

        The selector is told `rating`, if any, and the class is truly `offset` points stronger.
        """
        return self.service._ask(
            Simulation,
            "simulate",
            selector=selector,
            learners=learners,
            sittings=sittings,
            rating=rating,
            offset=offset,
            seed=seed,
        )


class Learner:
    """One player, from `Coach.learner`. Their progress is in the coach's save.

    `at` is a `datetime` or Unix seconds, and by default now. A `datetime` with no zone is in UTC.
    """

    def __init__(self, service: Service, id: str) -> None:
        self._service = service
        self.id = id

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Learner cannot be pickled, since its answers would go to a copy of the coach and be"
            " lost. Use threads, as with multiprocessing.pool.ThreadPool, or have workers return"
            " their answers and record those here. To store one, keep `coach.save()` and its id"
        )

    def __copy__(self) -> Learner:
        return Learner(self._service, self.id)

    def __deepcopy__(self, memo: dict[int, Any]) -> Learner:
        return Learner(copy.deepcopy(self._service, memo), self.id)

    def next(
        self,
        *,
        at: datetime | float | None = None,
        target: float | None = None,
        domains: Sequence[str] | None = None,
    ) -> Turn:
        """The item to put to them. It stays the same until it is recorded."""
        return self._service._send(Turn, self._asking("next", at, target, domains))

    def worksheet(
        self,
        count: int,
        *,
        at: datetime | float | None = None,
        target: float | None = None,
        domains: Sequence[str] | None = None,
    ) -> list[Turn]:
        """Several turns, which stay open until each is recorded."""
        fields = self._asking("worksheet", at, target, domains)
        return self._service._send(Worksheet, {**fields, "count": count}).turns

    def record(
        self,
        turn: Turn | str,
        answer: bool | float | Literal["skipped", "timed_out"],
        *,
        seconds: float | None = None,
        at: datetime | float | None = None,
    ) -> Feedback:
        """Learns from the answer to a turn, which counts once, or to any item by its id.

        A number from 0 to 1 is partial credit.
        """
        fields = {"op": "answer", "learner": self.id, "at": unix_seconds(at), "item": turn}
        if isinstance(turn, Turn):
            fields["item"], fields["turn_id"] = turn.item, turn.turn_id
        if seconds is not None:
            fields["seconds"] = seconds
        if hasattr(answer, "__float__"):
            fields["score"] = float(answer)
        elif isinstance(answer, str) and answer in ("skipped", "timed_out"):
            fields[answer] = True
        else:
            raise ValueError(f"{answer!r} is no answer; pass whether it was right")
        return self._service._send(Feedback, fields)

    def report(self, *, at: datetime | float | None = None) -> Report:
        """Their rating, overall and in each domain."""
        return self._service._ask(Report, "report", learner=self.id, at=unix_seconds(at))

    def next_review(self, item: str) -> datetime | None:
        """When an item is next due; None unless they have answered it under the rule "review"."""
        due = self._service._ask(NextReview, "review", learner=self.id, item=item).due
        return None if due is None else datetime.fromtimestamp(due, UTC)

    def begin_sitting(self) -> None:
        """Begins a sitting, as an hour's pause also does."""
        self._service.call("session", learner=self.id, at=unix_seconds(None))

    def _asking(
        self,
        op: str,
        at: datetime | float | None,
        target: float | None,
        domains: Sequence[str] | None,
    ) -> dict[str, object]:
        fields: dict[str, object] = {"op": op, "learner": self.id, "at": unix_seconds(at)}
        if target is not None:
            fields["target"] = target
        if domains is not None:
            fields["domains"] = domains
        return fields


def calibrate(log: pd.DataFrame, **table: Unpack[TableOptions]) -> pd.DataFrame:
    """Rates the items of a log of answers, which are learnt in time order.

    The log has the columns `item` and `correct` (0 to 1), and optionally `learner`, `seconds`,
    `timestamp`, `domain`, `domains` and `cohort`. The result has a row for each item: `item` as the
    log has it, `rating`, `deviation`, `answers`, `suspect`, `domain` and `domains`.
    """
    from ._tables import Replay

    return Replay(Service(), log, table).item_table()
