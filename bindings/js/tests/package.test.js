// Runs against the installed package. $SCENARIO is the output of playfit-service's example `scenario`.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Arena, Coach, Knob, Ratings, Service, Study, tileEntropy, TileGame, walk } from "playfit";
import * as light from "playfit/coach";

const lines = readFileSync(process.env.SCENARIO, "utf8").trim().split("\n").map(JSON.parse);
const scenario = lines.flatMap((request, at) =>
  at % 2 ? [] : [{ request, reply: lines[at + 1] }],
);
const steps = (wanted) => scenario.filter(({ request }) => request.op === wanted);

test("the scenario gives the same bits as in Rust", () => {
  const service = new Service();
  for (const { request, reply } of scenario) {
    const { op, ...fields } = request;
    assert.deepEqual(service.call(op, fields), reply);
  }
  assert.ok(scenario.length > 300);
});

test("a coach's methods give the same bits, and it opens a save from Rust", () => {
  const coach = new Coach(steps("items")[0].request.items, { seed: 7, target: 0.75 });
  const learner = coach.learner("Zoë 🎲");
  for (const { request, reply } of steps("answer").filter((step) => step.request.item)) {
    const at = new Date(1000 * request.at);
    const turn = learner.next({ at });
    const { rating } = learner.record(turn, request.correct, { at, seconds: request.seconds });
    assert.deepEqual([turn.item, rating], [request.item, reply.rating]);
  }
  const [{ reply: saved }, last] = [steps("save")[0], scenario.at(-1)];
  const loaded = Coach.load(saved.state);
  assert.equal(loaded.save(), saved.state);
  assert.equal(loaded.learner("Zoë 🎲").next({ at: 1000 * last.request.at }).p, last.reply.p);
});

test("a knob and an arena give the same bits", () => {
  let knob = new Knob({ min: 1, max: 50, start: 4, scale: "log", target: 0.75 });
  const arena = new Arena(steps("arena")[0].request.settings, { target: 0.75 });
  for (const { request, reply } of steps("played").filter((step) => "correct" in step.request)) {
    knob = Knob.load(knob.save());
    assert.deepEqual(knob.record(knob.next().value, request.correct), reply);
  }
  for (const { request } of steps("outcome")) {
    assert.deepEqual(arena.next(request.players).values, request.values);
    arena.record(request.players, request.values, request.won);
  }
});

test("every kind of answer is taken, and options are in camel case", () => {
  const learner = new Coach(["a", { id: "b", timeLimit: 9 }, "c", "d"]).learner("mia");
  const answers = [0.5, "skipped", "timedOut"];
  learner.worksheet(3).forEach((turn, at) => learner.record(turn, answers[at]));
  learner.beginSitting();
  const turn = learner.next();
  assert.deepEqual([learner.report().answers, learner.report().open], [3, [turn]]);
  const knob = new Knob({ min: 0, max: 100, start: 50, maxStep: 0.01 });
  assert.equal(knob.record(50, true, { margin: 1 }).value, 51);
});

test("ratings, entropy, the tile game and a study work", () => {
  const ratings = new Ratings({ system: "elo", k: 20 });
  ratings.enter("ann", 1900);
  assert.ok(Math.abs(ratings.chance("ann", "bo") - 10 / 11) < 1e-9);
  assert.equal(ratings.record("bo", "cy", 1).a.rating, 1510);
  const board = ratings.leaderboard().map(({ player, group }) => `${player} ${group}`);
  assert.deepEqual(board, ["bo 0", "cy 0", "ann 1"]);
  const [[winner], [loser]] = new Ratings().recordTeams([["a"], ["b"]], [1, 2]);
  assert.ok(winner.rating > loser.rating);

  const { path } = walk({ columns: 6, rows: 6, entropy: 0.6, steps: 100, seed: 1 });
  assert.ok(Math.abs(tileEntropy(path, 36).entropy - 0.6) < 0.02);
  const game = new TileGame({ columns: 4, rows: 3 });
  assert.equal(game.press(game.tick(0).lit, 400), "hit");
  assert.equal(game.tick(500).response, 0.4);

  const study = new Study([{ name: "fog", min: 0, max: 1 }], { seed: 1 });
  for (let pairs = 0; pairs < 12; pairs++) {
    const pair = study.next("ann");
    study.record("ann", pair, pair.a.fog > pair.b.fog ? "a" : "b");
  }
  assert.ok(study.best().values.fog > 0.7);
});

test("bad input is thrown with its cause, and changes nothing", () => {
  const coach = new Coach(["a"]);
  const [learner, before] = [coach.learner("mia"), coach.save()];
  for (const [mistake, cause] of [
    [() => coach.addItems([{ id: "b", rating: NaN }]), /`rating` is NaN/],
    [() => coach.addItems([{ id: "b", levle: 1 }]), /`levle`/],
    [() => coach.learner("\ud800"), /surrogate|escape/],
    [() => coach.setTarget(70), /target/],
    [() => learner.record("a", "yes"), /boolean/],
    [() => new Coach([], { targt: 0.9 }), /`targt`/],
    [() => learner.report({ att: 1 }), /`att`/],
    [() => learner.record("a", true, 3.2), /options must be an object/],
    [() => learner.next({ at: 1.7e9 }), /looks like seconds/],
    [() => new Knob({ min: 1, max: 9, start: 2, choices: 2, target: 0.5 }), /right guess/],
    [() => Knob.load(before), /holds Coach, not Knob/],
    [() => learner.record(undefined, true), /no `turnId`/],
    [() => learner.next({ at: 1.7e15 }), /too late/],
    [() => learner.record("a", undefined), /"timedOut"/],
    [() => learner.next({ at: new Date("never") }), /`at` is NaN/],
    [() => Coach.load(before.slice(0, -9)), /save cannot be read/],
    [() => Coach.load(null), /a save is text/],
  ]) {
    assert.throws(mistake, cause);
  }
  assert.equal(coach.save(), before);
});

test("a missed card has a date, and comes first then", () => {
  const coach = new Coach(["el perro", "la casa", "el gato"]);
  coach.setRepeats("review");
  const learner = coach.learner("mia");
  assert.equal(learner.nextReview("la casa"), null);
  learner.record("la casa", false, { at: new Date("2030-01-01T12:00Z") });
  const due = learner.nextReview("la casa");
  assert.equal(due.toISOString().slice(0, 10), "2030-01-02");
  assert.equal(learner.next({ at: due }).item, "la casa");
});

test("coaches that are freed in a loop take no more memory", () => {
  const save = new Coach(Array.from({ length: 2000 }, (_, at) => `item ${at}`)).save();
  const grown = (loads) => {
    const before = process.memoryUsage().external;
    for (let load = 0; load < loads; load++) Coach.load(save)[Symbol.dispose]();
    return process.memoryUsage().external - before;
  };
  grown(5);
  // Each coach takes about 0.5 MB.
  assert.ok(grown(100) < 20e6);
  const coach = Coach.load(save);
  coach.free();
  assert.throws(() => coach.items(), /freed/);
});

test("the coach alone gives the same bits, and refuses a save that it would cut short", () => {
  const play = (coach) => {
    const mia = coach.learner("mia");
    for (let at = 0; at < 20; at++) mia.record(mia.next({ at }), at % 3 > 0, { at });
    return coach.save();
  };
  const items = steps("items")[0].request.items;
  assert.equal(play(new light.Coach(items, { seed: 1 })), play(new Coach(items, { seed: 1 })));
  assert.throws(() => light.Coach.load(steps("save")[0].reply.state), /whole/);
});

test("the package has its licences, and no link that breaks on the registry", () => {
  const read = (name) => readFileSync(`node_modules/playfit/${name}`, "utf8");
  assert.match(read("LICENSE-THIRD-PARTY"), /serde_json[^]*fflate/);
  assert.doesNotMatch(read("README.md"), /\]\((?!https:)/);
});
