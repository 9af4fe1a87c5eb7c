"""Writes Python's methods. datamodel-codegen writes its types."""

import textwrap
from collections.abc import Iterable

from .protocol import CLASSES, NOTICE, Class, Field, Method, Type, is_now_by_default

_PLAIN = {"string": "str", "number": "float", "integer": "int", "long": "int", "boolean": "bool"}
_HEAD = f'''"""{NOTICE}"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from . import _protocol as protocol
from ._service import Caller, Saveable, Service, in_utc, unix_seconds
'''


def _annotation(kind: Type, is_passed: bool) -> str:
    element = _annotation(kind.element, is_passed) if kind.element else ""
    text = {
        **_PLAIN,
        "time": "datetime | float" if is_passed else "datetime",
        "list": f"{'Sequence' if is_passed else 'list'}[{element}]",
        "map": f"{'Mapping' if is_passed else 'dict'}[str, {element}]",
    }.get(kind.kind, f"protocol.{kind.name}")
    return f"{text} | None" if kind.is_nullable else text


def _parameters(positional: Iterable[Field], keywords: Iterable[Field]) -> str:
    def declared(field: Field) -> str:
        return (
            f"{field.name}: {_annotation(field.type, True)}{'' if field.is_required else ' = None'}"
        )

    later = [declared(it) for it in keywords]
    return ", ".join(["self", *map(declared, positional), *(["*", *later] if later else [])])


def _docstring(about: str, fields: Iterable[Field]) -> str:
    notes = [
        f"- `{it.name}`: {it.about or 'By default, now.'}"
        for it in fields
        if it.about or is_now_by_default(it)
    ]
    lines = [
        textwrap.fill(line, 88, subsequent_indent="  " * line.startswith("-"))
        for line in [about, *notes]
    ]
    text = "\n".join([lines[0], "", *lines[1:], ""]) if notes else lines[0]
    return f'"""{text}"""'


def _sent(field: Field) -> str:
    if field.type.kind == "time":
        return f"unix_seconds({field.name})"
    if field.type.element and field.type.element.kind == "time":
        return f"[None if it is None else unix_seconds(it) for it in {field.name}]"
    # True and False stand for a win and a loss.
    return (
        f"float({field.name})"
        if field.name == "score" and field.is_required and not field.type.element
        else field.name
    )


def _method(owner: Class, method: Method) -> str:
    always = [it for it in method.parameters if it.is_required or is_now_by_default(it)]
    learner = "self.id" if owner.bound == "id" else f'"{owner.bound}"'
    entries = [f'"op": "{method.op}"', *[f'"learner": {learner}'] * method.is_bound]
    entries += [f'"{it.key}": {_sent(it)}' for it in always] + [
        f'"{it}": True' for it in method.flags
    ]
    lines = [
        _docstring(method.about, method.parameters),
        f"fields: dict[str, Any] = {{{', '.join(entries)}}}",
    ]
    for it in method.parameters:
        lines += [f'if {it.name} is not None:\n    fields["{it.key}"] = {_sent(it)}'] * (
            it not in always
        )
    call = f"self.service._send(protocol.{method.reply.name}, fields)"
    call += f".{method.returned_field}" if method.returned_field else ""
    returns = method.returns
    lines.append(
        f"return in_utc({call})"
        if returns and returns.kind == "time"
        else f"return {call}"
        if returns
        else call
    )
    result = _annotation(returns, False) if returns else "None"
    return _function(
        f"{method.name}({_parameters(method.positional, method.keywords)}) -> {result}", lines
    )


def _constructor(owner: Class, method: Method) -> str:
    def passed(fields: Iterable[Field]) -> str:
        return ", ".join(f"{it.name}={it.name}" for it in fields)

    keywords = method.keywords + owner.start_fields
    lines = [
        _docstring("Makes a new one.", method.positional + keywords),
        f"self.service = Service({passed(owner.start_fields)})",
        f"self.{method.name}({passed(method.parameters)})",
    ]
    return _function(f"__init__({_parameters(method.positional, keywords)}) -> None", lines)


def _function(signature: str, lines: list[str]) -> str:
    return f"def {signature}:\n" + textwrap.indent("\n".join(lines), "    ")


def _class(owner: Class) -> str:
    parts = [f'"""{owner.about}"""']
    parts += [f'_PART = "{owner.part}"'] * bool(owner.part) + ["id: str"] * (owner.bound == "id")
    parts += [_constructor(owner, owner.constructor)] if owner.constructor else []
    parts += [_method(owner, it) for it in owner.methods]
    return f"class {owner.name}({'Saveable' if owner.part else 'Caller'}):\n" + textwrap.indent(
        "\n\n".join(parts), "    "
    )


def source() -> str:
    return "\n\n".join([_HEAD, *map(_class, CLASSES)])
