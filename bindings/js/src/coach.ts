import * as calls from "./calls.js";
import { only, snake, type Time } from "./fields.js";
import type { Options } from "./saveable.js";
import type { Service } from "./service.js";

/** Right or wrong, partial credit from 0 to 1, or no answer at all. */
export type Answer = boolean | number | "skipped" | "timedOut";
export type TurnOptions = NonNullable<Parameters<Learner["next"]>[0]>;

export interface AnswerOptions {
  /** By default, now. */
  at?: Time;
  /** How long the answer took. */
  seconds?: number | null;
  /** For a level that was retried, how many tries came before the last. */
  failures?: number | null;
  /** Whether the feedback is to have the evidence, for other coaches. */
  share?: boolean;
}

export interface CoachOptions extends Options {
  policy?: calls.Policy | null;
  /** As `fitToColumns` gives them. */
  priors?: Record<string, number>;
  timing?: calls.Timing;
  /** The seconds that players are shown, for the timing `high_speed_high_stakes`. */
  timeLimit?: number;
}

/** What comes of a visit by a learner whom the app stores. */
export interface Visit<Result> extends calls.Unloaded {
  /** What the play returned. */
  result: Result;
}

const RATED = '[{ id: "a", rating: 1400 }, { id: "b", rating: 1500 }]';

/** A bank of items, what play has taught about them, and the learners who play them. */
export class Coach extends calls.Coach {
  /** A string is an item of unknown difficulty. A coach that only chooses among generated levels needs none. */
  constructor(items: readonly (calls.Item | string)[] = [], options: CoachOptions = {}) {
    super(snake(only(options, "target", "policy", "seed", "priors", "timing", "timeLimit")));
    this.addItems(items);
  }

  /**
   * Adds items. If one is bad, none is added. Items that the coach has may be given again, and keep what was learnt
   * about them. To change how one is declared, pass `replace`, and to drop those that are left out, `dropOthers`.
   */
  addItems(
    items: readonly (calls.Item | string)[],
    options: { replace?: boolean | null; dropOthers?: boolean } = {},
  ): void {
    if (!Array.isArray(items)) throw new TypeError(`\`items\` must be a list, such as ${RATED}`);
    const declared = items.map((item: calls.Item | string) =>
      typeof item === "string" ? { id: item } : item,
    );
    try {
      if (only(options, "replace", "dropOthers").dropOthers || items.length)
        this._addItems(declared, options);
    } catch (error) {
      if (error instanceof Error && error.message.includes("look like ratings"))
        error.message += `. For ratings, pass ${RATED}`;
      throw error;
    }
  }

  /**
   * The learner with this id, who is made if need be and kept in this coach. The options say where they start, and
   * cannot be changed after their first turn.
   */
  learner(
    id: string,
    options: { rating?: number | null; deviation?: number | null; cohort?: string | null } = {},
  ): Learner {
    this._learner(id, options);
    return new Learner(this.service, id);
  }

  /**
   * Loads a learner whom the app stores, lets them play, and hands them back. With no `state` they are new. The coach
   * does not change, even if `play` throws. `play` cannot be async.
   */
  visit<Result>(
    id: string,
    state: string | null | undefined,
    play: (learner: Learner) => Result,
  ): Visit<Result> {
    this._visit(id, { state });
    let result: Result, unloaded: calls.Unloaded;
    try {
      result = play(new Learner(this.service, id));
    } finally {
      unloaded = this.unload(id);
    }
    if (result instanceof Promise)
      throw new TypeError("`play` cannot be async; await your data before the visit");
    return { result, ...unloaded };
  }
}

/** One player of a coach, from its `learner` or its `visit`. */
export class Learner extends calls.Learner {
  constructor(
    service: Service,
    readonly id: string,
  ) {
    super(service);
  }

  /** Learns from the answer to a turn or a `turnId`, which counts once, or to any item by its id. */
  record(
    turn: { turnId: number; item?: string } | number | string,
    answer: Answer,
    options: AnswerOptions = {},
  ): calls.Feedback {
    const { item, turnId } =
      typeof turn === "string"
        ? { item: turn, turnId: undefined }
        : typeof turn === "number"
          ? { item: undefined, turnId: turn }
          : (turn ?? {});
    if (typeof turn !== "string" && turnId === undefined) {
      throw new TypeError("the turn has no `turnId`; pass what `next` gave, or an item's id");
    }
    const { at, seconds, failures, share } = only(options, "at", "seconds", "failures", "share");
    return this._answer(
      Object.assign(fieldsOf(answer), { item, turnId, at, seconds, failures, share }),
    );
  }

  /** Replaces their latest answer, if the coach was configured with `takeBacks`. */
  regrade(answer: Answer): calls.Feedback {
    return this._regrade(fieldsOf(answer));
  }
}

function fieldsOf(answer: Answer): {
  correct?: boolean;
  score?: number;
  skipped?: true;
  timedOut?: true;
} {
  if (typeof answer === "boolean") return { correct: answer };
  if (typeof answer === "number") return { score: answer };
  if (answer === "skipped") return { skipped: true };
  if (answer === "timedOut") return { timedOut: true };
  throw new TypeError(`an answer is a boolean, a number, "skipped" or "timedOut", not ${answer}`);
}
