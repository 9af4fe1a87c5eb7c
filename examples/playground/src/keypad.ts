import { add } from "./dom";

const ERASE = "⌫";

/** Adds keys that edit `input` as a keyboard would: at the caret, or in place of the selection. */
export function addKeypad(parent: Element, input: HTMLInputElement): void {
  for (const key of [..."1234567890", ERASE]) {
    const properties = { type: "button", value: key, textContent: key, tabIndex: -1 } as const;
    const button = add(parent, "button", properties);
    if (key === ERASE) button.ariaLabel = "Erase";
    // The answer keeps the focus, so that Enter checks it.
    button.onmousedown = (event) => event.preventDefault();
    button.onclick = () => {
      const [start, end] = [input.selectionStart ?? 0, input.selectionEnd ?? 0];
      if (key !== ERASE) input.setRangeText(key, start, end, "end");
      else input.setRangeText("", start < end ? start : Math.max(0, start - 1), end, "end");
      input.dispatchEvent(new Event("input"));
    };
  }
}
