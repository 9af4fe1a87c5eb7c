import { type Camel, checked, snake } from "./fields.js";
import type * as protocol from "./protocol.js";
import { Adaptive, type Options } from "./saveable.js";

type KnobFields = Omit<protocol.AddKnob, "learner" | "knob">;
export type KnobOptions = Camel<KnobFields> & Pick<Options, "target">;
export type Setting = Camel<protocol.Setting>;

/** The learner whose knob it is, in a save. The Python package has the same. */
const learner = "player";

/** One setting, such as a speed, held where one player succeeds at the target rate. */
export class Knob extends Adaptive {
  static readonly part = "knob";

  constructor({ target, ...knob }: KnobOptions) {
    super({ target });
    this.service.call("knob", { learner, ...snake<KnobFields>(knob) });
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
    return this.service.call("played", { learner, value, correct: won, ...checked(options) });
  }
}

/** Several settings, held where each player or party wins at the target rate. */
export class Arena extends Adaptive {
  static readonly part = "arena";

  constructor(
    settings: readonly Setting[],
    options: Pick<Options, "target"> & Omit<protocol.AddArena, "settings"> = {},
  ) {
    const { target, ...rest } = checked(options);
    super({ target });
    this.service.call("arena", { settings: settings.map(snake<protocol.Setting>), ...rest });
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
      ...checked(options),
    });
  }
}
