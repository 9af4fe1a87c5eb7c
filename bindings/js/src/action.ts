import { type Camel, checked, inCamelCase, only, snake } from "./fields.js";
import type * as protocol from "./protocol.js";
import { Adaptive, type Options } from "./saveable.js";

type KnobFields = Omit<protocol.AddKnob, "learner" | "knob" | "restart">;
export type KnobOptions = Camel<KnobFields> & Pick<Options, "target">;
export type Setting = Camel<protocol.Setting>;

/** The learner whose knob it is, in a save. The Python package has the same. */
const learner = "player";

/** One setting, such as a speed, held where one player succeeds at the target rate. */
export class Knob extends Adaptive {
  static readonly part = "knob";

  constructor(options: KnobOptions) {
    const { target, ...knob } = checked(options);
    super({ target });
    this.declare(knob);
  }

  /** Describes the setting again, as after `load`. Only `restart` discards what was learnt. */
  declare(knob: Camel<KnobFields> & Pick<protocol.AddKnob, "restart">): void {
    inCamelCase(() => this.service.call("knob", { learner, ...snake<KnobFields>(knob) }));
  }

  /** The setting for the next round. */
  next(): protocol.KnobSetting {
    return this.service.call("setting", { learner });
  }

  /** Learns from a round at the value that was really played, and gives the next setting. */
  record(
    value: number,
    won: boolean,
    options: Pick<protocol.Played, "margin"> = {},
  ): protocol.KnobSetting {
    return this.service.call("played", {
      learner,
      value,
      correct: won,
      ...only(options, "margin"),
    });
  }
}

/** Several settings, held where each player or party wins at the target rate. */
export class Arena extends Adaptive {
  static readonly part = "arena";

  constructor(
    settings: readonly Setting[],
    options: Pick<Options, "target"> & Pick<protocol.AddArena, "variety"> = {},
  ) {
    const { target, ...rest } = checked(options);
    super({ target });
    this.declare(settings, rest);
  }

  /**
   * Describes the settings again, as after `load`. They may be in another order, and have other ranges, and some
   * may be added or dropped. Only `restart` discards what was learnt.
   */
  declare(settings: readonly Setting[], options: Omit<protocol.AddArena, "settings"> = {}): void {
    const fields = { ...checked(options), settings: settings.map(snake<protocol.Setting>) };
    inCamelCase(() => this.service.call("arena", fields));
  }

  /** The settings for these players, who may be new. */
  next(players: readonly string[]): protocol.Round {
    return this.service.call("round", { players: players as string[] });
  }

  /** Learns from a round at the values that were really played. */
  record(
    players: readonly string[],
    values: Record<string, number>,
    won: boolean,
    options: Pick<protocol.Fought, "margin"> = {},
  ): void {
    this.service.call("outcome", {
      players: players as string[],
      values,
      won,
      ...only(options, "margin"),
    });
  }
}
