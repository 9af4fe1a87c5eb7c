// What the runs of a simulated class come to, in words.

import type { Simulation } from "playfit/manual";

import { percent } from "./dom";

export const OURS = "playfit";
/** A smaller lead, in percentage points, often changes hands from one class to the next. */
const LUCK = 1;
/** A class whose success is this many percentage points from the target had items too easy or too hard. */
const CLEAR_MISS = 3;

export interface Result {
  name: string;
  /**
   * The mean distance between the class's line and the target, in percentage points. Unlike the
   * success over the whole run, it does not let a spell that is too hard cancel one that is too easy.
   */
  distance: number;
}

export const mean = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean true chance of the class at each try. */
export function classLine({ chances }: Simulation): number[] {
  return (chances[0] ?? []).map((_, at) => mean(chances.map((child) => child[at] ?? 0)));
}

/** The distance is rounded as it is shown, so that selectors which look equal count as equal. */
export function resultOf(name: string, run: Simulation, target: number): Result {
  const distance = mean(classLine(run).map((chance) => Math.abs(chance - target)));
  return { name, distance: Number((100 * distance).toFixed(1)) };
}

export function nearest<T extends Result>(results: T[]): T[] {
  const least = Math.min(...results.map(({ distance }) => distance));
  return results.filter(({ distance }) => distance === least);
}

export function describeSuccess({ success, gap }: Simulation, target: number): string {
  const miss = 100 * (success - target);
  const remark = Math.abs(miss) <= CLEAR_MISS ? "" : miss > 0 ? ": too easy" : ": too hard";
  return `${percent(success)} right${remark}. Single items were ${(100 * gap).toFixed(1)} points off on average.`;
}

export function verdictOn(results: Result[], target: number): string {
  const ranked = results.toSorted((a, b) => a.distance - b.distance);
  const best = nearest(ranked);
  const [first, next, last] = [ranked[0], ranked[best.length], ranked.at(-1)];
  if (!first || !next || !last) return "In this class, all stayed equally near the target.";

  const names = new Intl.ListFormat("en-GB").format(best.map(({ name }) => name));
  const off = ({ distance }: Result): string => distance.toFixed(1);
  const sentences = [
    `In this class, ${names} stayed nearest the target of ${percent(target)}: on average ${off(first)} percentage points from it.`,
    `Next came ${next.name}, at ${off(next)}.`,
  ];
  if (next.distance - first.distance < LUCK) sentences.push("So small a lead can be luck.");
  if (last !== next) sentences.push(`Last came ${last.name}, at ${off(last)}.`);
  return sentences.join(" ");
}
