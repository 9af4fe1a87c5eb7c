"""Items and learners."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Generic, TypedDict, TypeVar, Unpack

from . import _calls
from ._learner import Learner
from ._protocol import Item, Policy, Timing
from ._service import Service

Result = TypeVar("Result")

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


@dataclass(frozen=True)
class Visit(Generic[Result]):
    """What comes of a visit by a learner whom the app stores."""

    result: Result
    """What the play returned."""
    state: str
    """The learner, as text to store."""
    evidence: list[str]
    """What their answers say about the items, for `Coach.absorb`. It names no one."""


class Coach(_calls.Coach):
    """A bank of items, what play has taught about them, and the learners who play them."""

    def __init__(
        self,
        items: Items = (),
        *,
        target: float = 0.7,
        policy: Policy = "default",
        seed: int | None = None,
        priors: Mapping[str, float] | None = None,
        timing: Timing | None = None,
        time_limit: float | None = None,
        **table: Unpack[TableOptions],
    ) -> None:
        self.service = Service(
            target=target,
            policy=policy,
            seed=seed,
            priors=priors,
            timing=timing,
            time_limit=time_limit,
        )
        self.add_items(items, **table)

    def add_items(
        self,
        items: Items,
        *,
        replace: bool = False,
        drop_others: bool = False,
        **table: Unpack[TableOptions],
    ) -> None:
        """Adds items. If one is bad, none is added.

        They may be `Item`s, bare ids, a mapping from id to level, or a table as `item_table` gives.
        Items that the coach has may be given again, and keep what was learnt about them. To change
        how one is declared, pass `replace`, and to drop those that are left out, `drop_others`.
        """
        if isinstance(items, str):
            raise TypeError("`items` must be a list of items, not one string")
        declared: Any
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
            if declared or drop_others:
                self._add_items(declared, replace=replace, drop_others=drop_others)
        except (TypeError, ValueError) as error:
            if not re.search(r"look like ratings|`level`: invalid type: floating", str(error)):
                raise
            cure = (
                'columns={"rating": "level"}'
                if hasattr(items, "columns")
                else 'a list such as [Item("a", rating=1400), Item("b", rating=1500)]'
            )
            raise type(error)(f"{error}. For ratings, pass {cure}") from None

    def learner(
        self,
        id: str,
        *,
        rating: float | None = None,
        deviation: float | None = None,
        cohort: str | None = None,
    ) -> Learner:
        """The learner with this id, who is made if need be and kept in this coach.

        The rest says where they start, and cannot be changed after their first turn.
        """
        self._learner(id, rating=rating, deviation=deviation, cohort=cohort)
        return Learner(self.service, id)

    def visit(self, id: str, state: str | None, play: Callable[[Learner], Result]) -> Visit[Result]:
        """Loads a learner whom the app stores, lets them play, and hands them back.

        With no `state` they are new. The coach does not change, even if `play` raises an error.
        """
        self._visit(id, state=state)
        try:
            result = play(Learner(self.service, id))
        finally:
            unloaded = self.unload(id)
        if inspect.iscoroutine(result):
            result.close()
            raise TypeError("`play` cannot be async; await your data before the visit")
        return Visit(result, unloaded.state, unloaded.evidence)

    def replay(
        self, log: pd.DataFrame, **table: Unpack[TableOptions]
    ) -> pd.Series[float] | pd.DataFrame:
        """Learns from a log as `calibrate` takes it, and gives each row's chance beforehand.

        The chances have the log's order and index, with NaN for a row that was left out. A log
        with a column for each question gives such a table.
        """
        from ._tables import Log

        answers = Log(self, log, table)
        return answers.chances(answers.replay())

    def trace(self, log: pd.DataFrame, **table: Unpack[TableOptions]) -> pd.DataFrame:
        """Like `replay`, but gives `p`, and the learner's `rating` and `deviation` after each row."""
        from ._tables import Log

        answers = Log(self, log, table)
        return answers.trace(answers.replay())

    def growth(self, log: pd.DataFrame, **table: Unpack[TableOptions]) -> pd.DataFrame:
        """Who has improved, by a log: `learner`, `verdict`, `change` and `deviation`.

        The coach does not change.
        """
        from ._analysis import growth_table
        from ._tables import Log

        return growth_table(Log(self, log, table).send(self.growth_in_columns))

    def fit(self, log: pd.DataFrame, **table: Unpack[TableOptions]) -> dict[str, float]:
        """The `priors` that predict a log best, for a new coach. This one does not change."""
        from ._tables import Log

        return Log(self, log, table).send(self.fit_to_columns)

    def item_table(self) -> pd.DataFrame:
        """A row for each item in service, as now rated. A new `Coach` takes it as it is."""
        from ._analysis import item_table

        return item_table([item for item in self.items() if not item.retired])

    def learner_table(self, *, at: datetime | float | None = None) -> pd.DataFrame:
        """A row for each learner: `learner`, `rating`, `deviation`, `answers`, `cohort`, `last_played`."""
        from ._analysis import learner_table

        return learner_table(self.learners(at=at))

    def feature_table(self) -> pd.DataFrame:
        """A row for each feature, with the `points` that one `step` more adds to the difficulty."""
        from ._analysis import feature_table

        return feature_table(self.features())


def calibrate(log: pd.DataFrame, **table: Unpack[TableOptions]) -> pd.DataFrame:
    """Rates the items of a log of answers, which are learnt in time order.

    The log has the columns `item` and `correct` (0 to 1), and optionally `learner`, `seconds`,
    `timestamp`, `domain`, `domains` and `cohort`. The result has a row for each item: `item` as the
    log has it, `rating`, `deviation`, `answers`, `suspect`, `domain`, `domains` and any features.
    """
    from ._tables import Log

    coach = Coach()
    answers = Log(coach, log, table)
    answers.replay()
    return answers.with_own_ids(coach.item_table())
