using System;

/// <summary>Under default settings, nothing is lost at start-up, and nothing is misread.</summary>
static class Defaults {
  const string Knob = "{'op':'knob','learner':'mia','min':1,'max':20,'start':4}";
  const string Walk = "{'op':'walk','columns':6,'rows':6,'entropy':0.8,'steps':50}";

  static string Send(this Playfit playfit,
                     string request) => playfit.Call(request.Replace('\'', '"'));

  static Playfit Reopened(this Playfit saved, string more = "") {
    saved.Send("{'op':'save','text':true}");
    var playfit = new Playfit();
    playfit.Call("{\"op\":\"load\",\"state\":" + saved.Text("/state") + more + "}");
    return playfit;
  }

  static bool Refuses(this Playfit playfit, string request, string field) {
    try {
      playfit.Send(request);
      return false;
    } catch (ArgumentException error) {
      return error.Message.Contains(field);
    }
  }

  static void Check(bool holds, string claim) {
    if (!holds)
      throw new Exception("it is not so that " + claim);
  }

  static void Main() {
    var game = new Playfit();
    string start = game.Send(Knob);
    string learnt = game.Send("{'op':'played','learner':'mia','value':15,'correct':true}");
    Check(learnt != start && game.Reopened().Send(Knob) == learnt, "a knob outlasts a restart");
    Check(game.Refuses(Knob.Replace("}", ",'target':0.9}"), "`target`"),
          "stray fields are refused");
    Check(game.Reopened().Send(Walk) != game.Reopened().Send(Walk), "loads draw their own numbers");
    const string seed = ",\"seed\":1";
    Check(game.Reopened(seed).Send(Walk) == game.Reopened(seed).Send(Walk), "a seed repeats them");
    Console.WriteLine("C#: setting up again loses nothing");
  }
}
