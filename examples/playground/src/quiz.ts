import { isRight, isWholeNumber, markOfAnswers } from "./answers";
import type { DecimalMark } from "./cells";
import { find, percent, stamp } from "./dom";
import type { Keeper } from "./keeper";
import { addKeypad } from "./keypad";
import { Meter } from "./meter";
import type { Answered, Card } from "./saves";
import { playerOf } from "./visitor";

const LONG_QUESTION = 24;
const REMARKS: Record<string, string> = {
  praise: "What a run!",
  struggling: "A hard patch. Easier ones are coming.",
  rushing: "That was rushed, so it doesn't count. Take your time.",
};

const isDigits = (text = "") => /^\d+$/.test(text);

/** Puts a coach's items to the visitor, one at a time. */
export class Quiz {
  private readonly form: HTMLElement;
  private readonly input: HTMLInputElement;
  private readonly meter: Meter;
  private readonly cards: Map<string, Card>;
  private asked?: { card: Card; since: number };

  constructor(
    root: HTMLElement,
    private readonly keeper: Keeper,
    readonly game: string,
    cards: Card[],
    private readonly decimalMark: DecimalMark | undefined = markOfAnswers(cards),
  ) {
    this.cards = new Map(cards.map((card) => [card.id, card]));
    this.form = stamp("#quiz-template", root);
    this.meter = new Meter(root);
    this.input = find("input", this.form);
    addKeypad(this.part(".keypad"), this.input);
    this.input.oninput = () => this.nudge("");
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.check();
    };
    // A key that is held down would answer questions that were never read.
    this.form.onkeydown = (event) => {
      if (event.repeat && event.key === "Enter") event.preventDefault();
    };
    this.part("[type=submit]").onclick = (event) => {
      if (event.detail < 2 || this.input.value) return;
      // The first half of this double click has checked the answer.
      event.preventDefault();
      this.focus();
    };
    const buttons = { ".skip": "skipped", ".known": true, ".unknown": false } as const;
    for (const [button, answer] of Object.entries(buttons)) {
      // A double click's second half would answer a question that was never read.
      this.part(button).onclick = ({ detail }) => detail < 2 && this.answer(answer);
    }
  }

  /** Shows the open question, and starts its clock. */
  ask(): void {
    const turn = playerOf(this.keeper.visitor, this.game)?.learner.next();
    if (!turn) return;
    const card = this.cards.get(turn.item) ?? { id: turn.item, question: turn.item };
    if (card.id !== this.asked?.card.id) {
      this.input.value = "";
      this.nudge("");
    }
    this.asked = { card, since: performance.now() };

    const chance = `playfit puts your chance at ${percent(turn.p)}.`;
    this.part(".chance").textContent = turn.shortfall
      ? `${chance} No unused item is nearer the target.`
      : chance;
    this.part(".question").textContent = card.question;
    this.part(".question").classList.toggle("long", card.question.length > LONG_QUESTION);
    this.part(".typed").hidden = card.answer === undefined;
    this.part(".marked").hidden = card.answer !== undefined;
    this.part(".keypad").hidden = !isDigits(card.answer);
    this.input.inputMode = isDigits(card.answer) ? "none" : "text";
    this.refresh();
  }

  /** Shows progress. The question stays, since the visitor may be answering it. */
  refresh(): void {
    const player = playerOf(this.keeper.visitor, this.game);
    if (player) this.meter.show(player, this.keeper.visitor.target);
  }

  /** Brings the question and the rating into view. */
  reveal(): void {
    this.meter.score.reveal();
  }

  focus(): void {
    this.input.focus({ preventScroll: true });
  }

  private check(): void {
    const [typed, answer] = [this.input.value.trim(), this.asked?.card.answer ?? ""];
    if (!typed) this.nudge("Type an answer, or skip this one.");
    else if (isDigits(answer) && !isWholeNumber(typed))
      this.nudge(`“${typed}” is not a whole number.`);
    else this.answer(isRight(typed, answer, this.decimalMark));
  }

  private answer(answer: Answered["answer"]): void {
    if (!this.asked) return;
    const { card, since } = this.asked;
    const timing = { seconds: (performance.now() - since) / 1000, at: Date.now() };
    const { game } = this;
    const feedback = this.keeper.record({ kind: "answer", game, item: card.id, answer, ...timing });
    if (!feedback) return;
    const miss = card.answer === undefined ? "Noted." : `${card.question} → ${card.answer}`;
    const remarks = feedback.signals.map((signal) => REMARKS[signal]);
    Object.assign(this.part(".verdict"), {
      textContent: [answer === true ? "Right!" : miss, ...remarks].join(" "),
      className: `verdict ${answer === true ? "good" : "bad"}`,
    });
    this.asked = undefined;
    this.ask();
    this.reveal();
    this.focus();
  }

  /** Says why what was typed is no answer. The verdict on the last question stays. */
  private nudge(text: string): void {
    this.part(".nudge").textContent = text;
  }

  private part(selector: string): HTMLElement {
    return find(selector, this.form);
  }
}
