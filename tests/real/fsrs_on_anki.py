"""Compares playfit with FSRS-6 on the flash-card log. Needs `pip install fsrs-rs-python`.

The arguments are responses_anki.csv and the file that `replay --predictions` wrote for it.
"""

import csv
import math
import statistics
import sys
from pathlib import Path

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, FSRSItem, FSRSReview

DAY = 86_400
# FSRS counts calendar days. This person's day is taken to start at 08:00 UTC, when they never review.
DAY_START = 8 * 3600
AGAIN, GOOD = 1, 3


def read(path: str) -> list[dict[str, str]]:
    with Path(path).open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def log_loss(chance: float, is_right: bool) -> float:
    return -math.log(chance if is_right else 1 - chance)


rows, predictions = read(sys.argv[1]), read(sys.argv[2])
histories: dict[str, list[FSRSReview]] = {}
last_seen: dict[str, int] = {}
training: list[FSRSItem] = []
# The card's history, the days since its last review, the result and playfit's chance.
scored: list[tuple[FSRSItem, float, bool, float]] = []
for number, (row, prediction) in enumerate(zip(rows, predictions, strict=True)):
    card, now, is_right = row["item"], int(row["timestamp"]), row["correct"] == "1"
    before, history = last_seen.get(card, now), histories.get(card, [])
    days = (now - DAY_START) // DAY - (before - DAY_START) // DAY
    histories[card] = [*history, FSRSReview(GOOD if is_right else AGAIN, days)]
    last_seen[card] = now
    if number < len(rows) // 2 and days > 0:
        training.append(FSRSItem(histories[card]))
    elif number >= len(rows) // 2 and now - before >= DAY:
        scored.append((FSRSItem(history), (now - before) / DAY, is_right, float(prediction["p"])))

ours = [log_loss(chance, is_right) for _, _, is_right, chance in scored]
print(f"playfit: log loss {statistics.mean(ours):.4f} on {len(ours)} reviews")
fitted = FSRS(DEFAULT_PARAMETERS).compute_parameters(training)
for name, weights in [("default", DEFAULT_PARAMETERS), ("fitted", fitted)]:
    model, decay = FSRS(weights), -weights[20]
    factor = 0.9 ** (1 / decay) - 1
    theirs = [
        log_loss((1 + factor * days / model.memory_state(history).stability) ** decay, is_right)
        for history, days, is_right, _ in scored
    ]
    gaps = [their - our for their, our in zip(theirs, ours, strict=True)]
    error = statistics.stdev(gaps) / math.sqrt(len(gaps))
    gap = f"{statistics.mean(gaps):+.4f} ± {error:.4f}"
    print(f"FSRS-6, {name}: {statistics.mean(theirs):.4f}, which is ours {gap}")
