"""pandas tables as the protocol's columns. This is imported only when a table is met."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import pandas as pd

from ._service import Service

_ITEM_COLUMNS = ["item", "rating", "deviation", "answers", "suspect", "domain"]


def _texts(column: pd.Series[Any]) -> pd.Series[Any]:
    # A gap makes pandas hold whole numbers as floats, and the id 7 must not become "7.0".
    return column.convert_dtypes().astype("string").replace("", None)


def _lists(column: pd.Series[Any]) -> pd.Series[Any]:
    return _texts(column).str.strip().str.split(r"\s*\|\s*", regex=True)


def _numbers(column: pd.Series[Any]) -> pd.Series[Any]:
    if column.dtype.kind in "mM":
        raise TypeError("it must hold numbers")
    return pd.to_numeric(column.astype(object)).astype(float)


def _seconds(column: pd.Series[Any]) -> pd.Series[Any]:
    return column.dt.total_seconds() if column.dtype.kind == "m" else _numbers(column)


def _times(column: pd.Series[Any]) -> pd.Series[Any]:
    if pd.api.types.is_numeric_dtype(column):
        return _numbers(column)
    times = pd.to_datetime(column, utc=True, format="ISO8601")
    return (times - pd.Timestamp(0, tz="UTC")).dt.total_seconds()


def _flags(column: pd.Series[Any]) -> pd.Series[Any]:
    return column.astype("boolean")


Reader = Callable[["pd.Series[Any]"], "pd.Series[Any]"]

# For each column: its field in the protocol, and how it is read.
_LOG: dict[str, tuple[str, Reader]] = {
    "learner": ("learner", _texts),
    "item": ("item", _texts),
    "correct": ("score", _numbers),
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
        raise TypeError(f"expected a pandas DataFrame, not {type(table).__name__}")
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
            cells = read(table[name].reset_index(drop=True))
        except (TypeError, ValueError) as error:
            raise ValueError(f"column `{name}`: {error}") from error
        if name in required and cells.hasnans:
            label = table.index[int(cells.isna().argmax())]
            raise ValueError(f"column `{name}` is empty in the row labelled {label}")
        fields[field] = cells.astype(object).where(cells.notna(), None)
    return pd.DataFrame(fields)


def items_in(table: Any) -> list[dict[Any, Any]]:
    return _read(table, _BANK, ["item"]).to_dict("records")


def replay(service: Service, log: pd.DataFrame) -> pd.Series[float]:
    columns = _read(log, _LOG, ["learner", "item", "correct"])
    chances = service.call("replay", **{name: columns[name] for name in columns.columns})["p"]
    return pd.Series(chances, index=log.index, name="p", dtype=float)


def item_table(service: Service, log: pd.DataFrame) -> pd.DataFrame:
    """The items of a coach that knows only this log, with the log's own ids, so that they merge."""
    table = pd.DataFrame(service.call("bank")["items"], columns=_ITEM_COLUMNS)
    ids = log["item"].reset_index(drop=True)
    table["item"] = ids[~_texts(ids).duplicated()].reset_index(drop=True)
    return table
