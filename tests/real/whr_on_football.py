"""Whole-History Rating on the football file, as the baseline of `History`.

    pip install whr==2.2.0
    cargo build --release --example ratings
    python tests/real/whr_on_football.py matches_football.csv target/release/examples/ratings

It is given the drift and the advantage that `Glicko::fit` finds on the first half.
"""

import csv
import math
import subprocess
import sys
import time
from datetime import date
from itertools import groupby
from typing import NamedTuple

import whr

DAILY_DRIFT = 2.69
ADVANTAGE = 119.0


class Match(NamedTuple):
    day: date
    a: str
    b: str
    score: float
    advantage: float


def read(path: str) -> list[Match]:
    with open(path, encoding="utf-8", newline="") as file:
        return [
            Match(
                date.fromisoformat(row["date"]),
                row["a"],
                row["b"],
                float(row["score"]),
                0.0 if row["neutral"] == "1" else ADVANTAGE,
            )
            for row in csv.DictReader(file)
        ]


def add(base: whr.Base, matches: list[Match]) -> None:
    for match in matches:
        winner = {1.0: "B", 0.5: "D", 0.0: "W"}[match.score]
        base.create_game(match.a, match.b, winner, match.day.toordinal(), match.advantage)


def print_times(matches: list[Match], command: list[str]) -> None:
    """Our time is that of the whole example, which also reads the file and forecasts every match.

    whr gets the 50 iterations of its own example. Its test of convergence takes 60 times as long.
    """
    for _ in range(3):
        start = time.perf_counter()
        base = whr.Base(w2=DAILY_DRIFT**2)
        add(base, matches)
        base.iterate(50)
        middle = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        theirs, ours = middle - start, time.perf_counter() - middle
        print(f"whr {theirs:.2f} s, playfit {ours:.2f} s: {theirs / ours:.1f} times as fast")


def print_log_loss(matches: list[Match]) -> None:
    """Refits before each quarter of the second half, and forecasts each side's first match in it."""
    base, half = whr.Base(w2=DAILY_DRIFT**2), len(matches) // 2
    add(base, matches[:half])
    base.iterate(200)
    losses: list[float] = []
    for _, group in groupby(matches[half:], lambda it: (it.day.year, (it.day.month - 1) // 3)):
        quarter = list(group)
        ratings = {name: curve[-1][1] for name, curve in base.get_ordered_ratings() if curve}
        seen: set[str] = set()
        for match in quarter:
            if seen.isdisjoint((match.a, match.b)):
                lead = ratings.get(match.a, 0.0) - ratings.get(match.b, 0.0) + match.advantage
                chance = 1 / (1 + 10 ** (-lead / 400))
                losses.append(
                    -match.score * math.log(chance) - (1 - match.score) * math.log(1 - chance)
                )
            seen.update((match.a, match.b))
        add(base, quarter)
        base.iterate(20)
    print(f"log loss on {len(losses)} matches: {sum(losses) / len(losses):.4f}")


if __name__ == "__main__":
    football = read(sys.argv[1])
    print_times(football, [sys.argv[2], sys.argv[1]])
    print_log_loss(football)
