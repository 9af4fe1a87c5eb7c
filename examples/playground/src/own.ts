import { decode, readBank } from "./bank";
import { find, messageOf } from "./dom";
import type { Keeper } from "./keeper";
import { Quiz } from "./quiz";
import type { NewBank } from "./saves";

/** Loads the visitor's own bank from a file, and plays it. */
export class OwnBank {
  quiz?: Quiz;
  /** The id of the bank that this tab loaded, or found when it was opened. */
  private familiar?: string;

  constructor(private readonly keeper: Keeper) {
    this.familiar = keeper.visitor.own?.id;
    const chooser = find<HTMLInputElement>("#csv");
    chooser.onchange = async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      try {
        await this.load(file);
      } catch (error) {
        // playfit's own cure for this is written for programmers.
        const cause = messageOf(error).includes("look like ratings")
          ? "its levels look like ratings; call the column `rating`"
          : messageOf(error);
        report(`${file.name} was not loaded: ${cause}.`, "bad");
      }
      // The same file may be chosen again once it is mended.
      chooser.value = "";
    };
  }

  refresh(): void {
    const { own } = this.keeper.visitor;
    if (own?.id === this.quiz?.game) return this.quiz?.refresh();
    const [root, count] = [find("#own-quiz"), own?.cards.length];
    root.replaceChildren();
    find<HTMLOptionElement>("#class-own").disabled = !own;
    report(own ? `Playing ${own.name}: ${count} ${count === 1 ? "item" : "items"}.` : "", "good");
    this.quiz = own && new Quiz(root, this.keeper, own.id, own.cards);
    this.quiz?.ask();
  }

  private async load(file: File): Promise<void> {
    const { items, cards, notes } = readBank(decode(await file.arrayBuffer()));
    const bank: NewBank = { kind: "bank", id: `${Math.random()}`, name: file.name, items, cards };
    this.keeper.checkBank(bank);
    const old = this.keeper.visitor.own;
    if (old && (old.player.tries.length || old.id !== this.familiar)) {
      if (!confirm(`Replace ${old.name}, and your progress on it?`))
        throw new Error("you kept the old bank");
      // The dialog has held up news from other tabs, which must come in before this one saves.
      await file.slice(0, 1).arrayBuffer();
    }
    this.keeper.record(bank);
    this.familiar = bank.id;
    this.refresh();
    find("#csv-status").append(` ${notes.join(" ")}`);
    this.quiz?.focus();
  }
}

function report(text: string, tone: "good" | "bad"): void {
  Object.assign(find("#csv-status"), { textContent: text, className: tone });
}
