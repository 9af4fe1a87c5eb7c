// backend.js: playfit on SQLite, with one row for each learner. Make one Backend in each worker.
import { randomUUID } from "node:crypto";

import Database from "better-sqlite3";
import { Coach } from "playfit";

const TABLES = `
CREATE TABLE IF NOT EXISTS learners (id TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS evidence (id INTEGER PRIMARY KEY, piece TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS coach (id INTEGER PRIMARY KEY, version TEXT NOT NULL, save TEXT NOT NULL);`;
const MOST_EVIDENCE = 1000; // After so many pieces, the coach is saved and they are deleted.

export class Backend {
  constructor(path) {
    this.db = new Database(path, { timeout: 30_000 }).exec(TABLES);
    [this.coach, this.version, this.absorbed] = [new Coach(), "", 0];
  }

  /**
   * Changes the coach for all workers: its items, its options or its target.
   * @template Result @param {(coach: Coach) => Result} action @returns {Result}
   */
  change(action) {
    return this.#transaction(() => {
      this.version = "changing"; // If the action fails, the next request loads the coach again.
      const result = action(this.coach);
      this.#saveCoach();
      return result;
    });
  }

  /**
   * Lets one learner play, who may be new. All of it is stored, or none.
   * @template Result @param {string} id
   * @param {(learner: import("playfit").Learner) => Result} action @returns {Result}
   */
  play(id, action) {
    return this.#transaction(() => {
      if (this.absorbed >= MOST_EVIDENCE) this.#saveCoach();
      const state = this.db.prepare("SELECT state FROM learners WHERE id = ?").pluck().get(id);
      const visit = this.coach.visit(id, state, action);
      this.db.prepare("REPLACE INTO learners VALUES (?, ?)").run(id, visit.state);
      const insert = this.db.prepare("INSERT INTO evidence (piece) VALUES (?)");
      for (const piece of visit.evidence) insert.run(piece);
      return visit.result;
    });
  }

  forget(id) {
    this.db.prepare("DELETE FROM learners WHERE id = ?").run(id);
  }

  /** Takes the write lock, catches up with the other workers, and does the work. */
  #transaction(work) {
    const transaction = this.db.transaction(() => {
      const version = this.db.prepare("SELECT version FROM coach").pluck().get() ?? "";
      if (version !== this.version) {
        const save = this.db.prepare("SELECT save FROM coach").pluck().get();
        this.coach.free();
        [this.coach, this.version, this.absorbed] = [
          save ? Coach.load(save) : new Coach(),
          version,
          0,
        ];
      }
      const fresh = this.db.prepare("SELECT id, piece FROM evidence WHERE id > ? ORDER BY id");
      for (const { id, piece } of fresh.all(this.absorbed)) {
        this.coach.absorb([piece]);
        this.absorbed = id;
      }
      return work();
    });
    return transaction.immediate();
  }

  #saveCoach() {
    [this.version, this.absorbed] = [randomUUID(), 0];
    this.db.prepare("REPLACE INTO coach VALUES (1, ?, ?)").run(this.version, this.coach.save());
    this.db.exec("DELETE FROM evidence");
  }
}
