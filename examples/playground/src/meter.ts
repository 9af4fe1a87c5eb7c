import { Chart } from "./chart";
import { find, percent, stamp } from "./dom";
import type { Player } from "./player";
import { REACH, recentSuccess, Score } from "./score";

const FEWEST_SHOWN = 20;

/** Three round values that enclose these. */
function ticksAround(values: number[]): number[] {
  const low = 100 * Math.floor(Math.min(...values) / 100);
  const step = 100 * Math.max(1, Math.ceil((Math.max(...values) - low) / 200));
  return [low, low + step, low + 2 * step];
}

/** Shows a player's score, and charts of how it came about. */
export class Meter {
  readonly score: Score;
  private readonly root: HTMLElement;

  constructor(parent: Element) {
    this.score = new Score(parent);
    this.root = stamp("#meter-template", parent);
  }

  show(player: Player, target: number): void {
    this.score.show(player, target);
    const { learner, tries } = player;
    const span = { first: tries[0]?.number ?? 1, count: Math.max(tries.length, FEWEST_SHOWN) };
    const estimates = tries.length ? tries : [learner.report()];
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
}
