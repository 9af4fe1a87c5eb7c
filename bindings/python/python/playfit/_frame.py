"""A data frame on its way to the reader of tables, and the way back to its own rows and ids."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd

from ._cells import text, to_csv
from ._messages import pass_on, reworded

# The reader numbers rows as a spreadsheet does, with the header in row 1.
_FIRST_ROW = 2


def heading_key(heading: object) -> str:
    return "_".join(unicodedata.normalize("NFC", text(heading)).lower().split())


def _pairs(mapping: Any, keyword: str) -> list[tuple[str, Any]]:
    if mapping is not None and not isinstance(mapping, Mapping):
        raise TypeError(f"`{keyword}` must be a dict, not {type(mapping).__name__}")
    return [(text(key), value) for key, value in (mapping or {}).items()]


def _ends_with_margin(table: pd.DataFrame) -> bool:
    """`table.loc["Total"] = table.sum()` adds a row whose only word is its label."""
    has_words = any(isinstance(value, str) for value in table.iloc[-1])
    return isinstance(table.index[-1], str) and not has_words


class Frame:
    """The native module reads the attributes `name`, `csv`, and one for each keyword.

    `labelled` is the column that row labels stand for, if they are text and there is no `item`.
    """

    def __init__(
        self,
        name: str,
        table: Any,
        labelled: str,
        /,
        *,
        columns: Mapping[str, Any] | None = None,
        values: Mapping[str, Mapping[Any, Any]] | None = None,
        constants: Mapping[str, Any] | None = None,
        date_format: str | None = None,
        wide: bool = False,
    ) -> None:
        if not isinstance(table, pd.DataFrame):
            raise TypeError(f"expected a pandas DataFrame, not {type(table)}")
        self.name, self.date_format, self.wide = name, date_format, bool(wide)
        self.columns = [
            (ours, text(yours).replace("|", "+") if isinstance(yours, list) else text(yours))
            for ours, yours in _pairs(columns, "columns")
        ]
        self.values = [
            (column, [(yours, text(ours)) for yours, ours in _pairs(pairs, f"values[{column!r}]")])
            for column, pairs in _pairs(values, "values")
        ]
        self.constants = [(ours, text(value)) for ours, value in _pairs(constants, "constants")]
        self.table = table
        self._add_index(labelled)
        self._read_lists_as_domains()

    def _read_lists_as_domains(self) -> None:
        """Otherwise each list in the column `domain` would be one name."""
        domain = self.column("domain")
        if domain is None or domain.dtype.kind != "O" or self.column("domains") is not None:
            return
        if any(map(pd.api.types.is_list_like, domain.tolist())):
            self.columns = [pair for pair in self.columns if pair[0] != "domain"]
            self.columns.append(("domains", text(domain.name)))

    def _add_index(self, labelled: str) -> None:
        """An index is read as columns if it has names, or if it is plain what it holds."""
        index, headings = self.table.index, set(map(heading_key, self.table.columns))
        levels = {name: index.get_level_values(at) for at, name in enumerate(index.names)}
        if index.names == [None]:
            if isinstance(index, pd.DatetimeIndex):
                levels = {"date": index}
            elif index.inferred_type == "string" and self.is_wide():
                levels = {labelled: index}
            elif index.inferred_type == "mixed-integer" and _ends_with_margin(self.table):
                levels = {"": pd.Index([""] * (len(index) - 1) + [index[-1]])}
        self.table = self.table.copy(deep=False)
        for name, labels in reversed(levels.items()):
            if name is not None and heading_key(name) not in headings:
                self.table.insert(0, name, labels)

    @property
    def csv(self) -> str:
        return to_csv(self.table)

    def column(self, name: str) -> pd.Series[Any] | None:
        """The one column that is read as `name`, if there is one."""
        heading = next((yours for ours, yours in self.columns if heading_key(ours) == name), name)
        found = (
            it for label, it in self.table.items() if heading_key(label) == heading_key(heading)
        )
        is_constant = any(heading_key(ours) == name for ours, _ in self.constants)
        return None if is_constant or not heading else next(found, None)

    def is_wide(self) -> bool:
        is_named = any(heading_key(ours) == "item" for ours, _ in self.columns + self.constants)
        return self.wide or not (is_named or self.column("item") is not None)

    def label(self, position: int) -> str:
        return repr(self.table.index[position : position + 1].tolist()[0])

    def read(self, reader: Callable[..., dict[str, Any]], *arguments: Any) -> dict[str, Any]:
        """The reader's result, with each `row` as a position in the frame."""

        def label(row: int) -> str:
            return self.label(row - _FIRST_ROW) if 0 <= row - _FIRST_ROW < len(self.table) else "?"

        try:
            result = reader(self, *arguments)
        except UnicodeError:
            raise
        except ValueError as error:
            raise ValueError(reworded(str(error), label)) from None
        pass_on(result["notes"], label)
        return {**result, "row": [row - _FIRST_ROW for row in result["row"]]}

    def spellings(
        self, name: str, names: Sequence[str], numbers: Sequence[int], rows: Sequence[int]
    ) -> dict[int, int]:
        """For each of `names` in the column `name`, by number, a row that has the frame's spelling of it.

        The reader tidies names, but a program looks them up as its frame has them.
        """
        column = self.column(name)
        mapped = {heading_key(of) for of, _ in self.values}
        if column is None or not mapped.isdisjoint([name, heading_key(column.name)]):
            return {}
        cells = column.tolist()
        found: dict[int, int] = {}
        tidy: set[int] = set()
        for number, row in zip(numbers, rows, strict=True):
            if number not in tidy:
                found.setdefault(number, row)
                if text(cells[row]) == names[number]:
                    found[number] = row
                    tidy.add(number)
        return found

    def ids(self, name: str, names: Sequence[str], spellings: Mapping[int, int]) -> list[str]:
        """The names as the frame spells them, less any apostrophe that guards one from a spreadsheet."""
        ids, column = list(names), self.column(name)
        if column is not None:
            cells = map(text, column.iloc[list(spellings.values())].tolist())
            for number, cell in zip(spellings, cells, strict=True):
                ids[number] = names[number] if cell.startswith("'") else cell
        return ids
