"""Gathers the licences of the code that is compiled or bundled into a package."""

import json
import subprocess
from pathlib import Path

from .protocol import FOLDER

_RUST = "The Rust standard library is under the MIT licence. Copyright (c) The Rust Project Contributors."


def _cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--quiet", "--locked"]
    return subprocess.run(
        command, cwd=FOLDER.parent, check=True, capture_output=True, text=True
    ).stdout


def _crates(package: str) -> dict[str, Path]:
    """The folder of each crate from elsewhere that is linked into this one, on any platform."""
    tree = _cargo(
        "tree", "-p", package, "--edges=normal,no-proc-macro", "--prefix=none", "--target=all"
    )
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    every = json.loads(_cargo("metadata", "--format-version=1"))["packages"]
    found = (it for it in every if it["source"] and (it["name"], f"v{it['version']}") in linked)
    return {f"{it['name']} ({it['license']})": Path(it["manifest_path"]).parent for it in found}


def _files(name: str, folder: Path) -> list[Path]:
    """Where MIT is one of a choice, its text is enough."""
    files = sorted(
        it
        for it in folder.iterdir()
        if it.is_file() and it.name.upper().startswith(("LICENSE", "COPYING"))
    )
    return [it for it in files if "MIT" in it.name.upper() and " AND " not in name] or files


def text(package: str, bundled: list[Path]) -> str:
    """`bundled` has the folders of any npm packages that go in too."""
    holders: dict[str, list[str]] = {}
    for name, folder in sorted({**_crates(package), **{it.name: it for it in bundled}}.items()):
        licences = [it.read_text(encoding="utf-8").strip() for it in _files(name, folder)]
        holders.setdefault("\n\n".join(licences), []).append(name)
    sections = (
        f"{'=' * 80}\n" + "\n".join(names) + f"\n\n{licence}".rstrip()
        for licence, names in holders.items()
    )
    return (
        "\n\n".join(["This package contains code under these licences.", _RUST, *sections]) + "\n"
    )
