/// <reference lib="esnext.disposable" preserve="true" />
import { Native } from "#native";

import { checked } from "./fields.js";
import type { Replies, Requests } from "./protocol.js";

/** JSON has no NaN, and would write it as a field that was left out. */
function finite(key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new RangeError(`\`${key}\` is ${value}, but must be finite`);
  }
  return value;
}

// Where the language has no `using` yet, compilers look for this symbol.
(Symbol as { dispose: symbol }).dispose ??= Symbol.for("Symbol.dispose");

function newNative(): Native {
  try {
    return new Native();
  } catch (cause) {
    throw new Error("playfit is not loaded; with playfit/manual, await `init` first", { cause });
  }
}

/** The protocol itself, whose requests the classes make for you. It refuses unknown fields. */
export class Service {
  #native: Native | null = newNative();

  constructor(options: Requests["start"] = {}) {
    this.call("start", options);
  }

  /** Carries out one request. A refusal is thrown, and changes nothing. */
  call<Op extends keyof Requests>(op: Op, fields: Requests[Op]): Replies[Op] {
    if (!this.#native) throw new TypeError("this playfit object has been freed");
    let json = JSON.stringify(checked(fields));
    // A replacer is slow, so it runs only where it could find something.
    if (json.includes("null")) json = JSON.stringify(fields, finite);
    const request = `{"op":"${op}"${json === "{}" ? "" : ","}${json.slice(1)}`;
    return JSON.parse(this.#native.call(request)) as Replies[Op];
  }

  /** Frees its memory now, as `using` does. Otherwise the garbage collector does, but only between tasks. */
  free(): void {
    this.#native?.free();
    this.#native = null;
  }

  [Symbol.dispose](): void {
    this.free();
  }
}
