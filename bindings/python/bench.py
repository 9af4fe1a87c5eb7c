"""Times a turn of playfit and of catsim by turns, on the same 310 items. Needs `pip install catsim`."""

import csv
import math
import random
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from catsim.estimation import NumericalSearchEstimator
from catsim.item_bank import ItemBank
from catsim.selection import MaxInfoSelector
from playfit import Coach, Item

LEARNERS, TURNS = 20, 30
POINTS_PER_LOGIT = 400 / math.log(10)

with (Path(__file__).resolve().parents[2] / "examples/data/bank_math.csv").open(
    encoding="utf-8"
) as file:
    RATINGS = [float(row["rating"]) for row in csv.DictReader(file)]
MIDDLE = statistics.mean(RATINGS)
DIFFICULTIES = [(rating - MIDDLE) / POINTS_PER_LOGIT for rating in RATINGS]

coach = Coach([Item(str(at), rating=rating) for at, rating in enumerate(RATINGS)], seed=1)
bank = ItemBank(np.array([[1, difficulty, 0, 1] for difficulty in DIFFICULTIES]))
selector, estimator = MaxInfoSelector(), NumericalSearchEstimator()


def is_right(skill: float, item: int) -> bool:
    return random.random() < 1 / (1 + math.exp(DIFFICULTIES[item] - skill))


def with_playfit(skill: float) -> None:
    learner = coach.learner(str(skill))
    for at in range(0, 5 * TURNS, 5):
        turn = learner.next(at=at)
        learner.record(turn, is_right(skill, int(turn.item)), at=at)


def with_catsim(skill: float) -> None:
    theta, items, answers = 0.0, [], []
    for _ in range(TURNS):
        items.append(selector.select(item_bank=bank, administered_items=items, est_theta=theta))
        answers.append(is_right(skill, items[-1]))
        theta = estimator.estimate(
            item_bank=bank, administered_items=items, response_vector=answers, est_theta=theta
        )


def microseconds(sitting: Callable[[float], None]) -> float:
    start = time.perf_counter()
    for _ in range(LEARNERS):
        sitting(random.gauss(0, 1))
    return 1e6 * (time.perf_counter() - start) / (LEARNERS * TURNS)


random.seed(1)
rounds = [(microseconds(with_playfit), microseconds(with_catsim)) for _ in range(9)]
ours, theirs = map(statistics.median, zip(*rounds, strict=True))
print(f"playfit {ours:.1f} µs, catsim {theirs:.0f} µs: {theirs / ours:.0f} times as fast")
