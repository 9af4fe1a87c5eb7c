"""Banks and logs in pandas. This is imported only when a table is met."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ._calls import Coach
from ._cells import text
from ._frame import Frame, heading_key
from ._messages import warn
from ._native import read_bank, read_log
from ._protocol import Forecasts

Reply = TypeVar("Reply")


def items_in(table: Any, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    frame = Frame("the bank", table, "item", **options)
    if not len(table):
        return []
    bank = frame.read(read_bank)
    names = [item["id"] for item in bank["items"]]
    ids = frame.ids("item", names, frame.spellings("item", names, bank["item"], bank["row"]))
    return [{**item, "id": id} for item, id in zip(bank["items"], ids, strict=True)]


class Log:
    """A log of answers, read for one coach."""

    def __init__(self, coach: Coach, log: Any, options: Mapping[str, Any]) -> None:
        self._coach, self._log = coach, log
        self._frame = frame = Frame("the log", log, "learner", **options)
        self._rows: list[int] = []
        self._items: list[int] = []
        self._ids: list[str] = []
        self._columns: dict[str, Any] = {"learner": [], "item": [], "score": []}
        self._spellings: dict[int, int] = {}
        if not len(log):
            return
        known = [(item.id, item.domains) for item in coach.items()]
        answers = frame.read(read_log, known)
        self._rows, self._items = answers["row"], answers["item"]
        names = [item["id"] for item in answers["items"]]
        self._spellings = frame.spellings("item", names, self._items, self._rows)
        self._ids = names[: len(known)] + frame.ids("item", names, self._spellings)[len(known) :]
        self._columns = self._as_columns(answers)

    def _learners(self, answers: Mapping[str, Any]) -> list[str]:
        names, frame = answers["learners"], self._frame
        spellings = frame.spellings("learner", names, answers["learner"], self._rows)
        return frame.ids("learner", names, spellings)

    def _as_columns(self, answers: Mapping[str, Any]) -> dict[str, Any]:
        def spread(values: list[Any], numbers: list[int]) -> list[Any] | None:
            return [values[number] for number in numbers] if any(values) else None

        # An item's features go with its first row only, which keeps the request short.
        unsent = {at: it["features"] for at, it in enumerate(answers["items"]) if it["features"]}
        features = [unsent.pop(number, None) for number in self._items] if unsent else None

        # Undated answers must not count as decades old when play goes on.
        now = time.time()
        return {
            "learner": spread(self._learners(answers), answers["learner"]),
            "cohort": spread(answers["cohorts"], answers["learner"]),
            "item": spread(self._ids, self._items),
            "domains": spread([item["domains"] for item in answers["items"]], self._items),
            "features": features,
            "score": answers["score"],
            "seconds": answers["seconds"],
            "at": [now if at is None else at for at in answers["at"]],
        }

    def replay(self) -> Forecasts:
        """Has the coach learn from it."""
        return self.send(self._coach.replay_columns) if self._rows else Forecasts([], [], [])

    def send(self, request: Callable[..., Reply]) -> Reply:
        """Passes it as columns, and names the row of a refusal by its label."""

        def place(found: re.Match[str]) -> str:
            return f"the log, the row labelled {self._frame.label(self._rows[int(found[1])])}"

        try:
            return request(**self._columns)
        except ValueError as error:
            raise ValueError(re.sub(r"^row (\d+), counted from 0", place, str(error))) from None

    def _questions(self) -> list[Any]:
        """Each item's heading in a wide log."""
        exact = {text(label): label for label in self._log.columns}
        loose = {heading_key(label): label for label in self._log.columns}
        return [exact.get(id, loose.get(heading_key(id), id)) for id in self._ids]

    def chances(self, forecasts: Forecasts) -> pd.Series[float] | pd.DataFrame:
        """A row that counts several tries has the chance of its first."""
        is_wide, index = self._frame.is_wide(), self._log.index
        asked = sorted(set(self._items)) if is_wide else [0]
        places = np.searchsorted(asked, self._items) if is_wide else 0
        cells = np.array(self._rows, dtype=int) * len(asked) + places
        answered, firsts = np.unique(cells, return_index=True)
        grid = np.full((len(index), len(asked)), np.nan)
        grid.flat[answered] = np.array(forecasts.p)[firsts]
        if not is_wide:
            return pd.Series(grid[:, 0], index=index, name="p")
        questions = self._questions()
        chances = pd.DataFrame(grid, index=index, columns=[questions[item] for item in asked])
        order = {label: at for at, label in enumerate(self._log.columns)}
        return chances[sorted(chances.columns, key=lambda label: order.get(label, len(order)))]

    def trace(self, forecasts: Forecasts) -> pd.DataFrame:
        """A row with several answers has the chance of its first, and the rating after its last."""
        answers = pd.DataFrame(vars(forecasts), dtype=float).groupby(
            np.array(self._rows, dtype=int)
        )
        rows = answers.agg({"p": "first", "rating": "last", "deviation": "last"})
        return rows.reindex(range(len(self._log))).set_axis(self._log.index)

    def with_own_ids(self, table: pd.DataFrame) -> pd.DataFrame:
        """The items of a coach that knows only this log, with the log's own ids, so that they merge."""
        by_id = {id: number for number, id in enumerate(self._ids)}
        numbers, column = [by_id[id] for id in table.pop("item")], self._frame.column("item")
        if column is not None and len(self._spellings) == len(numbers):
            ids = column.iloc[[self._spellings[number] for number in numbers]]
            self._warn_of_other_spellings(column.iloc[self._rows], ids)
        else:
            names = self._questions() if self._frame.is_wide() else self._ids
            ids = pd.Series([names[number] for number in numbers])
        table.insert(0, "item", ids.reset_index(drop=True))
        return table

    @staticmethod
    def _warn_of_other_spellings(answered: pd.Series[Any], ids: pd.Series[Any]) -> None:
        others = answered[~answered.isin(ids)]
        if len(others):
            warn(
                f"the log spells some items in several ways, such as {others.iloc[0]!a} in the row"
                f" labelled {others.index.tolist()[0]!r}. Each is rated as one item, under one"
                " spelling, so a merge will not match the others"
            )
