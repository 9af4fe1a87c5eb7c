using System;
using System.Globalization;
using System.Linq;
using static Playfit;

/// <summary>Under default settings, nothing is lost at start-up, and nothing is misread.</summary>
static class Defaults {
  static void Check(bool holds, string claim) {
    if (!holds)
      throw new Exception("it is not so that " + claim);
  }

  static void AKnobOutlastsARestart() {
    var knob = new Knob(1, 20, 4.5);
    Check(knob.Next().Value == 4.5, "a decimal point is read as one");
    double learnt = knob.Record(15, true).Value;
    Check(learnt > 4.5 && Knob.Load(knob.Save()).Declare(1, 20, 4.5).Value == learnt,
          "a knob outlasts a restart");
  }

  static void RepliesAreReadWhole() {
    var ratings = new Ratings(RatingSystem.Elo, k: 20);
    ratings.Enter("ann", 1900);
    Check(Math.Abs(ratings.Chance("ann", "bo") - 10.0 / 11) < 1e-9,
          "400 points are odds of ten to one");
    Check(ratings.Record("bo", "cy", 1).A.Value == 1510, "an even win earns half of k");
    const string Odd = "a/b~\"\\\n😀";
    var arena = new Arena(new[] { new Setting(Odd, 1, 9) });
    Check(arena.Next(new[] { Odd }).Values.Keys.Single() == Odd, "any name comes back as it was");
  }

  static void AFloatAtALimitIsTaken() {
    var knob = new Knob(0.01f, 0.3f, 0.3f);
    knob.SetTarget(0.99f);
    knob.SetTarget(0.01f);
    Check(new Knob(0, 1, 0.99f).Next().Value == 0.99, "a float is read as it was typed");
    Check(new Knob(0, 1, 1.0 / 3).Next().Value == 1.0 / 3, "a double keeps every digit");
  }

  static void BadInputIsRefused() {
    var coach = new Coach(new[] { new Item("a") });
    Learner mia = coach.Learner("mia");
    string before = coach.Save();
    Action[] mistakes = {
      () => mia.Record("Noël", true),
      () => mia.Record("a", double.NaN),
      () => mia.Record("a", null),
      () => coach.SetTarget(70),
      () => coach.Learner(null),
      () => coach.Learner("\ud800"),
      () => coach.Learner("a\0b"),
      () => coach.AddItems(new[] { new Item("b"), null }),
      () => coach.Visit("bo", null,
                        bo => {
                          bo.Record("a", true);
                          bo.Record("z", true);
                        }),
      () => coach.Visit("bo", null, null),
      () => Knob.Load(before),
      () => Coach.Load(before.Substring(9)),
    };
    for (int at = 0; at < mistakes.Length; at++) {
      try {
        mistakes[at]();
        Check(false, $"mistake {at} is refused");
      } catch (ArgumentException) {
        Check(coach.Save() == before, $"mistake {at} changes nothing");
      }
    }
    coach.Dispose();
    try {
      mia.Next();
      Check(false, "a coach that was disposed of is refused");
    } catch (ObjectDisposedException) {
    }
  }

  static void Main() {
    CultureInfo.CurrentCulture = new CultureInfo("de-DE");
    AKnobOutlastsARestart();
    RepliesAreReadWhole();
    AFloatAtALimitIsTaken();
    BadInputIsRefused();
    Console.WriteLine("C#: nothing is lost or misread");
  }
}
