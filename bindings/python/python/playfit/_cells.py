"""A data frame's values as text, which is what the reader of tables takes."""

from __future__ import annotations

import csv
import io
import math
import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

# The reader could take 1.234 for thousands, in a table whose text has decimal commas.
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def text(value: Any) -> str:
    """One value as a person would write it. A missing one is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, float | np.floating):
        # A gap makes pandas hold whole numbers as floats, and the id 7 must not become "7.0".
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, int):
        return str(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if pd.api.types.is_list_like(value):
        parts = [part for part in map(text, value) if part]
        return "|".join(sorted(parts) if isinstance(value, set | frozenset) else parts)
    if pd.isna(value):
        return ""
    if isinstance(value, timedelta | np.timedelta64):
        return text(pd.Timedelta(value).total_seconds())
    return value.isoformat() if isinstance(value, date) else str(value)


def _cell(value: Any) -> str:
    written = text(value)
    is_unclear = not isinstance(value, str) and _LIKE_THOUSANDS.fullmatch(written)
    return written + "0" if is_unclear else written


def _cells(column: pd.Series[Any]) -> Iterable[str]:
    if column.dtype.kind == "M":
        # One at a time, these would take most of a replay's time.
        times = pd.to_datetime(column, utc=True).dt.tz_localize(None).to_numpy("datetime64[ms]")
        written: list[str] = np.where(np.isnat(times), "", np.datetime_as_string(times)).tolist()
        return written
    return map(_cell, column.tolist())


def to_csv(frame: pd.DataFrame) -> str:
    """The headings in row 1, and then a row for each of the frame's."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
    writer.writerow(map(text, frame.columns))
    writer.writerows(zip(*(_cells(column) for _, column in frame.items()), strict=True))
    return file.getvalue()
