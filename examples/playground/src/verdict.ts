// What the runs of a simulated class come to, in words.

import type { Simulation } from "playfit/manual";

import { percent } from "./dom";

export const OURS = "playfit";
/** Luck alone moves the success of a class by about 1.5 percentage points, and seldom by twice that. */
const LUCK = 3;

export interface Result {
  name: string;
  /** The share of right answers less the target, in percentage points. */
  miss: number;
  /** The mean distance of one item's true chance from the target, in percentage points. */
  gap: number;
}

/** The figures are rounded as they are shown, so that selectors which look equal count as equal. */
export function resultOf(name: string, run: Simulation, target: number): Result {
  const points = (share: number): number => Number((100 * share).toFixed(1));
  return { name, miss: points(run.success - target), gap: points(run.gap) };
}

const distance = ({ miss }: Result): number => Math.abs(miss);
const names = (results: Result[]): string =>
  new Intl.ListFormat("en-GB").format(results.map(({ name }) => name));

function least<T extends Result>(results: T[], measure: (result: Result) => number): T[] {
  const smallest = Math.min(...results.map(measure));
  return results.filter((result) => measure(result) === smallest);
}

export const nearest = <T extends Result>(results: T[]): T[] => least(results, distance);

export function describeMiss(result: Result): string {
  if (!result.miss) return "On the target";
  const [side, fault] = result.miss > 0 ? ["above", "too easy"] : ["below", "too hard"];
  const remark = distance(result) > LUCK ? `: ${fault}` : "";
  return `${distance(result).toFixed(1)} points ${side} the target${remark}`;
}

export function verdictOn(results: Result[], target: number): string {
  const off = ([result]: Result[]): string => (result ? distance(result).toFixed(1) : "");
  const [best, worst] = [nearest(results), least(results, (result) => -distance(result))];
  const steadiest = least(results, ({ gap }) => gap);
  const ours = results.filter(({ name }) => name === OURS);
  const includesOurs = (some: Result[]): boolean => some.some(({ name }) => name === OURS);

  const sentences = [
    `In this class, ${names(best)} came nearest the target of ${percent(target)}, ${off(best)} percentage points off.`,
  ];
  if (!includesOurs(best)) sentences.push(`${OURS} did not: it was ${off(ours)} off.`);
  const [first = 0, second = Infinity] = results.map(distance).sort((a, b) => a - b);
  if (first < second && second - first < LUCK) sentences.push("So small a lead can be luck.");
  if (best.length < results.length) {
    sentences.push(`Furthest from it: ${names(worst)}, ${off(worst)} off.`);
  }
  const rather = includesOurs(steadiest) ? "" : `, not ${OURS}`;
  sentences.push(`Item by item, ${names(steadiest)} stayed nearest${rather}.`);
  return sentences.join(" ");
}
