"""Requests, replies and saves."""

import functools
import json
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, ClassVar, Self, TypeVar

import msgspec

from ._native import Native

Reply = TypeVar("Reply")


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays, and pandas's columns
        return value.tolist()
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


class Service:
    """The whole protocol, for what the classes leave out. It refuses unknown fields."""

    def __init__(
        self, *, target: float | None = None, policy: str | None = None, seed: int | None = None
    ) -> None:
        self._native = Native()
        self.call("start", target=target, policy=policy, seed=seed)

    def call(self, op: str, /, **fields: Any) -> dict[str, Any]:
        """Carries out one request.

        A refusal changes nothing, and raises `KeyError` for an unknown learner, item or domain,
        `TypeError` for a value of the wrong type, and otherwise `ValueError`.
        """
        return self._ask(dict, op, **fields)

    def _ask(self, reply: type[Reply], op: str, /, **fields: Any) -> Reply:
        given = {name: value for name, value in fields.items() if value is not None}
        return self._send(reply, {"op": op, **given})

    def _send(self, reply: type[Reply], fields: dict[str, Any]) -> Reply:
        """A turn's two calls come straight here, since repacking keywords is slow."""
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


class Saveable:
    """What all that learns has in common. It can also be pickled and deep-copied."""

    _PART: ClassVar[str]
    service: Service
    """For any request that has no method here."""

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


class Adaptive(Saveable):
    """What holds players at a rate of success."""

    def set_target(self, target: float) -> None:
        """Sets the rate of success to hold, from 0.01 to 0.99."""
        self.service.call("target", target=target)
