using System;
using System.IO;

/// <summary>Replays the scenario in a file, and checks that a refusal is an exception.</summary>
static class Scenario {
  static void Main(string[] arguments) {
    string[] lines = File.ReadAllLines(arguments[0]);
    using (var playfit = new Playfit()) {
      for (int at = 0; at < lines.Length; at += 2) {
        if (playfit.Call(lines[at]) != lines[at + 1])
          throw new Exception($"line {at + 2} differs");
      }
      try {
        playfit.Call("{\"op\":\"report\",\"learner\":\"Noël\",\"at\":0}");
      } catch (ArgumentException error) when (error.Message.Contains("Noël")) {
        Console.WriteLine($"C#: {lines.Length / 2} replies are the same as in Rust");
        return;
      }
      throw new Exception("an unknown learner was not refused");
    }
  }
}
