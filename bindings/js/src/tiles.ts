import type * as protocol from "./protocol.js";
import type { Options } from "./saveable.js";
import { Service } from "./service.js";

/** Bug-Smasher: a bug shows on one tile, at a speed that follows the player. It is not saved. */
export class TileGame {
  readonly #service: Service;

  constructor({ target, seed, ...rules }: protocol.AddTiles & Options) {
    this.#service = new Service({ target, seed });
    this.#service.call("tiles", rules);
  }

  /** Moves the game on, and says which tile to light. Times are milliseconds, on one clock: by default, `performance.now()`. */
  tick(now: number = performance.now()): protocol.TileStatus {
    return this.#service.call("tick", { at: now / 1000 });
  }

  /** Judges a press. */
  press(tile: number, now: number = performance.now()): protocol.Verdict {
    return this.#service.call("press", { tile, at: now / 1000 }).verdict;
  }
}

function once<T>(ask: (service: Service) => T, seed?: number | null): T {
  const service = new Service({ seed });
  try {
    return ask(service);
  } finally {
    service.free();
  }
}

/** How widely these visits spread over a board of so many tiles. */
export function tileEntropy(visits: Iterable<number>, tiles: number): protocol.Entropy {
  return once((service) => service.call("entropy", { visits: [...visits], tiles }));
}

/** A path over a grid that has the entropy that you ask for. */
export function walk({ seed, ...plan }: protocol.AskWalk & Pick<Options, "seed">): protocol.Walk {
  return once((service) => service.call("walk", plan), seed);
}
