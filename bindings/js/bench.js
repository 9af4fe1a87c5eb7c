// Times a turn from Node and a native one by turns, on the same 310 items. Run `npm run bench`.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { Coach } from "playfit";

const [LEARNERS, TURNS] = [100, 30];
const table = readFileSync(new URL("../../examples/data/bank_math.csv", import.meta.url), "utf8");
const rows = table.trim().split("\n").slice(1);
const items = rows.map((row, at) => ({ id: `${at}`, rating: Number(row.split(",")[1]) }));

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

function native() {
  const command = "run --quiet --release -p playfit-service --example turn".split(" ");
  return Number(
    execFileSync("cargo", command, { cwd: new URL("../..", import.meta.url), input: table }),
  );
}

function fromNode() {
  const coach = new Coach(items, { seed: 1 });
  const playClass = (_, year) => {
    const start = performance.now();
    for (let child = 0; child < LEARNERS; child++) {
      const learner = coach.learner(`${year} ${child}`);
      for (let at = 0; at < 5000 * TURNS; at += 5000) {
        const turn = learner.next({ at });
        learner.record(turn, Math.random() < turn.p, { at });
      }
    }
    return (1000 * (performance.now() - start)) / (LEARNERS * TURNS);
  };
  return median(Array.from({ length: 9 }, playClass));
}

const rounds = Array.from({ length: 15 }, () => [fromNode(), native()]);
const [ours, rust] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
console.log(
  `Node ${ours.toFixed(1)} µs, native ${rust.toFixed(2)} µs: ${(ours / rust).toFixed(1)} times`,
);
