import { inCamelCase, only } from "./fields.js";
import type { Part, Replies, Requests, Start } from "./protocol.js";
import { Service } from "./service.js";

export type Options = Pick<Start, "target" | "seed">;

type Loadable<T> = { new (...options: never[]): T; part: Part };

/** What makes requests of a service. */
export class Caller {
  constructor(readonly service: Service) {}

  protected send<Op extends keyof Requests>(op: Op, fields: object): Replies[Op] {
    try {
      return this.service.call(op, fields as Requests[Op]);
    } catch (error) {
      throw inCamelCase(error);
    }
  }
}

/** What all that learns has in common. `load` runs no subclass's constructor, so wrap these, not extend them. */
export class Saveable extends Caller {
  constructor(options: Start = {}) {
    super(new Service(options));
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

  /** Frees its memory now, as `using` does. Otherwise the garbage collector does, but only between tasks. */
  free(): void {
    this.service.free();
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
