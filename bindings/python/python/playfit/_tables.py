"""pandas tables as the protocol's columns. This is imported only when a table is met."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any

import pandas as pd

from ._service import Service

_ITEM_COLUMNS = ["item", "rating", "deviation", "answers", "suspect", "domains"]
# Dates written as YYYYMMDD. As Unix seconds they would be some weeks of 1970.
_NUMBERED_DATES = (19_000_101, 21_001_231)


def _texts(column: pd.Series[Any]) -> pd.Series[Any]:
    # A gap makes pandas hold whole numbers as floats, and the id 7 must not become "7.0".
    return column.convert_dtypes().astype("string").replace("", None)


def _lists(column: pd.Series[Any]) -> pd.Series[Any]:
    if isinstance(next(iter(column.dropna()), None), list | tuple):
        return column
    return _texts(column).str.strip().str.split(r"\s*\|\s*", regex=True)


def _numbers(column: pd.Series[Any]) -> pd.Series[Any]:
    if column.dtype.kind in "mM":
        raise TypeError("it must hold numbers")
    return pd.to_numeric(column.astype(object)).astype(float)


def _scores(column: pd.Series[Any]) -> pd.Series[Any]:
    return _within(_numbers(column), 1, "from 0 to 1")


def _within(numbers: pd.Series[Any], most: float, allowed: str) -> pd.Series[Any]:
    outside = numbers[(numbers < 0) | (numbers > most)]
    if len(outside):
        raise ValueError(
            f"{outside.iloc[0]} in the row labelled {outside.index[0]} is not {allowed}"
        )
    return numbers


def _seconds(column: pd.Series[Any]) -> pd.Series[Any]:
    seconds = column.dt.total_seconds() if column.dtype.kind == "m" else _numbers(column)
    return _within(seconds, 1e12, "a number of seconds")


def _times(column: pd.Series[Any]) -> pd.Series[Any]:
    seconds = pd.to_numeric(column.astype(object), errors="coerce").astype(float)
    if column.dtype.kind == "M" or seconds.count() == 0:
        times = pd.to_datetime(column.astype(object), utc=True, format="ISO8601", errors="coerce")
        seconds = (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()
    unread = column[seconds.isna() & _texts(column).notna()]
    if len(unread):
        raise ValueError(f"{unread.iloc[0]!r} is neither Unix seconds nor a date like 2024-03-04")
    if seconds.count() and seconds.dropna().between(*_NUMBERED_DATES).all():
        raise ValueError("it looks like YYYYMMDD; convert it with `pd.to_datetime`")
    return _within(seconds, 1e11, "in Unix seconds, and not milliseconds")


def _flags(column: pd.Series[Any]) -> pd.Series[Any]:
    return column.astype("boolean")


Reader = Callable[["pd.Series[Any]"], "pd.Series[Any]"]

# For each column: its field in the protocol, and how it is read.
_LOG: dict[str, tuple[str, Reader]] = {
    "learner": ("learner", _texts),
    "item": ("item", _texts),
    "correct": ("score", _scores),
    "seconds": ("seconds", _seconds),
    "timestamp": ("at", _times),
    "domain": ("domain", _texts),
    "domains": ("domains", _lists),
    "cohort": ("cohort", _texts),
}
_BANK: dict[str, tuple[str, Reader]] = {
    "item": ("id", _texts),
    "level": ("level", _numbers),
    "rating": ("rating", _numbers),
    "deviation": ("deviation", _numbers),
    "domain": ("domain", _texts),
    "domains": ("domains", _lists),
    "choices": ("choices", _numbers),
    "time_limit": ("time_limit", _seconds),
    "template": ("template", _flags),
}


def _read(table: Any, columns: dict[str, tuple[str, Reader]], required: list[str]) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"expected a pandas DataFrame, not {type(table)}")
    fields = {}
    for name, (field, read) in columns.items():
        found = list(table.columns).count(name)
        if found == 0 and name in required:
            raise KeyError(f"the table has no column `{name}`; it has {list(table.columns)}")
        if found > 1:
            raise ValueError(f"the table has more than one column `{name}`")
        if found == 0:
            continue
        try:
            cells = read(table[name]).reset_index(drop=True)
        except (TypeError, ValueError) as error:
            raise ValueError(f"column `{name}`: {error}") from error
        if name in required and cells.hasnans:
            label = table.index[int(cells.isna().argmax())]
            raise ValueError(f"column `{name}` is empty in the row labelled {label}")
        fields[field] = cells.astype(object).where(cells.notna(), None)
    return pd.DataFrame(fields)


def items_in(table: Any) -> list[dict[Any, Any]]:
    return _read(table, _BANK, ["item"]).to_dict("records")


def _check_order(columns: pd.DataFrame) -> None:
    steps = columns["at"].astype(float).groupby(columns["learner"]).diff()
    # A few steps back are clocks that were reset.
    if 2 * (steps < 0).sum() > (steps > 0).sum():
        raise ValueError("the log is not in the order of play; sort it by `timestamp`")


def replay(service: Service, log: pd.DataFrame) -> pd.Series[float]:
    columns = _read(log, _LOG, ["learner", "item", "correct"])
    if "at" not in columns:
        columns["at"] = None
    _check_order(columns)
    # Undated answers must not count as decades old when play goes on.
    columns.loc[:0, "at"] = next(iter(columns["at"].dropna()), time.time())
    chances = service.call("replay", **{name: columns[name] for name in columns.columns})["p"]
    return pd.Series(chances, index=log.index, name="p", dtype=float)


def item_table(service: Service, log: pd.DataFrame) -> pd.DataFrame:
    """The items of a coach that knows only this log, with the log's own ids, so that they merge."""
    table = pd.DataFrame(service.call("bank")["items"], columns=_ITEM_COLUMNS)
    domains = table.pop("domains").astype(object)
    table["domain"], table["domains"] = domains.str.get(0), domains.str.join("|").replace("", None)
    ids = log["item"].reset_index(drop=True)
    table["item"] = ids[~_texts(ids).duplicated()].reset_index(drop=True)
    return table
