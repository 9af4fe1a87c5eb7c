using System;
using System.Collections.Generic;

partial class Playfit {
  static Playfit Started(Fields options) {
    var service = new Playfit();
    service.Send("start", options);
    return service;
  }

  static Playfit Opened(string save, string part, long? seed) {
    if (save == null)
      throw new ArgumentNullException(nameof(save));
    var service = new Playfit();
    service.Send("load", new Fields().With("state", save).With("expect", part).With("seed", seed));
    return service;
  }

  /// <summary>What holds native memory. Dispose frees that now; otherwise the garbage collector
  /// does.</summary>
  public abstract class Owner : IDisposable {
    internal readonly Playfit Service;

    internal Owner(Playfit service) { Service = service; }

    public void Dispose() => Service.Dispose();
  }

  /// <summary>What all that learns has in common.</summary>
  public abstract class Saveable : Owner {
    internal Saveable(Playfit service) : base(service) {}

    /// <summary>Everything that it has learnt, as text.</summary>
    public string Save() => Service.Send("save", new Fields().With("text", true))["state"].Text;
  }

  partial class Coach {
    /// <summary>Makes a new one. A coach that only chooses among generated levels needs no
    /// items.</summary>
    public Coach(IEnumerable<Item> items = null, double? target = null, Policy? policy = null,
                 long? seed = null, IReadOnlyDictionary<string, double> priors = null,
                 Timing? timing = null, double? timeLimit = null)
        : base(Started(new Fields()
                           .With("target", target)
                           .With("policy", policy)
                           .With("seed", seed)
                           .With("priors", priors)
                           .With("timing", timing)
                           .With("time_limit", timeLimit))) {
      AddItems(items ?? new Item[0]);
    }

    /// <summary>Adds items, or none if one is bad. Items that the coach has may be given again, and
    /// keep what was learnt. To change one, pass replace; to drop those that are left out,
    /// dropOthers.</summary>
    public void AddItems(IEnumerable<Item> items, bool replace = false, bool dropOthers = false) {
      var all = new List<Item>(items);
      if (all.Count > 0 || dropOthers)
        SendAddItems(all, replace, dropOthers);
    }

    /// <summary>The learner with this id, who is made if need be and kept in this coach. The rest
    /// says where they start, and cannot be changed after their first turn.</summary>
    public Learner Learner(string id, double? rating = null, double? deviation = null,
                           string cohort = null) {
      SendLearner(id, rating, deviation, cohort);
      return new Learner(Service, id);
    }

    /// <summary>Loads a learner whom the app stores, lets them play, and gives back their new state
    /// and the evidence of their answers. A null state is a newcomer. The coach does not
    /// change.</summary>
    public Unloaded Visit(string id, string state, Action<Learner> play) {
      if (play == null)
        throw new ArgumentNullException(nameof(play));
      SendVisit(id, state);
      try {
        play(new Learner(Service, id));
      } catch {
        Unload(id);
        throw;
      }
      return Unload(id);
    }
  }

  /// <summary>Right or wrong, partial credit from 0 to 1, or no answer at all. A bool or a double
  /// converts to one.</summary>
  public sealed class Answer {
    internal bool? Correct, IsSkipped, IsTimedOut;
    internal double? Score;

    Answer() {}

    public static Answer Skipped => new Answer { IsSkipped = true };
    public static Answer TimedOut => new Answer { IsTimedOut = true };

    public static implicit operator Answer(bool correct) => new Answer { Correct = correct };
    public static implicit operator Answer(double score) => new Answer { Score = score };
  }

  partial class Learner {
    readonly Playfit Service;

    internal Learner(Playfit service, string id) {
      Service = service;
      Id = id;
    }

    public string Id { get; }

    /// <summary>Learns from the answer to the turn with this TurnId, which counts once. For a level
    /// that was retried, failures counts the tries before the last. With share, the feedback has
    /// the evidence.</summary>
    public Feedback Record(long turnId, Answer answer, TimeSpan? took = null, int? failures = null,
                           DateTimeOffset? at = null,
                           bool? share = null) => Record(null, turnId, answer, took, failures, at,
                                                         share);

    /// <summary>The same for any item by its id. An answer that is recorded twice counts
    /// twice.</summary>
    public Feedback Record(string item, Answer answer, TimeSpan? took = null, int? failures = null,
                           DateTimeOffset? at = null,
                           bool? share = null) => Record(item, null, answer, took, failures, at,
                                                         share);

    /// <summary>Replaces their latest answer, if the coach was configured for take-backs.</summary>
    public Feedback Regrade(Answer answer) => SendRegrade(answer?.Correct, answer?.Score,
                                                          answer?.IsSkipped, answer?.IsTimedOut);

    Feedback Record(string item, long? turnId, Answer answer, TimeSpan? took, int? failures,
                    DateTimeOffset? at,
                    bool? share) => SendAnswer(item: item, turnId: turnId, at: at, share: share,
                                               correct: answer?.Correct, score: answer?.Score,
                                               skipped: answer?.IsSkipped,
                                               timedOut: answer?.IsTimedOut,
                                               seconds: took?.TotalSeconds, failures: failures);
  }

  partial class Study {
    /// <summary>Makes a new one.</summary>
    public Study(IEnumerable<StudiedSetting> settings, long? seed = null)
        : base(Started(new Fields().With("seed", seed))) {
      Declare(settings);
    }

    /// <summary>Describes the settings again, as after a load. Only restart discards
    /// answers.</summary>
    public Begun Declare(IEnumerable<StudiedSetting> settings,
                         bool restart = false) => SendDeclare(settings, restart);

    /// <summary>Learns which of two games the judge enjoyed more. They need not have been
    /// proposed.</summary>
    public void Record(string judge, IReadOnlyDictionary<string, double> a,
                       IReadOnlyDictionary<string, double> b,
                       Side preferred) => SendRecord(judge, a, b, preferred);
  }

  partial class TileGame {
    /// <summary>Begins a game. The two speeds are in bugs a second, and response is the player's
    /// from an earlier game.</summary>
    public TileGame(int columns, int rows, double? seconds = null,
                    IEnumerable<double> speeds = null, double? entropy = null,
                    double? radius = null, double? response = null, double? target = null,
                    long? seed = null)
        : base(Started(new Fields().With("target", target).With("seed", seed))) {
      SendBegin(columns, rows, seconds, speeds, entropy, radius, response);
    }

    /// <summary>Moves the game on, and says which tile to light. Times are seconds on any one
    /// clock.</summary>
    public TileStatus Tick(double now) => SendTick(now);

    /// <summary>Judges a press.</summary>
    public Verdict Press(int tile, double now) => SendPress(tile, now);
  }

  partial class Paths {
    /// <summary>With a seed, its walks repeat.</summary>
    public Paths(long? seed = null) : base(Started(new Fields().With("seed", seed))) {}
  }
}
