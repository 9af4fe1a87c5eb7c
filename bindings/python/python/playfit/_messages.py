"""The messages of the reader of tables, in Python's terms: keywords for flags, labels for rows."""

import json
import logging
import re
import sys
import warnings
from collections.abc import Callable, Iterable

# The reader also says what it did to read a table rightly. These parts of that may be a surprise.
_SURPRISES = re.compile(r"left out, (?!as --map)|one learner's")
_PARTS = re.compile(
    r"""
    "(?:[^"\\]|\\.)*" | `[^`]*`                                    # the user's own text
    | (?P<header>,\ row\ 1\b)
    | \b(?P<noun>rows?)\ (?P<rows>\d+(?:,\ \d+)*)
    | (?P<pairs>--(?P<flag>column|constant)\ \S+?=\S*?(?:\ --(?P=flag)\ \S+?=\S*?)*)(?=[,;:.]?(?:\s|$))
    | --map\ (?:'(?P<quoted>.+?=VALUE)'|(?P<bare>\S+:\S+=[^\s;]*))
    | --(?P<keyword>column|constant|map|date-format|wide)\b
    """,
    re.VERBOSE,
)
_KEYWORDS = {
    "column": "`columns`",
    "constant": "`constants`",
    "map": "`values`",
    "date-format": "`date_format`",
    "wide": "wide=True",
}


class TableWarning(UserWarning):
    """A table was read, but something in it may be a mistake, or some of its rows were left out."""


def _as_dict(pairs: Iterable[str]) -> str:
    return json.dumps(dict(pair.rpartition("=")[::2] for pair in pairs), ensure_ascii=False)


def reworded(message: str, label: Callable[[int], str]) -> str:
    """`label` names a row that the reader has numbered."""

    def reword(part: re.Match[str]) -> str:
        if part["header"]:
            return ""
        if part["rows"]:
            labels = (label(int(row)) for row in part["rows"].split(", "))
            return f"the {part['noun']} labelled {', '.join(labels)}"
        if part["pairs"]:
            return f"{part['flag']}s={_as_dict(part['pairs'].split()[1::2])}"
        if mapping := part["quoted"] or part["bare"]:
            name, _, pairs = mapping.partition(":")
            return (
                f'values={{"{name}": {_as_dict([pairs] if part["quoted"] else pairs.split(","))}}}'
            )
        return _KEYWORDS.get(part["keyword"], part[0])

    return _PARTS.sub(reword, message)


def warn(message: str) -> None:
    """Warns at the line that called the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, TableWarning, stacklevel=level)


def pass_on(notes: Iterable[tuple[bool, str]], label: Callable[[int], str]) -> None:
    """Warns of what may be a surprise, and logs the rest."""
    for is_warning, note in notes:
        if is_warning or _SURPRISES.search(note):
            warn(reworded(note, label))
        else:
            logging.getLogger(__package__).info(reworded(note, label))
