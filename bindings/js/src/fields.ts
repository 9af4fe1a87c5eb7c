// JavaScript's names and times, as the protocol's.

/** A date, or milliseconds as `Date.now()` gives them. */
export type Time = Date | number;

export function unixSeconds(time: Time): number {
  if (typeof time !== "number" && !(time instanceof Date)) {
    throw new TypeError(
      `a time such as \`at\` must be milliseconds or a Date, not a ${typeof time}`,
    );
  }
  if (typeof time === "number" && time >= 1e9 && time < 1e10) {
    throw new RangeError(`the time ${time} looks like seconds; pass milliseconds or a Date`);
  }
  if (Number(time) >= 1e15)
    throw new RangeError(`the time ${Number(time)} is too late to be in milliseconds`);
  return Number(time) / 1000;
}

/** The same fields, with `maxStep` spelt `max_step`. */
export function snake(fields: object): object {
  const rename = (key: string) => key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  return Object.fromEntries(
    Object.entries(checked(fields)).map(([key, value]) => [rename(key), value]),
  );
}

/** Makes a refusal name its fields as they were written. */
export function inCamelCase(error: unknown): unknown {
  const rename = (name: string) => name.replace(/_([a-z])/g, (_, it: string) => it.toUpperCase());
  // The words that a field may hold keep their spelling.
  if (error instanceof Error && !error.message.includes("unknown variant"))
    error.message = error.message.replace(/`\w+`/g, rename);
  return error;
}

/** Plain JavaScript may pass a bare value, which would otherwise be dropped in silence. */
export function checked<Options extends object>(options: Options): Options {
  if (
    typeof options !== "object" ||
    options === null ||
    options instanceof Date ||
    Symbol.iterator in options
  ) {
    throw new TypeError(`options must be an object of named values, not ${String(options)}`);
  }
  return options;
}

export function only<Options extends object>(
  options: Options,
  ...names: (keyof Options & string)[]
): Options {
  for (const key in checked(options)) {
    if (!names.includes(key))
      throw new TypeError(`unknown option \`${key}\`, expected \`${names.join("` or `")}\``);
  }
  return options;
}

export function given<T>(value: T): value is NonNullable<T> {
  return value !== undefined && value !== null;
}

export function each<T, U>(list: readonly T[], convert: (value: T) => U): U[] {
  if (!Array.isArray(list)) throw new TypeError(`expected a list, not ${String(list)}`);
  return list.map((value: T) => convert(value));
}

export function mapValues<T, U>(
  map: Record<string, T>,
  convert: (value: T) => U,
): Record<string, U> {
  return Object.fromEntries(Object.entries(map).map(([key, value]) => [key, convert(value)]));
}
