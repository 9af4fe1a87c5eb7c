import { add, find, messageOf } from "./dom";
import { parseProgress, storage } from "./saves";
import { loadVisitor, newVisitor, saveVisitor, type Visitor } from "./visitor";

export function notify(text: string): void {
  find("#notice-text").textContent = text;
  find("#notice").hidden = false;
}

/** Keeps the visitor in the browser's storage, and never writes over what it has not read. */
export class Keeper {
  readonly visitor: Visitor;
  private mayWrite = true;

  constructor() {
    this.visitor = this.load() ?? newVisitor();
    storage.watch(() => {
      this.mayWrite = false;
      notify(
        "You have played in another tab. Reload to go on from there: this one is no longer saved.",
      );
    });
    find("#restart").onclick = () => {
      if (!confirm("Forget your ratings and your bank?")) return;
      this.mayWrite = false;
      this.attempt(storage.clear);
      location.reload();
    };
  }

  save(): void {
    if (this.mayWrite) this.attempt(() => storage.write(saveVisitor(this.visitor)));
  }

  private load(): Visitor | undefined {
    const text = this.attempt(storage.read);
    if (!text) return undefined;
    try {
      return loadVisitor(parseProgress(text));
    } catch (error) {
      this.offerToDiscard(text, messageOf(error));
      return undefined;
    }
  }

  private offerToDiscard(text: string, cause: string): void {
    this.mayWrite = false;
    notify(
      `Your saved progress cannot be read (${cause}). You can play, but nothing is saved until you discard it.`,
    );
    const [download, discard] = [find("#download"), find("#discard")];
    download.hidden = discard.hidden = false;
    download.onclick = () => {
      const href = URL.createObjectURL(new Blob([text]));
      add(document.createElement("div"), "a", { href, download: "playfit-save.json" }).click();
    };
    discard.onclick = () => {
      find("#notice").hidden = download.hidden = discard.hidden = this.mayWrite = true;
      this.save();
    };
  }

  private attempt<T>(use: () => T): T | undefined {
    try {
      return use();
    } catch (error) {
      notify(`This browser will not keep your progress (${messageOf(error)}).`);
      return undefined;
    }
  }
}
