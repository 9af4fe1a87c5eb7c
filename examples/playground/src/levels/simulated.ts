// Simulated players, who follow a made-up rule that the coach is never told.

import type { Coach } from "playfit/manual";

import type { Level } from "../saves";
import { chooseLevel } from "./choice";
import { FEATURES, generateLevels } from "./generator";

export const LEVELS_A_PLAYER = 25;
/** The rating points that one more of each feature truly adds for them. */
export const TRUE_POINTS: Level = { tiles: 130, side: 110, seconds: -250, lucky: 0 };
/** A typical player has an even chance on this level. */
const EVEN_LEVEL: Level = { tiles: 6, side: 5, seconds: 1, lucky: 5 };
/** The weakest player is so many rating points from the strongest. */
const SKILL_RANGE = 600;

function trueChance(skill: number, level: Level): number {
  const parts = FEATURES.map(({ name }) => TRUE_POINTS[name] * (level[name] - EVEN_LEVEL[name]));
  const difficulty = parts.reduce((sum, points) => sum + points);
  return 1 / (1 + 10 ** ((difficulty - skill) / 400));
}

/** One newcomer plays and leaves. What they taught the coach about the features stays. */
export function simulatePlayer(coach: Coach, at: number): void {
  // In a cohort of their own, they say less about where the visitor should start.
  const learner = coach.learner("simulated", { cohort: "simulated" });
  const skill = SKILL_RANGE * (Math.random() - 0.5);
  for (let played = 0; played < LEVELS_A_PLAYER; played++) {
    const { level, turn } = chooseLevel(learner, generateLevels(), at);
    learner.record(turn, Math.random() < trueChance(skill, level), { at });
  }
  coach.forget(learner.id);
}
