"""backend.py: playfit on SQLite, with one row for each learner. Make one Backend in each worker."""

import secrets
import sqlite3
from collections.abc import Callable
from typing import TypeVar

from playfit import Coach, Learner

Result = TypeVar("Result")
TABLES = """
CREATE TABLE IF NOT EXISTS learners (id TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS evidence (id INTEGER PRIMARY KEY, piece TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS coach (id INTEGER PRIMARY KEY, version TEXT NOT NULL, save TEXT NOT NULL);
"""
MOST_EVIDENCE = 1000  # After so many pieces, the coach is saved and they are deleted.


class Backend:
    def __init__(self, path: str) -> None:
        self.db = sqlite3.connect(path, timeout=30, isolation_level=None)
        self.db.executescript(TABLES)
        self.coach, self.version, self.absorbed = Coach(), "", 0

    def change(self, action: Callable[[Coach], Result]) -> Result:
        """Changes the coach for all workers: its items, its options or its target."""
        with self.db:
            self._begin()
            # If the action fails, this makes the next request load the coach again.
            self.version = "changing"
            result = action(self.coach)
            self._save_coach()
        return result

    def play(self, id: str, action: Callable[[Learner], Result]) -> Result:
        """Lets one learner play, who may be new. All of it is stored, or none."""
        with self.db:
            self._begin()
            if self.absorbed >= MOST_EVIDENCE:
                self._save_coach()
            row = self.db.execute("SELECT state FROM learners WHERE id = ?", [id]).fetchone()
            visit = self.coach.visit(id, row[0] if row else None, action)
            self.db.execute("REPLACE INTO learners VALUES (?, ?)", [id, visit.state])
            self.db.executemany("INSERT INTO evidence (piece) VALUES (?)", zip(visit.evidence))
        return visit.result

    def forget(self, id: str) -> None:
        self.db.execute("DELETE FROM learners WHERE id = ?", [id])

    def _begin(self) -> None:
        """Takes the write lock, and catches up with the other workers."""
        self.db.execute("BEGIN IMMEDIATE")
        (version,) = self.db.execute("SELECT version FROM coach").fetchone() or ("",)
        if version != self.version:
            row = self.db.execute("SELECT save FROM coach").fetchone()
            self.coach = Coach.load(row[0]) if row else Coach()
            self.version, self.absorbed = version, 0
        new = self.db.execute(
            "SELECT id, piece FROM evidence WHERE id > ? ORDER BY id", [self.absorbed]
        )
        for number, piece in new:
            self.coach.absorb([piece])
            self.absorbed = number

    def _save_coach(self) -> None:
        self.version, self.absorbed = secrets.token_hex(), 0
        self.db.execute("REPLACE INTO coach VALUES (1, ?, ?)", [self.version, self.coach.save()])
        self.db.execute("DELETE FROM evidence")
