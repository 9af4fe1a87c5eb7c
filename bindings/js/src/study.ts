import { type Camel, only } from "./fields.js";
import type * as protocol from "./protocol.js";
import { type Options, Saveable } from "./saveable.js";

/** A playtest that chooses which two games each judge should compare. */
export class Study extends Saveable {
  static readonly part = "study";

  constructor(settings: readonly protocol.StudiedSetting[], options: Pick<Options, "seed"> = {}) {
    super(only(options, "seed"));
    this.declare(settings);
  }

  /** Describes the settings again, as after `load`. Only `restart` discards answers. */
  declare(
    settings: readonly protocol.StudiedSetting[],
    options: Pick<protocol.AddStudy, "restart"> = {},
  ): Camel<Omit<protocol.Begun, "ok">> {
    const fields = { ...only(options, "restart"), settings: [...settings] };
    const { pairs, set_aside, dropped } = this.service.call("study", fields);
    return { pairs, setAside: set_aside, dropped };
  }

  /** Two games for a judge, who may be new. */
  next(judge: string): protocol.Pair {
    return this.service.call("pair", { judge });
  }

  /** Learns which of two games the judge enjoyed more. They need not have been proposed. */
  record(judge: string, { a, b }: protocol.Pair, preferred: protocol.Side): void {
    this.service.call("prefer", { judge, a, b, preferred });
  }

  /** The best settings so far, for one judge or for all. */
  best(judge?: string): protocol.Best {
    return this.service.call("best", { judge });
  }
}
