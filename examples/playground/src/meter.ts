import { Chart } from "./chart";
import { find, percent, stamp } from "./dom";
import type { Player } from "./player";
import type { Try } from "./saves";

const RECENT = 20;
const FEWEST_SHOWN = 20;
/** A 95% interval, in deviations. */
const REACH = 1.96;

function recentSuccess(tries: Try[], end: number): number {
  const recent = tries.slice(Math.max(0, end - RECENT), end);
  return recent.filter((one) => one.won).length / recent.length;
}

/** Three round values that enclose these. */
function ticksAround(values: number[]): number[] {
  const low = 100 * Math.floor(Math.min(...values) / 100);
  const step = 100 * Math.max(1, Math.ceil((Math.max(...values) - low) / 200));
  return [low, low + step, low + 2 * step];
}

/** Shows a player's rating and their success against the target. */
export class Meter {
  private readonly root: HTMLElement;

  constructor(parent: Element) {
    this.root = stamp("#meter-template", parent);
  }

  show({ learner, tries }: Player, target: number): void {
    const now = learner.report();
    const [low, high] = [-REACH, REACH].map((side) =>
      Math.round(now.rating + side * now.deviation),
    );
    const recent = Math.min(tries.length, RECENT);
    this.write(".rating", `${Math.round(now.rating)}`);
    this.write(".interval", `likely ${low} to ${high}`);
    this.write(".success", recent ? percent(recentSuccess(tries, tries.length)) : "–");
    this.write(
      ".count",
      `${recent ? (recent === 1 ? "of one try" : `of the last ${recent}`) : "no tries yet"}; target ${percent(target)}`,
    );

    const span = { first: tries[0]?.number ?? 1, count: Math.max(tries.length, FEWEST_SHOWN) };
    const estimates = tries.length ? tries : [now];
    const side = (reach: number) => estimates.map((one) => one.rating + reach * one.deviation);
    const [lows, highs] = [side(-REACH), side(REACH)];
    const ticks = ticksAround([...lows, ...highs]);
    const ratings = new Chart(find(".rating-chart", this.root), { ...span, ticks, label: String });
    ratings.band(lows, highs);
    ratings.line(side(0));

    const axes = { ...span, ticks: [0, 0.5, 1], label: percent };
    const success = new Chart(find(".success-chart", this.root), axes);
    success.line(
      Array.from({ length: span.count }, (_, at) => tries[at]?.target ?? target),
      "target",
    );
    success.line(tries.map((_, at) => recentSuccess(tries, at + 1)));
  }

  private write(selector: string, text: string): void {
    find(selector, this.root).textContent = text;
  }
}
