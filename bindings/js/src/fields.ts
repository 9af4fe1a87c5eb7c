// JavaScript's names and times, as the protocol's.

type CamelKey<Key> = Key extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelKey<Tail>>}`
  : Key;

/** Fields of the protocol, with `max_step` spelt `maxStep`. */
export type Camel<Fields> = { [Key in keyof Fields as CamelKey<Key>]: Fields[Key] };

export function snake<Fields>(fields: Camel<Fields>): Fields {
  const rename = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const entries = Object.entries(fields).map(([key, value]) => [rename(key), value]);
  return Object.fromEntries(entries) as Fields;
}

/** A date, or milliseconds as `Date.now()` gives them. */
export type Time = Date | number;

export interface When {
  /** By default, now. */
  at?: Time;
}

/** Plain JavaScript may pass a bare value, which a spread would drop in silence. */
export function checked<Options extends object>(options: Options): Options {
  if (typeof options !== "object" || options instanceof Date || Array.isArray(options)) {
    throw new TypeError(`options must be an object of named values, not ${String(options)}`);
  }
  return options;
}

/** Adds the options to `fields`, with their time in Unix seconds. It copies nothing, for a turn's sake. */
export function timed<Fields extends object, Options extends When>(
  fields: Fields,
  options: Options,
): Fields & Omit<Options, "at"> & { at: number } {
  const at = checked(options).at ?? Date.now();
  if (typeof at === "number" && at >= 1e9 && at < 1e10) {
    throw new RangeError(`\`at\` is ${at}, which looks like seconds; pass milliseconds or a Date`);
  }
  const all = Object.assign(fields, options);
  all.at = Number(at) / 1000;
  return all as typeof all & { at: number };
}
