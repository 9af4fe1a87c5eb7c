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

export function unixSeconds(time: Time = Date.now()): number {
  return Number(time) / 1000;
}
