import * as calls from "./calls.js";
import { only } from "./fields.js";
import type { Options } from "./saveable.js";

/** A playtest that chooses which two games each judge should compare. */
export class Study extends calls.Study {
  constructor(settings: readonly calls.StudiedSetting[], options: Pick<Options, "seed"> = {}) {
    super(only(options, "seed"));
    this.declare(settings);
  }

  /** Describes the settings again, as after `load`. Only `restart` discards answers. */
  declare(
    settings: readonly calls.StudiedSetting[],
    options: { restart?: boolean | null } = {},
  ): Omit<calls.Begun, "ok"> {
    const { pairs, setAside, dropped } = this._declare(settings, options);
    return { pairs, setAside, dropped };
  }

  /** Learns which of two games the judge enjoyed more. They need not have been proposed. */
  record(judge: string, { a, b }: calls.Pair, preferred: calls.Side): void {
    this._record(judge, a, b, preferred);
  }
}
