"""Times a request to the README's backend with 100 learners and with 100,000, by turns."""

import random
import statistics
import tempfile
import time

from playfit import Coach, Learner

from examples.backend import Backend

ITEMS = {f"word {n}": n // 30 for n in range(310)}
ROUNDS, REQUESTS = 30, 100


def take_turn(learner: Learner) -> None:
    turn = learner.next()
    learner.record(turn, random.random() < turn.p)


def with_learners(path: str, count: int, state: str) -> Backend:
    server = Backend(path)
    # Waiting for the disk would hide any difference.
    server.db.execute("PRAGMA synchronous = OFF")
    server.change(lambda coach: coach.add_items(ITEMS))
    with server.db:
        server.db.execute("BEGIN")
        rows = ((str(id), state) for id in range(count))
        server.db.executemany("INSERT INTO learners VALUES (?, ?)", rows)
    return server


def microseconds(server: Backend, count: int, state: str) -> float:
    ids = [str(id) for id in random.sample(range(count), REQUESTS)]
    start = time.perf_counter()
    for id in ids:
        server.play(id, take_turn)
    took = time.perf_counter() - start
    # Otherwise the few would grow longer histories than the many.
    server.db.executemany("REPLACE INTO learners VALUES (?, ?)", [(id, state) for id in ids])
    return 1e6 * took / REQUESTS


random.seed(1)
STATE = Coach(ITEMS).visit("typical", None, lambda it: [take_turn(it) for _ in range(30)]).state
with tempfile.TemporaryDirectory() as folder:
    servers = {n: with_learners(f"{folder}/{n}.db", n, STATE) for n in (100, 100_000)}
    rounds = [[microseconds(it, n, STATE) for n, it in servers.items()] for _ in range(ROUNDS)]
few, many = map(statistics.median, zip(*rounds, strict=True))
print(
    f"100 learners {few:.0f} µs, 100,000 {many:.0f} µs: {many / few:.2f} times, rows of {len(STATE)} B"
)
