import { Coach, type Feedback } from "playfit/manual";

import { Player } from "../player";
import type { PlayedLevel, SavedLevels } from "../saves";
import { type Choice, chooseLevel } from "./choice";
import { generateLevels } from "./generator";
import { LEVELS_A_PLAYER, simulatePlayer } from "./simulated";

/** The visitor in the memory game. Its coach has no items, and learns only about features. */
export class LevelPlayer extends Player {
  /** How many levels simulated players have played with this coach. */
  simulated: number;
  private offered?: Choice;

  /** With no save, the coach knows nothing. */
  constructor(saved?: SavedLevels) {
    super(saved ? Coach.load(saved.coach) : new Coach(), saved?.tries);
    this.simulated = saved?.simulated ?? 0;
  }

  override save(): SavedLevels {
    return { ...super.save(), simulated: this.simulated };
  }

  offer(): Choice {
    this.offered = chooseLevel(this.learner, generateLevels());
    return this.offered;
  }

  recordLevel({ level, won, at }: PlayedLevel): Feedback {
    // The level needs a new turn if it was played in another tab, or if its own has been closed.
    const turn = this.offered?.level === level ? this.offered.turn : undefined;
    const open = this.learner.report({ at }).open.find(({ turnId }) => turnId === turn?.turnId);
    const { turnId } = open ?? chooseLevel(this.learner, [level], at).turn;
    const feedback = this.learner.record(turnId, won, { at });
    this.addTry(feedback, won);
    return feedback;
  }

  simulate(at: number): void {
    simulatePlayer(this.coach, at);
    this.simulated += LEVELS_A_PLAYER;
  }
}
