// A level of the memory game is a pattern of tiles, described to the coach by four features.

import type { Level } from "../saves";

export interface Feature {
  name: keyof Level;
  title: string;
  /** The values that the generator draws from. */
  values: number[];
  /** Words for a change between two values. */
  change: (from: number, to: number) => string;
}

const CANDIDATES = 30;

const integers = (low: number, high: number): number[] =>
  Array.from({ length: high - low + 1 }, (_, at) => low + at);

export const FEATURES: Feature[] = [
  {
    name: "tiles",
    title: "Tiles to remember",
    values: integers(2, 9),
    change: (from, to) => `Going from ${from} to ${to} tiles`,
  },
  {
    name: "side",
    title: "Size of the grid",
    values: integers(4, 7),
    change: (from, to) => `Going from ${from} to ${to} rows`,
  },
  {
    name: "seconds",
    title: "Time to look",
    values: integers(3, 20).map((tenths) => tenths / 10),
    change: (from, to) => `Going from ${from} to ${to} seconds`,
  },
  {
    // The game only prints it, which the coach has to find out.
    name: "lucky",
    title: "Lucky number",
    values: integers(1, 9),
    change: (from, to) => `Going from ${from} to ${to}`,
  },
];

const randomIndex = (count: number): number => Math.floor(count * Math.random());

/** Random levels, from which the coach will choose one. */
export function generateLevels(): Level[] {
  return Array.from({ length: CANDIDATES }, () => {
    const drawn = FEATURES.map(({ name, values }) => [name, values[randomIndex(values.length)]]);
    return Object.fromEntries(drawn);
  });
}

/** The tiles to light, numbered along each row from 0. */
export function drawPattern({ tiles, side }: Level): Set<number> {
  const pattern = new Set<number>();
  while (pattern.size < tiles) pattern.add(randomIndex(side * side));
  return pattern;
}
