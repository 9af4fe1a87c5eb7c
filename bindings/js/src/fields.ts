// JavaScript's names and times, as the protocol's.

type CamelKey<Key> = Key extends `${infer Head}_${infer Tail}`
  ? `${Head}${Capitalize<CamelKey<Tail>>}`
  : Key;

/** Fields of the protocol, with `max_step` spelt `maxStep`. */
export type Camel<Fields> = { [Key in keyof Fields as CamelKey<Key>]: Fields[Key] };

export function snake<Fields>(fields: Camel<Fields>): Fields {
  const rename = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const entries = Object.entries(checked(fields)).map(([key, value]) => [rename(key), value]);
  return Object.fromEntries(entries) as Fields;
}

/** Makes a request whose fields went through `snake`, so that a refusal names them as they were written. */
export function inCamelCase<Reply>(request: () => Reply): Reply {
  try {
    return request();
  } catch (error) {
    const rename = (name: string) => name.replace(/_([a-z])/g, (_, it: string) => it.toUpperCase());
    if (error instanceof Error) error.message = error.message.replace(/`\w+`/g, rename);
    throw error;
  }
}

/** A date, or milliseconds as `Date.now()` gives them. */
export type Time = Date | number;

export interface When {
  /** By default, now. */
  at?: Time;
}

/** Plain JavaScript may pass a bare value, which a spread would drop in silence. */
export function checked<Options extends object>(options: Options): Options {
  if (
    typeof options !== "object" ||
    options instanceof Date ||
    Symbol.iterator in Object(options)
  ) {
    throw new TypeError(`options must be an object of named values, not ${String(options)}`);
  }
  return options;
}

/** For options that do not reach the service as they are, or of which it would take more. */
export function only<Options extends object>(
  options: Options,
  ...names: (keyof Options & string)[]
): Options {
  const stray = Object.keys(checked(options)).find((key) => !(names as string[]).includes(key));
  if (stray === undefined) return options;
  throw new TypeError(`unknown option \`${stray}\`, expected \`${names.join("` or `")}\``);
}

/** Adds the options to `fields`, with their time in Unix seconds. It copies nothing, for a turn's sake. */
export function timed<Fields extends object, Options extends When>(
  fields: Fields,
  options: Options,
): Fields & Omit<Options, "at"> & { at: number } {
  const at = checked(options).at ?? Date.now();
  if (typeof at !== "number" && !(at instanceof Date)) {
    throw new TypeError(`\`at\` must be milliseconds or a Date, not a ${typeof at}`);
  }
  if (typeof at === "number" && at >= 1e9 && at < 1e10) {
    throw new RangeError(`\`at\` is ${at}, which looks like seconds; pass milliseconds or a Date`);
  }
  const all = Object.assign(fields, options);
  all.at = Number(at) / 1000;
  return all as typeof all & { at: number };
}
