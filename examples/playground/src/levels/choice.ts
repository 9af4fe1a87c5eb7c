import type { Chosen, Learner } from "playfit/manual";

import type { Level } from "../saves";

export interface Choice {
  level: Level;
  turn: Chosen;
}

/** Lets the coach pick the level that suits this learner best. */
export function chooseLevel(learner: Learner, levels: Level[], at: number = Date.now()): Choice {
  const candidates = levels.map((features) => ({ features }));
  const turn = learner.choose(candidates, { at });
  const level = levels[turn.index];
  if (!level) throw new Error("the coach chose a level that was not offered");
  return { level, turn };
}
