// Visitors' text goes into the page only through `textContent`, so it stays text.

export function find<T extends Element = HTMLElement>(
  selector: string,
  root: ParentNode = document,
): T {
  const found = root.querySelector<T>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Adds a copy of a template's element to `parent`. */
export function stamp(template: string, parent: Element): HTMLElement {
  const original = find("*", find<HTMLTemplateElement>(template).content);
  return parent.appendChild(document.importNode(original, true));
}

export function add<Tag extends keyof HTMLElementTagNameMap>(
  parent: Element,
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Shows what a slider's value means, and gives a screen reader the same words in place of a number. */
export function describeSlider(slider: HTMLInputElement, words: string): void {
  slider.ariaValueText = words;
  find(`#${slider.id}-shown`).textContent = words;
}

export function percent(share: number): string {
  return `${Math.round(100 * share)}%`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
