"""Writes TypeScript's types and methods, with names in camel case and times as dates."""

from collections.abc import Iterable

from .protocol import (
    CLASSES,
    NOTICE,
    PASSED,
    RETURNED,
    Class,
    Field,
    Method,
    Type,
    camel,
    is_now_by_default,
)

_PLAIN = {
    "string": "string",
    "number": "number",
    "integer": "number",
    "long": "number",
    "boolean": "boolean",
}
_HEAD = f"""// {NOTICE}
import {{ each, given, mapValues, only, snake, type Time, unixSeconds }} from "./fields.js";
import type * as protocol from "./protocol.js";
import {{ Caller, Saveable }} from "./saveable.js";
"""


def _annotation(kind: Type, is_passed: bool) -> str:
    element = _annotation(kind.element, is_passed) if kind.element else ""
    text = {
        **_PLAIN,
        "time": "Time" if is_passed else "Date",
        "list": f"{'readonly ' * is_passed}({element})[]",
        "map": f"Record<string, {element}>",
    }.get(kind.kind, kind.name)
    return f"{text} | null" if kind.is_nullable else text


def _comment(*lines: str) -> str:
    text = "\n * ".join(filter(None, lines))
    return f"/**\n * {text}\n */\n" if "\n" in text else f"/** {text} */\n" if text else ""


def _declared(field: Field, is_passed: bool) -> str:
    return f"{camel(field.name)}{'' if field.is_required else '?'}: {_annotation(field.type, is_passed)}"


def _shape(fields: Iterable[Field], is_passed: bool) -> str:
    lines = (
        _comment(it.about or "By default, now." * (is_now_by_default(it) and not it.is_required))
        + _declared(it, is_passed)
        for it in fields
    )
    return "{\n" + ";\n".join(lines) + "\n}"


def _definition(kind: Type) -> str:
    if kind.words:
        return f"{_comment(kind.about)}export type {kind.name} = " + " | ".join(
            f'"{it}"' for it in kind.words
        )
    return f"{_comment(kind.about)}export interface {kind.name} {_shape(kind.fields, kind.name in PASSED)}"


def _differs(kind: Type) -> bool:
    """Whether JavaScript's form of it differs from the protocol's."""
    return any(
        it.kind == "time" or any("_" in field.key for field in it.fields) for it in kind.inside()
    )


def _converted(value: str, kind: Type, is_passed: bool) -> str:
    """The code that turns a value into the protocol's form if it is passed, and otherwise out of it."""
    if not _differs(kind):
        return value
    if kind.element:
        function = "mapValues" if kind.kind == "map" else "each"
        text = f"{function}({value}, (it) => {_converted('it', kind.element, is_passed)})"
    elif kind.kind == "time":
        text = f"unixSeconds({value})" if is_passed else f"new Date(Math.round(1000 * {value}))"
    else:
        text = f"{'from' if is_passed else 'to'}{kind.name}({value})"
    return (
        f"given({value}) ? {text} : {'undefined' if is_passed and kind.kind != 'time' else 'null'}"
        if kind.is_nullable
        else text
    )


def _converter(kind: Type) -> str:
    if kind.name in PASSED:
        # Unknown fields go through, so that the service refuses them.
        changed = (
            f"{it.key}: {_converted(f'value.{camel(it.key)}', it.type, True)}"
            for it in kind.fields
            if _differs(it.type)
        )
        body = ", ".join(["...snake(value)", *changed])
        return f"function from{kind.name}(value: {kind.name}): object {{ return {{ {body} }}; }}"
    body = ", ".join(
        f"{camel(it.key)}: {_converted(f'value.{it.key}', it.type, False)}" for it in kind.fields
    )
    return f"function to{kind.name}(value: protocol.{kind.name}): {kind.name} {{ return {{ {body} }}; }}"


def _split(method: Method) -> tuple[tuple[Field, ...], tuple[Field, ...]]:
    """The positional parameters, and those in the object of options."""
    return (
        ((), method.parameters) if method.takes_one_object else (method.positional, method.keywords)
    )


def _parameters(positional: Iterable[Field], options: tuple[Field, ...]) -> str:
    default = "" if any(it.is_required for it in options) else " = {}"
    last = [f"options: {_shape(options, True)}{default}"] if options else []
    return ", ".join([*(_declared(it, True) for it in positional), *last])


def _check(options: tuple[Field, ...]) -> str:
    return (
        "only(options, " + ", ".join(f'"{camel(it.name)}"' for it in options) + ");\n"
        if options
        else ""
    )


def _method(owner: Class, method: Method) -> str:
    positional, options = _split(method)

    def sent(field: Field) -> str:
        value = f"{'options.' * (field in options)}{camel(field.name)}"
        return (
            f"unixSeconds({value} ?? Date.now())"
            if is_now_by_default(field)
            else _converted(value, field.type, True)
        )

    learner = "this.id" if owner.bound == "id" else f'"{owner.bound}"'
    entries = [f"learner: {learner}"] * method.is_bound + [f"{it}: true" for it in method.flags]
    entries += [
        it.key if sent(it) == it.key else f"{it.key}: {sent(it)}" for it in method.parameters
    ]
    call = f'this.send("{method.op}", {{ {", ".join(entries)} }})'
    call += f".{method.returned_field}" if method.returned_field else ""
    returns = method.returns
    if returns and _differs(returns):
        call = f"const reply = {call};\nreturn {_converted('reply', returns, False)}"
    elif returns:
        call = f"return {call}"
    notes = (f"@param {camel(it.name)} {it.about}" for it in positional if it.about)
    name = f"protected _{camel(method.name)}" if method.name.startswith("_") else camel(method.name)
    result = _annotation(returns, False) if returns else "void"
    return f"{_comment(method.about, *notes)}{name}({_parameters(positional, options)}): {result} {{\n{_check(options)}{call};\n}}"


def _constructor(owner: Class, method: Method) -> str:
    positional, options = _split(method)
    options += owner.start_fields
    started = ", ".join(camel(it.name) for it in owner.start_fields)
    arguments = "".join(f"{camel(it.name)}, " for it in positional)
    return f"""constructor({_parameters(positional, options)}) {{
        {_check(options)}const {{ {started}{"," * bool(started)} ...rest }} = options;
        super({{ {started} }});
        this.{camel(method.name)}({arguments}rest);
    }}"""


def _class(owner: Class) -> str:
    parts = [f'static readonly part = "{owner.part}";'] * bool(owner.part)
    parts += ["abstract readonly id: string;"] * (owner.bound == "id")
    parts += [_constructor(owner, owner.constructor)] if owner.constructor else []
    parts += [_method(owner, it) for it in owner.methods]
    head = f"export {'abstract ' * (owner.bound == 'id')}class {owner.name} extends {'Saveable' if owner.part else 'Caller'}"
    return f"{_comment(owner.about)}{head} {{\n" + "\n\n".join(parts) + "\n}"


def source() -> str:
    types = {**PASSED, **RETURNED}.values()
    converters = (_converter(it) for it in types if it.fields and _differs(it))
    return "\n\n".join([_HEAD, *map(_definition, types), *converters, *map(_class, CLASSES)])
