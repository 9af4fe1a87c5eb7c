"""Run `python -m generate` in the folder `bindings`. It needs the formatters of `.ci/bindings`."""

import re
import subprocess
import sys

from . import csharp, licences, python, typescript
from .protocol import FOLDER, without_a_call

BINDINGS = FOLDER.parent


def write(path: str, text: str, *formatter: str) -> None:
    file = BINDINGS / path
    file.write_text(text, encoding="utf-8")
    if formatter:
        subprocess.run(
            [*formatter, file.name], cwd=file.parent, check=True, stdout=subprocess.DEVNULL
        )


def quote_backend(folder: str, file: str) -> None:
    """Copies the backend into the README's code block that begins with the same line."""
    code = (BINDINGS / folder / "examples" / file).read_text(encoding="utf-8")
    readme = (BINDINGS / folder / "README.md").read_text(encoding="utf-8")
    block = re.compile(f"^{re.escape(code.splitlines()[0])}.*?^(?=```)", re.DOTALL | re.MULTILINE)
    quoted, count = block.subn(lambda _: code, readme)
    assert count == 1, f"{folder}/README.md has no block for {file}"
    write(f"{folder}/README.md", quoted)


if missing := without_a_call():
    sys.exit(f"error: calls.toml has no typed call for {', '.join(missing)}")
write("python/python/playfit/_calls.py", python.source(), "ruff", "format")
write(
    "js/src/calls.ts",
    typescript.source(),
    str(BINDINGS / "js/node_modules/.bin/prettier"),
    "--write",
)
write("c/Playfit.cs", csharp.source(), "clang-format", "-i")
quote_backend("python", "backend.py")
quote_backend("js", "backend.js")
write("python/LICENSE-THIRD-PARTY", licences.text("playfit-python", []))
write(
    "js/LICENSE-THIRD-PARTY",
    licences.text("playfit-js", [BINDINGS / "js/node_modules" / it for it in ("fflate", "lzma1")]),
)
