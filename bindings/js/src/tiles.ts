import * as calls from "./calls.js";
import type * as protocol from "./protocol.js";
import type { Options } from "./saveable.js";
import { Service } from "./service.js";

/** Bug-Smasher: a bug shows on one tile, at a speed that follows the player. It is not saved. */
export class TileGame extends calls.TileGame {
  constructor({ target, seed, ...rules }: protocol.AddTiles & Options) {
    super(new Service({ target, seed }));
    this._begin(rules);
  }

  /** Moves the game on, and says which tile to light. Times are milliseconds, on one clock: by default, `performance.now()`. */
  tick(now: number = performance.now()): calls.TileStatus {
    return this._tick(now / 1000);
  }

  /** Judges a press. */
  press(tile: number, now: number = performance.now()): calls.Verdict {
    return this._press(tile, now / 1000);
  }

  /** Frees its memory now, as `using` does. */
  free(): void {
    this.service.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}

/** How widely these visits spread over a board of so many tiles. */
export function tileEntropy(visits: Iterable<number>, tiles: number): calls.Entropy {
  using service = new Service();
  return new calls.Paths(service).entropy([...visits], tiles);
}

/** A path over a grid that has the entropy that you ask for. */
export function walk({ seed, ...plan }: protocol.AskWalk & Pick<Options, "seed">): calls.Walk {
  using service = new Service({ seed });
  return new calls.Paths(service).walk(plan);
}
