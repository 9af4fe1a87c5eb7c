"""Requests, replies and saves."""

import functools
import json
import time
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any, ClassVar, Self, TypeVar

import msgspec

from ._native import Native

Reply = TypeVar("Reply")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, and pandas's columns
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not hasattr(value, "columns"):
        return list(value)
    raise TypeError(f"playfit cannot use a value of type {type(value).__name__}")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode
_decoder: Callable[[type], msgspec.json.Decoder[Any]] = functools.cache(msgspec.json.Decoder)


def _refuse_nan(fields: dict[str, Any]) -> None:
    for name, value in msgspec.to_builtins(fields, enc_hook=_plain).items():
        try:
            json.dumps(value, allow_nan=False)
        except ValueError:
            raise ValueError(f"`{name}` holds NaN or infinity") from None


def unix_seconds(at: datetime | float | None) -> float:
    """A time with no zone is in UTC, as it is in pandas and in tables."""
    if at is None:
        return time.time()
    if not isinstance(at, datetime):
        return at
    return (at.replace(tzinfo=UTC) if at.tzinfo is None else at).timestamp()


def in_utc(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)


class Service:
    """The protocol itself, whose requests the classes make for you. It refuses unknown fields."""

    def __init__(self, **options: Any) -> None:
        """The options are the fields of the request `start`, such as `target` and `seed`."""
        self._native = Native()
        self.call("start", **options)

    def call(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Carries out one request.

        A refusal changes nothing, and raises `KeyError` for an unknown learner, item or domain,
        `TypeError` for a value of the wrong type, and otherwise `ValueError`.
        """
        given = {name: value for name, value in fields.items() if value is not None}
        return self._send(dict, {"op": op, **given})

    def _send(self, reply: type[Reply], fields: dict[str, Any]) -> Reply:
        request = _encode(fields)
        # JSON has no NaN, and its null would pass for a field that was left out.
        if request.find(b"null") >= 0:
            _refuse_nan(fields)
        decoded: Reply = _decoder(reply).decode(self._native.call(request))
        return decoded

    def __getstate__(self) -> str:
        state: str = self.call("save", text=True)["state"]
        return state

    def __setstate__(self, state: str) -> None:
        Service.__init__(self)
        self.call("load", state=state)


class Caller:
    """What makes requests of a service."""

    service: Service


class Saveable(Caller):
    """What all that learns has in common. It can also be pickled and deep-copied."""

    _PART: ClassVar[str]

    def save(self) -> str:
        """Everything that it has learnt, as text."""
        return self.service.__getstate__()

    @classmethod
    def load(cls, save: str, *, seed: int | None = None) -> Self:
        """Opens what `save` gave, in this or any other language. Damage raises `ValueError`.

        It draws new random numbers, unless there is a `seed` here or there was one before the save.
        """
        if not isinstance(save, str):
            raise TypeError(f"a save is text, not {type(save).__name__}")
        loaded = cls.__new__(cls)
        loaded.service = Service()
        loaded.service.call("load", state=save, expect=cls._PART, seed=seed)
        return loaded
