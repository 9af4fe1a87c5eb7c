// What the coach has learnt about each feature, as a bar and a sentence.

import type { LearntFeature } from "playfit/manual";

import { find, stamp } from "../dom";
import { REACH } from "../score";
import { type Feature, FEATURES } from "./generator";
import type { LevelPlayer } from "./player";
import { TRUE_POINTS } from "./simulated";

/** The bars' scale ends at a multiple of so many points, so that it seldom changes. */
const SCALE_STEP = 500;

/** The rating points that a feature adds, from the lowest to the highest value that it was learnt on. */
interface Effect {
  from: number;
  to: number;
  points: number;
  low: number;
  high: number;
}

/** Undefined until the feature has been played at two values. */
function effectOf(learnt: LearntFeature | undefined): Effect | undefined {
  const [from = 0, to = 0] = learnt?.range.map((end) => Number(end.toFixed(1))) ?? [];
  if (!learnt || from === to) return undefined;
  const overRange = (reach: number): number =>
    Math.round(((learnt.points + reach * learnt.deviation) * (to - from)) / learnt.step);
  return { from, to, points: overRange(0), low: overRange(-REACH), high: overRange(REACH) };
}

const isClear = ({ low, high }: Effect): boolean => low > 0 || high < 0;

function describe(feature: Feature, effect: Effect | undefined): string {
  if (!effect) return "Nothing is known yet.";
  const { from, to, points, low, high } = effect;
  const change = feature.change(from, to);
  if (!isClear(effect)) {
    return `${change} has no clear effect: from ${-low} points easier to ${high} harder.`;
  }
  const [way, least, most] = points > 0 ? ["harder", low, high] : ["easier", -high, -low];
  return `${change} makes a level ${Math.abs(points)} points ${way} (likely ${least} to ${most}).`;
}

export class Effects {
  private readonly rows = FEATURES.map((feature) => {
    const row = stamp("#effect-template", find("#effects"));
    row.id = `effect-${feature.name}`;
    find("h3", row).textContent = feature.title;
    return { feature, row };
  });

  show({ coach, learner, simulated }: LevelPlayer): void {
    const learnt = coach.features();
    const shown = this.rows.map(({ feature, row }) => {
      const effect = effectOf(learnt.find(({ name }) => name === feature.name));
      const truth = effect ? TRUE_POINTS[feature.name] * (effect.to - effect.from) : 0;
      return { feature, row, effect, truth };
    });
    const ends = shown.flatMap(({ effect, truth }) =>
      effect ? [effect.low, effect.high, simulated && truth] : [],
    );
    const scale = SCALE_STEP * Math.ceil(Math.max(1, ...ends.map(Math.abs)) / SCALE_STEP);
    const place = (mark: HTMLElement, one: number, other: number): void => {
      mark.style.left = `${50 + (50 * Math.min(one, other)) / scale}%`;
      mark.style.right = `${50 - (50 * Math.max(one, other)) / scale}%`;
    };

    for (const { feature, row, effect, truth } of shown) {
      find("p", row).textContent = describe(feature, effect);
      row.classList.toggle("clear", effect !== undefined && isClear(effect));
      place(find(".bar", row), 0, effect?.points ?? 0);
      place(find(".whisker", row), effect?.low ?? 0, effect?.high ?? 0);
      place(find(".truth", row), truth, truth);
      find(".whisker", row).hidden = !effect;
      find(".truth", row).hidden = !effect || !simulated;
    }
    find("#truth-key").hidden = !simulated;
    find("#scale-easier").textContent = `← ${scale} easier`;
    find("#scale-harder").textContent = `${scale} harder →`;
    const own = learner.report().answers;
    find("#effects-source").textContent =
      `Levels played: ${own} by you, ${simulated} by simulated players.`;
  }
}
