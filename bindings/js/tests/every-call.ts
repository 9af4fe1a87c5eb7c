// Plays the scenario of `bindings/tests/same_bits.py` by typed calls, and prints the traffic.
import { Arena, Coach, Knob, Ratings, Service, Study, tileEntropy, TileGame, walk } from "playfit";

const [AT, SECOND, DAY] = [1_700_000_000_000, 1000, 86_400_000];
const upTo = (count: number) => [...Array(count).keys()];

function playItems(): void {
  const id = (n: number) => `№ "${n}"`;
  const items = upTo(24).map((n) => ({
    id: id(n),
    level: n >> 2,
    domain: n % 2 ? "words" : "sums",
  }));
  using coach = new Coach(items, { seed: 7 });
  coach.setTarget(0.75);
  coach.setRepeats("review");
  coach.configure({ takeBacks: true, domainMix: { sums: 1.5, words: 1 } });
  const zoe = coach.learner("Zoë 🎲", { rating: 1450.5 });
  zoe.beginSitting({ at: AT });
  const placing = zoe.nextInTest(50, 10, { at: AT });
  if (!placing) throw new Error("the test has no first item");
  zoe.record(placing, true, { at: AT });
  for (const n of upTo(12)) {
    const at = AT + n * SECOND;
    zoe.record(zoe.next({ at }), n % 3 > 0, { seconds: 4.5, at });
  }
  zoe.regrade(0.5);
  zoe.takeBack();
  for (const turn of zoe.worksheet(2, { at: AT + 20 * SECOND })) zoe.withdraw(turn.turnId);
  zoe.report({ at: zoe.nextReview(placing.item) ?? AT });
  zoe.skill({ at: AT + DAY, domain: "sums" });
  const due = zoe.due(0.99, { at: AT + 9 * DAY }).map((it) => it.item);
  zoe.predict(due, { at: AT + 9 * DAY });
  zoe.chanceOfMastery({ at: AT + DAY, level: 2 });
  coach.retire([id(0), id(1)]);
  coach.restore([id(0)]);
  coach.reset([id(2)]);
  coach.importLearner("twin", coach.exportLearner("Zoë 🎲"));
  coach.forget("Zoë 🎲");
  const { state } = coach.unload("twin");
  coach.absorb(
    coach.visit("twin", state, (twin) => twin.record(id(5), true, { at: AT + DAY })).evidence,
  );
  coach.adopt(coach.calibration());
  const log = [
    upTo(24).map(() => "bo"),
    upTo(24).map(id),
    upTo(24).map((n) => Number(n % 3 > 0)),
  ] as const;
  coach.growthInColumns(...log);
  coach.fitToColumns(...log);
  coach.replayColumns(...log, { at: upTo(24).map((n) => AT + n * SECOND) });
  coach.learners({ at: AT + DAY });
  coach.simulate({ selector: "staircase", learners: 2 });
  Coach.load(coach.save()).items();
}

function playLevels(): void {
  using coach = new Coach([], { seed: 7 });
  coach.setPacing({ targets: [0.8, 0.4] });
  const kim = coach.learner("kim");
  const levels = upTo(5).map((n) => ({ features: { gap: n / 4 } }));
  for (const at of upTo(10).map((n) => AT + n * SECOND)) {
    const chosen = kim.choose(levels, { at });
    kim.record(chosen, true, { failures: chosen.index >> 1, at });
  }
  kim.wantedDifficulty({ at: AT + 10 * SECOND });
  coach.rate(levels);
  coach.features();
  coach.retries(0.4);
}

function playActionGames(): void {
  using knob = new Knob({
    min: 1,
    max: 50,
    start: 4,
    scale: "log",
    maxEasing: { total: 0.5, step: 0.1 },
  });
  knob.recordDraw(knob.record(knob.next().value, true, { margin: 0.5 }).value);
  using runner = new Knob({ min: 1, max: 50, start: 4, secondsPerSetback: 30 });
  runner.setSecondsPerSetback(20);
  runner.recordTime(4.5, 2.5, 1);
  knob.setFrozen(true);
  using arena = new Arena([
    { name: "speed", min: 1, max: 9 },
    { name: "foes", min: 1, max: 12, scale: "whole" },
  ]);
  const { values } = arena.next(["bo", "cy"]);
  arena.record(["bo", "cy"], values, false);
  arena.choose(["bo"], [values, { speed: 1.5, foes: 2 }]);
  arena.importance();
}

function playMatches(): void {
  using ratings = new Ratings();
  ratings.enter("di", 1600.5);
  const matches = upTo(6).map((n) => ({ a: "bo", b: "cy", score: (n % 3) / 2, at: AT + n * DAY }));
  for (const { a, b, score, at } of matches) ratings.record(a, b, score, { at, home: true });
  const at = AT + 9 * DAY;
  const teams = ratings.fairTeams(["bo", "cy", "di", "ed"], 2);
  ratings.forecastTeams(teams, { at });
  ratings.recordTeams(teams, [2, 1], { at });
  ratings.forecast("bo", "di", { at });
  ratings.rating(ratings.leaderboard({ at })[0].player, { at });
  ratings.learnt();
  ratings.pair(
    [
      { player: "bo", since: at - 600 * SECOND },
      { player: "cy", since: at - 5 * SECOND },
    ],
    { at },
  );
  ratings.history(matches);
}

function playTilesAndJudge(): void {
  tileEntropy(walk({ columns: 6, rows: 6, entropy: 0.6, steps: 40, seed: 7 }).path, 36);
  using game = new TileGame({ columns: 4, rows: 3, seed: 7 });
  game.press(game.tick(0).lit ?? 0, 500);
  using study = new Study([{ name: "fog", min: 0, max: 1 }], { seed: 7 });
  const pair = study.next("bo");
  study.record("bo", pair, "a");
  study.recordRanking("cy", [pair.b, { fog: 0.5 }, pair.a]);
  study.allPairs([pair.a, pair.b]);
  study.chance(pair.a, pair.b);
  study.best();
}

const { call } = Service.prototype;
Service.prototype.call = function (this: Service, op, fields) {
  const reply = Reflect.apply(call, this, [op, fields]);
  console.log(`${JSON.stringify({ op, ...fields })}\n${JSON.stringify(reply)}`);
  return reply;
};
for (const part of [playItems, playLevels, playActionGames, playMatches, playTilesAndJudge]) part();
