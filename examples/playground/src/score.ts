import { find, percent, stamp } from "./dom";
import type { Player } from "./player";
import type { Try } from "./saves";

const RECENT = 20;
/** A 95% interval, in deviations. */
export const REACH = 1.96;

/** The share of wins among the last few of the first `end` tries. */
export function recentSuccess(tries: Try[], end: number): number {
  const recent = tries.slice(Math.max(0, end - RECENT), end);
  return recent.filter((one) => one.won).length / recent.length;
}

/** Shows a player's rating and their success as two figures. On a phone they stand over the game. */
export class Score {
  private readonly root: HTMLElement;

  constructor(private readonly parent: Element) {
    this.root = stamp("#score-template", parent);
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
  }

  /** Scrolls no further than it must to show the figures, and as much of the game as then fits. */
  reveal(): void {
    for (const part of [find(".stage", this.parent), this.root]) {
      part.scrollIntoView({ block: "nearest" });
    }
  }

  private write(selector: string, text: string): void {
    find(selector, this.root).textContent = text;
  }
}
