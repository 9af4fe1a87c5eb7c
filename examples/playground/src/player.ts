import { Coach, type Feedback, type Learner } from "playfit/manual";

import type { Answered, SavedPlayer, Try } from "./saves";

/** The charts show no more than this. */
const KEPT_TRIES = 200;

/** The visitor in one game: their coach, and how each try went. */
export class Player {
  readonly learner: Learner;
  private target = 0.7;

  constructor(
    readonly coach: Coach,
    readonly tries: Try[] = [],
  ) {
    this.learner = coach.learner("visitor");
  }

  static load({ coach, tries }: SavedPlayer): Player {
    return new Player(Coach.load(coach), tries);
  }

  save(): SavedPlayer {
    return { coach: this.coach.save(), tries: this.tries };
  }

  setTarget(target: number): void {
    this.coach.setTarget(target);
    this.target = target;
  }

  free(): void {
    this.coach.service.free();
  }

  record({ item, answer, seconds, at }: Answered): Feedback {
    // The question's turn is no longer open if another tab has answered since it was asked.
    const turn = this.learner.report({ at }).open.find((open) => open.item === item);
    const feedback = this.learner.record(turn ?? item, answer, { seconds, at });
    this.addTry(feedback, answer === true);
    return feedback;
  }

  /** playfit leaves a rushed answer out of the rating, so it is left out of the success too. */
  protected addTry({ rating, deviation, signals }: Feedback, won: boolean): void {
    if (signals.includes("rushing")) return;
    const number = (this.tries.at(-1)?.number ?? 0) + 1;
    this.tries.push({ number, rating, deviation, won, target: this.target });
    this.tries.splice(0, this.tries.length - KEPT_TRIES);
  }
}
