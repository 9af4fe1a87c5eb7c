// The README's backend, with worker processes that are killed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Backend } from "./backend.js";

const LEARNERS = ["ann", "bo", "cy"];
// It keeps its own count in the same transaction, and prints a line once that is committed.
const WORKER = `
import { writeSync } from "node:fs";
import { Backend } from "./backend.js";
const server = new Backend(process.argv[1]);
for (let round = 0; ; round++) {
  const id = ${JSON.stringify(LEARNERS)}[round % 3];
  const { turnId } = server.play(id, (learner) => learner.next());
  const counted = server.play(id, (learner) => {
    if (!learner.report().open.some((turn) => turn.turnId === turnId)) return false;
    learner.record(turnId, turnId % 3 > 0);
    return server.db.prepare("INSERT INTO answers VALUES (?, ?)").run(id, turnId);
  });
  if (counted) writeSync(1, id + " " + turnId + "\\n");
  if (round % 10 === 9) server.change(() => {});
  // SQLite's lock has no queue, so a worker with no pause can starve the other.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
}`;

function newServer() {
  const server = new Backend(`${mkdtempSync("backend-")}/playfit.db`);
  const items = Array.from({ length: 100 }, (_, n) => ({ id: `w${n}`, level: Math.floor(n / 10) }));
  server.change((coach) => coach.addItems(items));
  return server;
}

const answersToItems = (coach) => coach.items().reduce((sum, item) => sum + item.answers, 0);

/** Kills a worker soon after its 15th answer, and gives the answers that it acknowledged. */
async function runAndKill(path) {
  const worker = spawn(process.execPath, ["--input-type=module", "-e", WORKER, path], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const lines = [];
  for await (const line of createInterface(worker.stdout)) {
    if (lines.push(line) === 15) setTimeout(() => worker.kill("SIGKILL"), 20 * Math.random());
  }
  return lines;
}

test("two workers are killed, and every answer is there once", async () => {
  const server = newServer();
  server.db.exec("CREATE TABLE answers (learner TEXT, turn INTEGER)");
  const acknowledged = [];
  for (let round = 0; round < 5; round++) {
    acknowledged.push(
      ...(await Promise.all([runAndKill(server.db.name), runAndKill(server.db.name)])).flat(),
    );
  }
  const answers = server.db.prepare("SELECT learner || ' ' || turn FROM answers").pluck().all();
  assert.ok(acknowledged.length >= 150 && acknowledged.every((line) => answers.includes(line)));
  assert.equal(new Set(answers).size, answers.length);
  for (const id of LEARNERS) {
    const own = answers.filter((line) => line.startsWith(id));
    assert.equal(server.play(id, (learner) => learner.report()).answers, own.length);
  }
  assert.equal(server.change(answersToItems), answers.length);
});

test("a request that fails stores nothing", () => {
  const server = newServer();
  const turn = server.play("ann", (ann) => ann.next());
  assert.throws(
    () => server.play("ann", (ann) => [ann.record(turn, true), ann.record("no item", true)]),
    RangeError,
  );
  assert.throws(
    () => server.change((coach) => [coach.addItems(["extra"]), coach.setTarget(70)]),
    /target/,
  );
  server.play("ann", (ann) => ann.record(turn, true));
  assert.throws(() => server.play("ann", (ann) => ann.record(turn, true)), /turn/);
  assert.deepEqual(
    server.change((coach) => [coach.items().length, answersToItems(coach)]),
    [100, 1],
  );
});
