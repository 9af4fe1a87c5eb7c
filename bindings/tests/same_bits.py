"""Checks the traffic of one scenario, as each language's typed calls played it.

Each argument is a file of JSON lines: a request, its reply, the next request, and so on. The
replies must be the same in all, and every operation of the protocol must have been used.
"""

import json
import sys
from pathlib import Path
from typing import Any

SCHEMA = json.loads((Path(__file__).parents[1] / "schema.json").read_bytes())
OPERATIONS = set(SCHEMA["properties"]["requests"]["properties"])


def replies(path: str) -> list[tuple[str, Any]]:
    lines = [json.loads(line) for line in Path(path).read_bytes().splitlines()]
    steps = [(request["op"], reply) for request, reply in zip(lines[::2], lines[1::2], strict=True)]
    if unused := OPERATIONS - {op for op, _ in steps}:
        sys.exit(f"error: {path} never uses {', '.join(sorted(unused))}")
    # The languages differ in how many services they start.
    return [step for step in steps if step[0] != "start"]


first, *others = sys.argv[1:]
for other in others:
    for ours, theirs in zip(replies(first), replies(other), strict=True):
        if ours != theirs:
            sys.exit(f"error: {first} has {ours}, but {other} has {theirs}")
print(f"All {len(OPERATIONS)} operations give the same bits in {1 + len(others)} runs.")
