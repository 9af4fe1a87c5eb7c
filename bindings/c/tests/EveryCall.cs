using System;
using System.Globalization;
using System.IO;
using System.Linq;
using static Playfit;
using Values = System.Collections.Generic.Dictionary<string, double>;

/// <summary>Plays the scenario of `bindings/tests/same_bits.py` by typed calls, and prints the
/// traffic.</summary>
static class EveryCall {
  static readonly DateTimeOffset At = DateTimeOffset.FromUnixTimeSeconds(1700000000);

  static int[] UpTo(int count) => Enumerable.Range(0, count).ToArray();

  static void PlayItems() {
    string[] ids = UpTo(24).Select(n => $"№ \"{n}\"").ToArray();
    var coach = new Coach(
        UpTo(24).Select(n => new Item(ids[n], n / 4, domain: n % 2 > 0 ? "words" : "sums")),
        seed: 7);
    coach.SetTarget(0.75);
    coach.SetRepeats(RepeatRule.Review);
    coach.Configure(takeBacks: true, domainMix: new Values { { "sums", 1.5 }, { "words", 1 } });
    Learner zoe = coach.Learner("Zoë 🎲", rating: 1450.5);
    zoe.BeginSitting(At);
    Turn placing = zoe.NextInTest(50, 10, At);
    zoe.Record(placing.TurnId, true, at: At);
    foreach (int n in UpTo(12))
      zoe.Record(zoe.Next(At.AddSeconds(n)).TurnId, n % 3 > 0, TimeSpan.FromSeconds(4.5),
                 at: At.AddSeconds(n));
    zoe.Regrade(0.5);
    zoe.TakeBack();
    foreach (Turn turn in zoe.Worksheet(2, At.AddSeconds(20)))
      zoe.Withdraw(turn.TurnId);
    zoe.Report(zoe.NextReview(placing.Item));
    zoe.Skill(At.AddDays(1), "sums");
    zoe.Predict(zoe.Due(0.99, At.AddDays(9)).Select(it => it.Item), At.AddDays(9));
    zoe.ChanceOfMastery(At.AddDays(1), level: 2);
    coach.Retire(ids.Take(2));
    coach.Restore(ids.Take(1));
    coach.Reset(new[] { ids[2] });
    coach.ImportLearner("twin", coach.ExportLearner("Zoë 🎲"));
    coach.Forget("Zoë 🎲");
    string state = coach.Unload("twin").State;
    coach.Absorb(
        coach.Visit("twin", state, twin => twin.Record(ids[5], true, at: At.AddDays(1))).Evidence);
    coach.Adopt(coach.Calibration());
    var learners = Enumerable.Repeat("bo", 24);
    var scores = UpTo(24).Select(n => n % 3 > 0 ? 1.0 : 0.0);
    coach.GrowthInColumns(learners, ids, scores);
    coach.FitToColumns(learners, ids, scores);
    coach.ReplayColumns(learners, ids, scores,
                        at: UpTo(24).Select(n => (DateTimeOffset?)At.AddSeconds(n)));
    coach.Learners(At.AddDays(1));
    coach.Simulate(Selector.Staircase, learners: 2);
    Coach.Load(coach.Save()).Items();
  }

  static void PlayLevels() {
    var coach = new Coach(seed: 7);
    coach.SetPacing(new[] { 0.8, 0.4 });
    Learner kim = coach.Learner("kim");
    var levels = UpTo(5).Select(n => new Candidate(new Values { { "gap", n / 4.0 } }));
    foreach (int n in UpTo(10)) {
      Chosen chosen = kim.Choose(levels, At.AddSeconds(n));
      kim.Record(chosen.TurnId, true, failures: chosen.Index / 2, at: At.AddSeconds(n));
    }
    kim.WantedDifficulty(At.AddSeconds(10));
    coach.Rate(levels);
    coach.Features();
    coach.Retries(0.4);
  }

  static void PlayActionGames() {
    var knob = new Knob(1, 50, 4, scale: KnobScale.Log, maxEasing: new MaxEasing(0.5, 0.1));
    knob.RecordDraw(knob.Record(knob.Next().Value, true, margin: 0.5).Value);
    var runner = new Knob(1, 50, 4, secondsPerSetback: 30);
    runner.SetSecondsPerSetback(20);
    runner.RecordTime(4.5, 2.5, 1);
    knob.SetFrozen(true);
    var arena = new Arena(
        new[] { new Setting("speed", 1, 9), new Setting("foes", 1, 12, SettingScale.Whole) });
    string[] party = { "bo", "cy" };
    var values = arena.Next(party).Values;
    arena.Record(party, values, false);
    arena.Choose(party.Take(1), new[] { values, new Values { { "speed", 1.5 }, { "foes", 2 } } });
    arena.Importance();
  }

  static void PlayMatches() {
    var ratings = new Ratings();
    ratings.Enter("di", 1600.5);
    var matches = UpTo(6).Select(n => new Match("bo", "cy", n % 3 / 2.0, At.AddDays(n)));
    foreach (Match it in matches)
      ratings.Record(it.A, it.B, it.Score, it.At, home: true);
    DateTimeOffset now = At.AddDays(9);
    var teams = ratings.FairTeams(new[] { "bo", "cy", "di", "ed" }, 2);
    ratings.ForecastTeams(teams, now);
    ratings.RecordTeams(teams, new[] { 2, 1 }, now);
    ratings.Forecast("bo", "di", now);
    ratings.Rating(ratings.Leaderboard(now)[0].Player, now);
    ratings.Learnt();
    ratings.Pair(
        new[] { new Waiting("bo", now.AddSeconds(-600)), new Waiting("cy", now.AddSeconds(-5)) },
        now);
    ratings.History(matches);
  }

  static void PlayTilesAndJudge() {
    var paths = new Paths(seed: 7);
    paths.Entropy(paths.Walk(6, 6, 0.6, 40).Path, 36);
    var game = new TileGame(4, 3, seed: 7);
    game.Press(game.Tick(0).Lit ?? 0, 0.5);
    var study = new Study(new[] { new StudiedSetting("fog", 0, 1) }, seed: 7);
    Pair pair = study.Next("bo");
    study.Record("bo", pair.A, pair.B, Side.A);
    study.RecordRanking("cy", new[] { pair.B, new Values { { "fog", 0.5 } }, pair.A });
    study.AllPairs(new[] { pair.A, pair.B });
    study.Chance(pair.A, pair.B);
    study.Best();
  }

  static void Main() {
    // Turkish has a decimal comma, and a lower case of I that is not i.
    CultureInfo.CurrentCulture = new CultureInfo("tr-TR");
    using (var output = new StreamWriter(Console.OpenStandardOutput())) {
      Replied += (request, reply) => output.Write($"{request}\n{reply}\n");
      PlayItems();
      PlayLevels();
      PlayActionGames();
      PlayMatches();
      PlayTilesAndJudge();
    }
  }
}
