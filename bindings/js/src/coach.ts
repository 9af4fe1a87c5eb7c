import { type Camel, checked, inCamelCase, only, snake, timed, type When } from "./fields.js";
import type * as protocol from "./protocol.js";
import { Adaptive, type Options } from "./saveable.js";
import type { Service } from "./service.js";

export type Item = Camel<protocol.Item>;
export type Turn = Camel<protocol.Turn>;
export type Feedback = Omit<protocol.Feedback, "evidence">;
export type Report = Omit<protocol.Report, "open"> & { open: Turn[] };
/** Right or wrong, partial credit from 0 to 1, or no answer at all. */
export type Answer = boolean | number | "skipped" | "timedOut";
export type TurnOptions = When & Omit<protocol.Ask, "learner" | "at">;
export type AnswerOptions = When & Pick<protocol.Answered, "seconds">;

const RATED = '[{ id: "a", rating: 1400 }, { id: "b", rating: 1500 }]';

function toTurn({ item, p, shortfall, turn_id }: protocol.Turn): Turn {
  return { item, p, shortfall, turnId: turn_id };
}

/** A bank of items, what play has taught about them, and the learners who play them. */
export class Coach extends Adaptive {
  static readonly part = "coach";

  /** A string is an item of unknown difficulty. */
  constructor(
    items: readonly (Item | string)[] = [],
    options: Options & Pick<protocol.Start, "policy"> = {},
  ) {
    super(only(options, "target", "policy", "seed"));
    this.addItems(items);
  }

  /**
   * Adds items. If one is bad, none is added. Items that the coach has may be given again, and keep what was learnt
   * about them. To change how one is declared, pass `replace`.
   */
  addItems(
    items: readonly (Item | string)[],
    options: Omit<protocol.AddItems, "items"> = {},
  ): void {
    if (!Array.isArray(items)) throw new TypeError(`\`items\` must be a list, such as ${RATED}`);
    const declare = (item: Item | string) =>
      typeof item === "string" ? { id: item } : snake<protocol.Item>(item);
    const fields = { ...only(options, "replace"), items: items.map(declare) };
    try {
      if (items.length) inCamelCase(() => this.service.call("items", fields));
    } catch (error) {
      if (error instanceof Error && error.message.includes("look like ratings"))
        error.message += `. For ratings, pass ${RATED}`;
      throw error;
    }
  }

  /** Sets when a learner may meet an item again. The default is `"when_needed"`. It is saved with the coach. */
  setRepeats(rule: protocol.SetRepeats["rule"]): void {
    this.service.call("repeats", { rule });
  }

  /** The learner with this id, who is made if need be. The options say where they start, and cannot be changed after their first turn. */
  learner(id: string, options: Omit<protocol.AddLearner, "learner"> = {}): Learner {
    this.service.call("learner", { ...checked(options), learner: id });
    return new Learner(this.service, id);
  }

  /** Each item's difficulty, as now estimated. */
  items(): protocol.RatedItem[] {
    return this.service.call("bank", {}).items;
  }

  /** Lets a simulated class play these items as they were declared. The coach does not change. */
  simulate(options: protocol.Simulate = {}): protocol.Simulation {
    return this.service.call("simulate", checked(options));
  }
}

/** One player of a coach. Their progress is in the coach's save. */
export class Learner {
  readonly #service: Service;

  constructor(
    service: Service,
    readonly id: string,
  ) {
    this.#service = service;
  }

  /** The item to put to them. It stays the same until it is recorded. */
  next(options: TurnOptions = {}): Turn {
    return toTurn(this.#service.call("next", timed({ learner: this.id }, options)));
  }

  /** Several turns, which stay open until each is recorded. */
  worksheet(count: number, options: TurnOptions = {}): Turn[] {
    const fields = timed({ learner: this.id, count }, options);
    return this.#service.call("worksheet", fields).turns.map(toTurn);
  }

  /** Learns from the answer to a turn, which counts once, or to any item by its id. */
  record(turn: Turn | string, answer: Answer, options: AnswerOptions = {}): Feedback {
    if (typeof turn !== "string" && turn.turnId === undefined) {
      throw new TypeError("the turn has no `turnId`; pass what `next` gave, or an item's id");
    }
    const fields: protocol.Answered = timed(
      {
        learner: this.id,
        item: typeof turn === "string" ? turn : turn.item,
        turn_id: typeof turn === "string" ? undefined : turn.turnId,
      },
      options,
    );
    if (typeof answer === "number") fields.score = answer;
    else if (answer === "skipped") fields.skipped = true;
    else if (answer === "timedOut") fields.timed_out = true;
    else if (typeof answer === "boolean") fields.correct = answer;
    else
      throw new TypeError(
        `an answer is a boolean, a number, "skipped" or "timedOut", not ${answer}`,
      );
    return this.#service.call("answer", fields);
  }

  /** Their rating, overall and in each domain. */
  report(options: When = {}): Report {
    const report = this.#service.call("report", timed({ learner: this.id }, options));
    return { ...report, open: report.open.map(toTurn) };
  }

  /** When their next review of an item is due; null unless they have answered it under the rule `"review"`. */
  nextReview(item: string): Date | null {
    const { due } = this.#service.call("review", { learner: this.id, item });
    return due === null ? null : new Date(1000 * due);
  }

  /** Begins a sitting, as an hour's pause also does. */
  beginSitting(options: When = {}): void {
    this.#service.call("session", timed({ learner: this.id }, options));
  }
}
