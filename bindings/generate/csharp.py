"""Writes C#'s types and methods, and joins them to its hand-written parts in one file to copy."""

from collections.abc import Iterable
from html import escape

from .protocol import CLASSES, FOLDER, NOTICE, PASSED, RETURNED, Class, Field, Method, Type, camel

_VALUES = {
    "number": "double",
    "integer": "int",
    "long": "long",
    "boolean": "bool",
    "time": "DateTimeOffset",
}
_READERS = {
    "string": "Text",
    "number": "Number",
    "integer": "Whole",
    "long": "Long",
    "boolean": "Flag",
    "time": "Time",
}
_HAND_WRITTEN = ["Service.cs", "Json.cs", "Classes.cs"]


def _pascal(name: str) -> str:
    return camel(name)[0].upper() + camel(name)[1:]


def _annotation(kind: Type, is_passed: bool) -> str:
    element = _annotation(kind.element, is_passed) if kind.element else ""
    text = {
        **_VALUES,
        "string": "string",
        "list": f"{'IEnumerable' if is_passed else 'IReadOnlyList'}<{element}>",
        "map": f"IReadOnlyDictionary<string, {element}>",
    }.get(kind.kind, kind.name)
    return text + "?" * (kind.is_nullable and kind.kind in [*_VALUES, "enum"])


def _line(text: str) -> str:
    return escape(" ".join(text.split()), quote=False)


def _comment(about: str, parameters: Iterable[Field] = ()) -> str:
    notes = (
        f'/// <param name="{camel(it.name)}">{_line(it.about)}</param>\n'
        for it in parameters
        if it.about
    )
    return f"/// <summary>{_line(about)}</summary>\n{''.join(notes)}" if about else ""


def _read(part: str, kind: Type, depth: int = 0) -> str:
    """The code that reads a value from a part of the reply."""
    if kind.element:
        element = f"part{depth}"
        text = (
            f"{part}.{_pascal(kind.kind)}({element} => {_read(element, kind.element, depth + 1)})"
        )
    elif kind.kind in _READERS:
        text = f"{part}.{_READERS[kind.kind]}"
    else:
        text = f"{part}.Word<{kind.name}>()" if kind.words else f"new {kind.name}({part})"
    return (
        f"{part}.IsNull ? ({_annotation(kind, False)})null : {text}" if kind.is_nullable else text
    )


def _parameters(fields: Iterable[Field]) -> str:
    return ", ".join(
        f"{_annotation(it.type, True)} {camel(it.name)}{'' if it.is_required else ' = null'}"
        for it in fields
    )


def _fields(entries: Iterable[tuple[str, str]]) -> str:
    return "new Fields()" + "".join(f'.With("{key}", {value})' for key, value in entries)


def _definition(kind: Type) -> str:
    if kind.words:
        return f"{_comment(kind.about)}public enum {kind.name} {{ {', '.join(map(_pascal, kind.words))} }}"
    # A member may not have the name of its class.
    names = {it: "Value" if _pascal(it.key) == kind.name else _pascal(it.key) for it in kind.fields}
    is_passed = kind.name in PASSED
    parts = [
        f"{_comment(it.about)}public {_annotation(it.type, is_passed)} {name} {{ get;{' set;' * is_passed} }}"
        for it, name in names.items()
    ]
    if is_passed:
        ordered = sorted(kind.fields, key=lambda it: not it.is_required)
        body = "".join(f"{name} = {camel(it.name)};\n" for it, name in names.items())
        parts += [f"public {kind.name}({_parameters(ordered)}) {{\n{body}}}"]
        parts += [
            f"Fields IHasFields.Fields => {_fields((it.key, name) for it, name in names.items())};"
        ]
    else:
        values = {name: _read(f'reply["{it.key}"]', it.type) for it, name in names.items()}
        body = "".join(f"{name} = {value};\n" for name, value in values.items())
        parts += [f"internal {kind.name}(Part reply) {{\n{body}}}"]
    head = f"public sealed class {kind.name}{' : IHasFields' * is_passed}"
    return f"{_comment(kind.about)}{head} {{\n" + "\n".join(parts) + "\n}"


def _method(owner: Class, method: Method) -> str:
    def sent(field: Field) -> str:
        return camel(field.name) + " ?? DateTimeOffset.UtcNow" * (field.type.kind == "time")

    learner = "Id" if owner.bound == "id" else f'"{owner.bound}"'
    entries = [("learner", learner)] * method.is_bound + [(it, "true") for it in method.flags]
    call = f'Service.Send("{method.op}", {_fields(entries + [(it.key, sent(it)) for it in method.parameters])})'
    if method.returns:
        call += f'["{method.returned_field}"]' if method.returned_field else ""
        call = f"var reply = {call};\nreturn {_read('reply', method.returns)}"
    result = _annotation(method.returns, False) if method.returns else "void"
    head = f"{result} Send" if method.name.startswith("_") else f"public {result} "
    return f"{_comment(method.about, method.parameters)}{head}{_pascal(method.name)}({_parameters(method.parameters)}) {{\n{call};\n}}"


def _constructor(owner: Class, method: Method) -> str:
    parameters = method.parameters + owner.start_fields
    started = _fields((it.key, camel(it.name)) for it in owner.start_fields)
    arguments = ", ".join(f"{camel(it.name)}: {camel(it.name)}" for it in method.parameters)
    body = f"{_pascal(method.name)}({arguments});"
    return f"{_comment('Makes a new one.', parameters)}public {owner.name}({_parameters(parameters)}) : base(Started({started})) {{\n{body}\n}}"


def _class(owner: Class) -> str:
    parts = [_constructor(owner, owner.constructor)] if owner.constructor else []
    if owner.part:
        about = _comment(
            "Opens what Save gave, in this or any other language. A seed makes its draws repeat."
        )
        opened = f'new {owner.name}(Opened(save, "{owner.part}", seed))'
        parts += [f"{owner.name}(Playfit service) : base(service) {{}}"]
        parts += [
            f"{about}public static {owner.name} Load(string save, long? seed = null) => {opened};"
        ]
    parts += [_method(owner, it) for it in owner.methods]
    base = " : Saveable" if owner.part else "" if owner.bound else " : Owner"
    return (
        f"{_comment(owner.about)}public sealed partial class {owner.name}{base} {{\n"
        + "\n\n".join(parts)
        + "\n}"
    )


def source() -> str:
    texts = [(FOLDER / "csharp" / name).read_text(encoding="utf-8") for name in _HAND_WRITTEN]
    lines = "\n".join(texts).splitlines()
    imports = sorted({it for it in lines if it.startswith("using ")}, key=lambda it: it.rstrip(";"))
    generated = "\n\n".join(
        [*map(_definition, {**PASSED, **RETURNED}.values()), *map(_class, CLASSES)]
    )
    rest = (it for it in lines if it not in imports)
    return "\n".join(
        [
            f"// <auto-generated>{NOTICE}</auto-generated>",
            *imports,
            *rest,
            "",
            "partial class Playfit {",
            generated,
            "}",
        ]
    )
