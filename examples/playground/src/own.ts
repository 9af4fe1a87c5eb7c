import { readBank } from "./bank";
import { add, find, messageOf } from "./dom";
import { decode, ENCODINGS, WrongEncoding } from "./encoding";
import type { Keeper } from "./keeper";
import { Quiz } from "./quiz";
import type { NewBank } from "./saves";

/** Loads the visitor's own bank from a file, and plays it. */
export class OwnBank {
  quiz?: Quiz;
  /** The id of the bank that this tab loaded, or found when it was opened. */
  private familiar?: string;
  private readonly encoding = find<HTMLSelectElement>("#encoding");

  constructor(private readonly keeper: Keeper) {
    this.familiar = keeper.visitor.own?.id;
    for (const [value, textContent] of Object.entries(ENCODINGS)) {
      add(this.encoding, "option", { value, textContent });
    }
    const chooser = find<HTMLInputElement>("#csv");
    chooser.onchange = async () => {
      const file = chooser.files?.[0];
      if (!file) return;
      find("#encodings").hidden = true;
      await this.open(file, "utf-8");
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
    this.quiz = own && new Quiz(root, this.keeper, own.id, own.cards, own.decimalMark);
    this.quiz?.ask();
  }

  /** Loads the file, or says why it cannot. */
  private async open(file: File, encoding: string): Promise<void> {
    try {
      await this.load(file, encoding);
    } catch (error) {
      // playfit's own cure for this is written for programmers.
      const cause = messageOf(error).includes("look like ratings")
        ? "its levels look like ratings; call the column `rating`"
        : messageOf(error);
      if (error instanceof WrongEncoding) this.offerEncodings(file);
      const cure = find("#encodings").hidden ? "" : " You can choose another encoding below.";
      report(`${file.name} was not loaded: ${cause}.${cure}`, "bad");
      find(cure ? "#encodings" : "#csv-status").scrollIntoView({ block: "nearest" });
    }
  }

  /** The offer outlasts a load, since only the visitor can see that the letters came out wrong. */
  private offerEncodings(file: File): void {
    find("#encodings").hidden = false;
    find("#encoded-file").textContent = file.name;
    find("#decode").onclick = () => this.open(file, this.encoding.value);
  }

  private async load(file: File, encoding: string): Promise<void> {
    const { notes, ...table } = readBank(decode(await file.arrayBuffer(), encoding));
    const bank: NewBank = { kind: "bank", id: `${Math.random()}`, name: file.name, ...table };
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
    this.quiz?.reveal();
    this.quiz?.focus();
  }
}

function report(text: string, tone: "good" | "bad"): void {
  Object.assign(find("#csv-status"), { textContent: text, className: tone });
}
