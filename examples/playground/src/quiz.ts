import { add, find, percent, stamp } from "./dom";
import type { Keeper } from "./keeper";
import { Meter } from "./meter";
import type { Answered, Card } from "./saves";
import { playerOf } from "./visitor";

const LONG_QUESTION = 24;
const ERASE = "⌫";
const REMARKS: Record<string, string> = {
  praise: "What a run!",
  struggling: "A hard patch. Easier ones are coming.",
  rushing: "Take your time: rushed answers don't count.",
};

const isDigits = (text = "") => /^\d+$/.test(text);

/** Case, spacing and the shapes of quotes and dashes do not count, nor how a number is written. */
function isSame(typed: string, answer: string): boolean {
  const tidy = (text: string) => {
    const plain = text
      .normalize("NFKC")
      .replace(/[‘’“”"]/g, "'")
      .replace(/[−–—]/g, "-");
    const number = plain.replace(/(?<=[1-9]\d*),(?=\d{3}\b)/g, "").replace(",", ".");
    return /^-?\d*\.?\d+$/.test(number) && number.length <= 15
      ? Number(number)
      : plain.replace(/\s+/g, " ").toLowerCase();
  };
  return tidy(typed) === tidy(answer);
}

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
  ) {
    this.cards = new Map(cards.map((card) => [card.id, card]));
    this.form = stamp("#quiz-template", root);
    this.meter = new Meter(root);
    this.input = find("input", this.form);
    for (const key of [..."1234567890", ERASE]) {
      const properties = { type: "button", value: key, textContent: key, tabIndex: -1 } as const;
      const button = add(this.part(".keypad"), "button", properties);
      // The answer keeps the focus, so that Enter checks it.
      button.onmousedown = (event) => event.preventDefault();
      button.onclick = () => {
        this.input.value = key === ERASE ? this.input.value.slice(0, -1) : this.input.value + key;
      };
    }
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.check();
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

  focus(): void {
    this.input.focus({ preventScroll: true });
  }

  private check(): void {
    const [typed, answer] = [this.input.value.trim(), this.asked?.card.answer ?? ""];
    if (!typed) this.say("Type an answer, or skip this one.", "");
    else if (isDigits(answer) && !isDigits(typed))
      this.say(`“${typed}” is not a whole number.`, "");
    else this.answer(isSame(typed, answer));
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
    this.say(
      [answer === true ? "Right!" : miss, ...remarks].join(" "),
      answer === true ? "good" : "bad",
    );
    this.input.value = "";
    this.ask();
    this.focus();
  }

  private say(text: string, tone: "good" | "bad" | ""): void {
    Object.assign(this.part(".verdict"), { textContent: text, className: `verdict ${tone}` });
  }

  private part(selector: string): HTMLElement {
    return find(selector, this.form);
  }
}
