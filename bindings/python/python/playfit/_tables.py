"""Banks and logs in pandas. This is imported only when a table is met."""

from __future__ import annotations

import re
import time
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from ._cells import text
from ._frame import Frame, heading_key
from ._messages import warn
from ._native import read_bank, read_log
from ._service import Service

_ITEM_COLUMNS = ["rating", "deviation", "answers", "suspect", "domains"]


def items_in(table: Any, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    frame = Frame("the bank", table, "item", **options)
    if not len(table):
        return []
    bank = frame.read(read_bank)
    names = [item["id"] for item in bank["items"]]
    ids = frame.ids("item", names, frame.spellings("item", names, bank["item"], bank["row"]))
    return [{**item, "id": id} for item, id in zip(bank["items"], ids, strict=True)]


class Replay:
    """Making one has the service learn from the log."""

    def __init__(self, service: Service, log: Any, options: Mapping[str, Any]) -> None:
        self._service, self._log = service, log
        self._frame = frame = Frame("the log", log, "learner", **options)
        self._rows: list[int] = []
        self._items: list[int] = []
        self._ids: list[str] = []
        self._chances: list[float] = []
        self._spellings: dict[int, int] = {}
        if not len(log):
            return
        known = [(item["id"], item["domains"]) for item in service.call("bank")["items"]]
        answers = frame.read(read_log, known)
        self._rows, self._items = answers["row"], answers["item"]
        names = [item["id"] for item in answers["items"]]
        self._spellings = frame.spellings("item", names, self._items, self._rows)
        self._ids = names[: len(known)] + frame.ids("item", names, self._spellings)[len(known) :]
        self._chances = self._learn(answers)

    def _learners(self, answers: Mapping[str, Any]) -> list[str]:
        names, frame = answers["learners"], self._frame
        spellings = frame.spellings("learner", names, answers["learner"], self._rows)
        return frame.ids("learner", names, spellings)

    def _learn(self, answers: Mapping[str, Any]) -> list[float]:
        def spread(values: list[Any], numbers: list[int]) -> list[Any] | None:
            return [values[number] for number in numbers] if any(values) else None

        # An item's features go with its first row only, which keeps the request short.
        unsent = {at: it["features"] for at, it in enumerate(answers["items"]) if it["features"]}
        features = [unsent.pop(number, None) for number in self._items] if unsent else None

        # Undated answers must not count as decades old when play goes on.
        now = time.time()
        columns = {
            "learner": spread(self._learners(answers), answers["learner"]),
            "cohort": spread(answers["cohorts"], answers["learner"]),
            "item": spread(self._ids, self._items),
            "domains": spread([item["domains"] for item in answers["items"]], self._items),
            "features": features,
            "score": answers["score"],
            "seconds": answers["seconds"],
            "at": [now if at is None else at for at in answers["at"]],
        }

        def place(found: re.Match[str]) -> str:
            return f"the log, the row labelled {self._frame.label(self._rows[int(found[1])])}"

        try:
            chances: list[float] = self._service.call("replay", **columns)["p"]
        except ValueError as error:
            raise ValueError(re.sub(r"^row (\d+), counted from 0", place, str(error))) from None
        return chances

    def _questions(self) -> list[Any]:
        """Each item's heading in a wide log."""
        exact = {text(label): label for label in self._log.columns}
        loose = {heading_key(label): label for label in self._log.columns}
        return [exact.get(id, loose.get(heading_key(id), id)) for id in self._ids]

    def chances(self) -> pd.Series[float] | pd.DataFrame:
        """A row that counts several tries has the chance of its first."""
        is_wide, index = self._frame.is_wide(), self._log.index
        asked = sorted(set(self._items)) if is_wide else [0]
        places = np.searchsorted(asked, self._items) if is_wide else 0
        cells = np.array(self._rows, dtype=int) * len(asked) + places
        answered, firsts = np.unique(cells, return_index=True)
        grid = np.full((len(index), len(asked)), np.nan)
        grid.flat[answered] = np.array(self._chances)[firsts]
        if not is_wide:
            return pd.Series(grid[:, 0], index=index, name="p")
        questions = self._questions()
        chances = pd.DataFrame(grid, index=index, columns=[questions[item] for item in asked])
        order = {label: at for at, label in enumerate(self._log.columns)}
        return chances[sorted(chances.columns, key=lambda label: order.get(label, len(order)))]

    def item_table(self) -> pd.DataFrame:
        """The items of a coach that knows only this log, with the log's own ids, so that they merge."""
        rated = self._service.call("bank")["items"]
        table = pd.DataFrame(rated, columns=_ITEM_COLUMNS)
        domains = table.pop("domains").astype(object)
        table["domain"] = domains.str.get(0)
        table["domains"] = domains.str.join("|").replace("", None)
        by_id = {id: number for number, id in enumerate(self._ids)}
        numbers, column = [by_id[item["id"]] for item in rated], self._frame.column("item")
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
