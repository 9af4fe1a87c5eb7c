// The browser's storage holds a snapshot, and a journal with one key for each recent change.
//
// Tabs see each other's writes a little late, even under a Web Lock, so one may overwrite a snapshot
// that it has not read. No two tabs write the same journal key, and a snapshot lists the keys that
// it includes, so any change that it missed is replayed from the journal.
//
// Every function throws if the browser forbids storage.

const SNAPSHOT = "playfit-playground";
const JOURNAL = `${SNAPSHOT}/`;
const PROBE = `${SNAPSHOT}-probe`;
const COUNTER_DIGITS = 9;

export const readSnapshot = (): string | null => localStorage.getItem(SNAPSHOT);
export const writeSnapshot = (text: string): void => localStorage.setItem(SNAPSHOT, text);
export const readChange = (id: string): string | null => localStorage.getItem(JOURNAL + id);
export const removeChange = (id: string): void => localStorage.removeItem(JOURNAL + id);
export const writeChange = (id: string, text: string): void =>
  localStorage.setItem(JOURNAL + id, text);

/** The journal's ids, oldest first. */
export function changeIds(): string[] {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(JOURNAL));
  return keys.map((key) => key.slice(JOURNAL.length)).sort();
}

/** An id that sorts after all of these, and that no other tab will choose. */
export function idAfter(ids: Iterable<string>): string {
  const counter = 1 + Math.max(0, ...[...ids].map((id) => parseInt(id) || 0));
  return `${`${counter}`.padStart(COUNTER_DIGITS, "0")}-${Math.random().toString(36).slice(2, 10)}`;
}

export function clear(): void {
  changeIds().forEach(removeChange);
  localStorage.removeItem(SNAPSHOT);
}

export function isFull(error: unknown): boolean {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/** Browsers do not say how much room is left, so this tries. Unlike the others, it never throws. */
export function lacksRoomFor(characters: number): boolean {
  try {
    localStorage.setItem(PROBE, " ".repeat(Math.max(0, characters)));
    localStorage.removeItem(PROBE);
    return false;
  } catch (error) {
    return isFull(error);
  }
}

/** Calls back when another tab may have written. A page in the back-forward cache gets no events. */
export function watch(changed: () => void): void {
  addEventListener("storage", changed);
  addEventListener("pageshow", changed);
}
