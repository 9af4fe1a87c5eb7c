// Under default settings, nothing is lost at start-up, and nothing is misread.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Arena, Coach, Knob, Ratings, Study, TileGame, walk } from "playfit";

const WORDS = Array.from({ length: 500 }, (_, at) => `word ${at}`);
const near = (value, wanted, within) =>
  assert.ok(Math.abs(value - wanted) <= within, `${value} is not ${wanted}`);

test("items may be declared again", () => {
  const items = [
    { id: "a", level: 1 },
    { id: "b", level: 2, timeLimit: 30 },
  ];
  const coach = new Coach(items);
  coach.learner("mia").record("a", true);
  const loaded = Coach.load(coach.save());
  loaded.addItems(items.toReversed());
  assert.deepEqual(loaded.items(), coach.items());
  const edited = [{ id: "a", level: 2 }, "c"];
  assert.throws(() => loaded.addItems(edited), /`replace`/);
  loaded.addItems(edited, { replace: true });
  assert.deepEqual(
    loaded.items().map((item) => item.answers),
    [1, 0, 0],
  );
});

test("a knob may be declared again", () => {
  const speed = { min: 1, max: 20, start: 4, maxStep: 0.2 };
  const knob = new Knob({ ...speed, target: 0.8 });
  for (let round = 0; round < 60; round++) knob.record(knob.next().value, knob.next().value < 15);
  const loaded = Knob.load(knob.save());
  loaded.declare(speed);
  assert.deepEqual(loaded.next(), knob.next());
  loaded.declare({ ...speed, max: 30 });
  near(loaded.next().value, 15, 3);
  loaded.declare({ ...speed, restart: true });
  near(loaded.next().value, 4, 1e-9);
});

test("an arena may be declared again", () => {
  const [speed, foes, fog] = ["speed", "foes", "fog"].map((name) => ({ name, min: 0, max: 10 }));
  const hardness = (arena) => arena.next(["mia"]).values.speed + arena.next(["mia"]).values.foes;
  const arena = new Arena([speed, foes], { variety: 0 });
  const first = hardness(arena);
  for (let round = 0; round < 80; round++)
    arena.record(["mia"], arena.next(["mia"]).values, hardness(arena) < 15);
  assert.ok(hardness(arena) > first + 4);
  for (const settings of [
    [foes, speed],
    [{ ...speed, max: 20 }, foes],
    [speed, foes, fog],
  ]) {
    const loaded = Arena.load(arena.save());
    loaded.declare(settings);
    near(hardness(loaded), hardness(arena), 2);
  }
  arena.declare([speed, foes], { variety: 0, restart: true });
  assert.equal(hardness(arena), first);
});

test("a ladder keeps what is left out", () => {
  const ratings = new Ratings({ system: "elo", advantage: 400, k: 20 });
  ratings.record("ann", "bo", 1);
  const loaded = Ratings.load(ratings.save());
  loaded.declare({ system: "elo" });
  near(loaded.chance("cy", "di", { home: true }), 10 / 11, 1e-9);
  assert.equal(loaded.record("cy", "di", 1).a.rating, 1510);
  assert.throws(() => loaded.enter("ann", 1900), /`replace`/);
  assert.throws(() => loaded.declare({ system: "glicko" }), /`restart`/);
  loaded.enter("ann", 1900, undefined, { replace: true });
  assert.equal(loaded.leaderboard()[0].rating, 1900);
  loaded.declare({ system: "glicko", restart: true });
  assert.deepEqual(loaded.leaderboard(), []);
});

test("a study may be declared again", () => {
  const study = new Study([{ name: "speed", min: 0, max: 10 }]);
  for (let pairs = 0; pairs < 3; pairs++) study.record("ann", study.next("ann"), "a");
  const [loaded, wider] = [Study.load(study.save()), [{ name: "speed", min: 0, max: 12 }]];
  assert.deepEqual(loaded.declare(wider), { pairs: 3, setAside: 0, dropped: 0 });
  const { pairs, settled, resolution } = loaded.best();
  assert.ok(pairs === 3 && !settled && resolution > 0);
  assert.equal(loaded.declare(wider, { restart: true }).dropped, 3);
});

test("loads draw their own numbers, unless there is a seed", () => {
  const draws = (coach) =>
    coach
      .learner("mia")
      .worksheet(10, { at: 0 })
      .map((turn) => turn.item);
  const [save, seeded] = [new Coach(WORDS).save(), new Coach(WORDS, { seed: 5 })];
  assert.notDeepEqual(draws(new Coach(WORDS)), draws(new Coach(WORDS)));
  assert.notDeepEqual(draws(Coach.load(save)), draws(Coach.load(save)));
  assert.deepEqual(draws(Coach.load(save, { seed: 1 })), draws(Coach.load(save, { seed: 1 })));
  assert.deepEqual(draws(Coach.load(seeded.save())), draws(seeded));
});

test("every call refuses a misspelt option, and names it as it was written", () => {
  const range = { min: 1, max: 9 };
  const settings = [{ name: "fog", ...range }];
  const [coach, knob, arena] = [
    new Coach(["a"]),
    new Knob({ ...range, start: 2 }),
    new Arena(settings),
  ];
  const [mia, ratings, study] = [coach.learner("mia"), new Ratings(), new Study(settings)];
  for (const call of [
    (options) => new Coach([], options),
    (options) => new Coach([{ id: "b", ...options }]),
    (options) => Coach.load(coach.save(), options),
    (options) => coach.addItems([], options),
    (options) => coach.learner("bo", options),
    (options) => coach.simulate(options),
    (options) => mia.next(options),
    (options) => mia.worksheet(1, options),
    (options) => mia.record("a", true, options),
    (options) => mia.report(options),
    (options) => mia.beginSitting(options),
    (options) => new Knob({ ...range, start: 2, ...options }),
    (options) => knob.declare({ ...range, start: 2, ...options }),
    (options) => knob.record(2, true, options),
    (options) => new Arena(settings, options),
    (options) => new Arena([{ ...settings[0], ...options }]),
    (options) => arena.record(["mia"], { fog: 2 }, true, options),
    (options) => new Ratings(options),
    (options) => ratings.enter("a", 1500, 50, options),
    (options) => ratings.chance("a", "b", options),
    (options) => ratings.record("a", "b", 1, options),
    (options) => ratings.recordTeams([["a"], ["b"]], [1, 2], options),
    (options) => ratings.leaderboard(options),
    (options) => new Study(settings, options),
    (options) => new Study([{ ...settings[0], ...options }]),
    (options) => study.declare(settings, options),
    (options) => new TileGame({ columns: 4, rows: 3, ...options }),
    (options) => walk({ columns: 4, rows: 3, entropy: 0.5, steps: 9, ...options }),
  ]) {
    assert.throws(() => call({ maxStpe: 1 }), /`maxStpe`/, `${call}`);
  }
});

test("what would be misread is refused, with what to write", () => {
  const mia = new Coach(["a"]).learner("mia");
  const items = (field, ...values) => values.map((value) => ({ id: `${value}`, [field]: value }));
  for (const [mistake, cause] of [
    [() => new Coach({ a: 1400, b: 1500, c: 1600 }), /\{ id: "a", rating: 1400 \}/],
    [() => new Coach(items("level", 1400, 1500, 1600)), /\{ id: "a", rating: 1400 \}/],
    [() => new Coach(items("rating", -1.2, 0.8)), /logit/],
    [() => new Coach(items("level", "3")), /`level`/],
    [() => new Study([{ name: "fog", min: 0, max: 1 }], { target: 0.8 }), /`target`/],
    [() => mia.record({ item: "a", turn_id: 1 }, true), /`turnId`/],
    [() => mia.next({ at: "1700000000" }), /`at` must be/],
    [() => mia.next(new Map([["target", 0.9]])), /options must be an object/],
  ]) {
    assert.throws(mistake, cause);
  }
});
