import { only } from "./fields.js";
import type { Part, Start } from "./protocol.js";
import { Service } from "./service.js";

export type Options = Pick<Start, "target" | "seed">;

type Loadable<T> = { new (...options: never[]): T; part: Part };

/** What all that learns has in common. `load` runs no subclass's constructor, so wrap these, not extend them. */
export class Saveable {
  /** For any request that has no method here. */
  readonly service: Service;

  constructor(options: Start = {}) {
    this.service = new Service(options);
  }

  /**
   * Opens what `save` gave, in this or any other language. It throws if the save is damaged, or another class's.
   * It draws new random numbers, unless there is a `seed` here or there was one before the save.
   */
  static load<T extends Saveable>(
    this: Loadable<T>,
    save: string,
    options: Pick<Options, "seed"> = {},
  ): T {
    if (typeof save !== "string") throw new TypeError(`a save is text, not ${String(save)}`);
    const { seed } = only(options, "seed");
    const loaded = Reflect.construct(Saveable, [], this) as T;
    loaded.service.call("load", { state: save, expect: this.part, seed });
    return loaded;
  }

  /** Everything that it has learnt, as text. */
  save(): string {
    return this.service.call("save", { text: true }).state as string;
  }
}

/** What holds players at a rate of success. */
export class Adaptive extends Saveable {
  /** Sets the rate of success to hold, from 0.01 to 0.99. */
  setTarget(target: number): void {
    this.service.call("target", { target });
  }
}
