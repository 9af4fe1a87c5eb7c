// The notice at the top of the page.

import { add, find } from "./dom";

export function notify(text: string): void {
  find("#notice-text").textContent = text;
  find("#notice").hidden = false;
}

export function hideNotice(): void {
  find("#notice").hidden = find("#download").hidden = find("#discard").hidden = true;
}

export function offerToDiscard(save: string, cause: string, discard: () => void): void {
  notify(
    `Your saved progress cannot be read (${cause}). You can play, but nothing is saved until you discard it.`,
  );
  find("#download").hidden = find("#discard").hidden = false;
  find("#discard").onclick = discard;
  find("#download").onclick = () => {
    const href = URL.createObjectURL(new Blob([save]));
    add(document.createElement("div"), "a", { href, download: "playfit-save.json" }).click();
  };
}
