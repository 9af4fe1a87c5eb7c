"""The README's backend, with worker processes that are killed."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import pytest
from backend import Backend
from playfit import Learner

LEARNERS = ["ann", "bo", "cy"]
# It keeps its own count in the same transaction, and prints a line once that is committed.
WORKER = """
import itertools, sys, time, backend
backend.MOST_EVIDENCE = 40
server = backend.Backend(sys.argv[1])
for id in itertools.cycle(sys.argv[2:]):
    turn = server.play(id, lambda learner: learner.next())
    def answer(learner):
        if turn.turn_id in [it.turn_id for it in learner.report().open]:
            learner.record(turn, turn.turn_id % 3 > 0)
            server.db.execute("INSERT INTO answers VALUES (?, ?)", [id, turn.turn_id])
            return True
    if server.play(id, answer):
        print(id, turn.turn_id, flush=True)
    time.sleep(0.005)  # SQLite's lock has no queue, so a worker with no pause can starve the other.
"""


@pytest.fixture
def path(tmp_path: Path) -> str:
    file = str(tmp_path / "playfit.db")
    Backend(file).change(lambda coach: coach.add_items({f"w{n}": n // 10 for n in range(100)}))
    return file


def test_two_workers_are_killed_and_every_answer_is_there_once(path: str) -> None:
    server = Backend(path)
    server.db.execute("CREATE TABLE answers (learner TEXT, turn INTEGER)")
    acknowledged = []
    for _ in range(5):
        command = [sys.executable, "-c", WORKER, path, *LEARNERS]
        workers = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
        for worker in workers:
            with worker:
                acknowledged += [worker.stdout.readline() for _ in range(15)]
                time.sleep(random.uniform(0, 0.02))
                os.kill(worker.pid, signal.SIGKILL)
                acknowledged += worker.stdout.readlines()
            assert worker.returncode == -signal.SIGKILL

    answers = server.db.execute("SELECT learner, turn FROM answers").fetchall()
    assert len(set(answers)) == len(answers) >= len(acknowledged) >= 150
    assert set(acknowledged) <= {f"{learner} {turn}\n" for learner, turn in answers}
    counted = {id: server.play(id, Learner.report).answers for id in LEARNERS}
    assert counted == Counter(learner for learner, _ in answers)
    assert server.change(lambda coach: sum(it.answers for it in coach.items())) == len(answers)


def test_a_request_that_fails_stores_nothing(path: str) -> None:
    server = Backend(path)
    turn = server.play("ann", Learner.next)
    with pytest.raises(KeyError):
        server.play("ann", lambda ann: [ann.record(turn, True), ann.record("no item", True)])
    with pytest.raises(ValueError, match="target"):
        server.change(lambda coach: [coach.add_items(["extra"]), coach.set_target(70)])
    assert server.play("ann", lambda ann: ann.record(turn, True))
    with pytest.raises(ValueError, match="turn"):
        server.play("ann", lambda ann: ann.record(turn, True))
    answers = server.change(lambda coach: [item.answers for item in coach.items()])
    assert (len(answers), sum(answers)) == (100, 1)


def test_a_learner_who_is_forgotten_is_nowhere(path: str) -> None:
    server = Backend(path)
    server.play("ann@example.org", lambda ann: ann.record(ann.next(), True))
    server.forget("ann@example.org")
    assert "ann@example.org" not in "".join(sqlite3.connect(path).iterdump())


def test_a_start_and_a_regrade_last_from_one_request_to_the_next(path: str) -> None:
    server = Backend(path)
    server.change(lambda coach: coach.configure(take_backs=True))
    server.play("ann", lambda ann: ann.set_start(rating=900, cohort="year 2"))
    assert server.play("ann", Learner.skill).rating == pytest.approx(900)
    server.play("ann", lambda ann: ann.record(ann.next(), False))
    assert Backend(path).play("ann", lambda ann: ann.regrade(True)).rating > 900
