import { Coach, type Feedback } from "playfit/manual";

import { messageOf } from "./dom";
import { hideNotice, notify, offerToDiscard } from "./notice";
import { type Change, type NewBank, parseChange, parseProgress } from "./saves";
import * as storage from "./storage";
import { apply, freeVisitor, loadVisitor, newVisitor, saveVisitor } from "./visitor";

/** The journal keeps so many changes, which is far more than any tab lags behind another. */
const JOURNAL_LENGTH = 500;
// Characters of storage that a new bank must leave free. The journal, the charts and the sums grow
// by about 300,000 with play, and a bank's item by about 200 once it has been answered.
const ROOM_FOR_PLAY = 350_000;
const ROOM_FOR_AN_ITEM = 300;

/** Keeps the visitor in the browser's storage, in step with the page's other tabs. */
export class Keeper {
  /** This is replaced when another tab saves, so hold on to no part of it. */
  visitor = newVisitor();
  /** Called when the visitor has changed in another tab. */
  onNews = (): void => {};
  /** The snapshot that was last read or written. */
  private snapshot: string | null = null;
  private isUnreadable = false;
  private hasFailed = false;
  /** The ids of the recent changes that `visitor` includes. */
  private applied = new Set<string>();
  /** This tab's changes that are not in the journal yet. */
  private readonly unsaved = new Map<string, Change>();

  constructor() {
    this.catchUp();
    storage.watch(() => this.catchUp());
  }

  /** Applies a change on top of every tab's progress, and saves it. */
  record(change: Change): Feedback | undefined {
    this.catchUp();
    const feedback = apply(this.visitor, change);
    const id = storage.idAfter(this.applied);
    this.applied.add(id);
    this.unsaved.set(id, change);
    // By then the caller has drawn its next question, which is saved too.
    queueMicrotask(() => this.save());
    return feedback;
  }

  /** Throws unless playfit takes the bank, and storage has room for it and for playing on. */
  checkBank(bank: NewBank): void {
    const coach = new Coach(bank.items);
    const inSnapshot = JSON.stringify([bank.cards, coach.save()]).length;
    coach.service.free();
    const { own } = this.visitor;
    const freed = own ? JSON.stringify([own.cards, own.player.save()]).length : 0;
    const growth = ROOM_FOR_PLAY + ROOM_FOR_AN_ITEM * bank.items.length;
    if (storage.lacksRoomFor(JSON.stringify(bank).length + inSnapshot + growth - freed)) {
      throw new Error("it is too large for this browser's storage; use fewer or shorter questions");
    }
  }

  /** Forgets everything, in every tab. */
  clear(): void {
    this.attempt(storage.clear);
  }

  private catchUp(): void {
    this.attempt(() => {
      const snapshot = storage.readSnapshot();
      const ids = storage.changeIds();
      const isNew = snapshot !== this.snapshot;
      if (!isNew && (this.isUnreadable || ids.every((id) => this.applied.has(id)))) return;
      this.snapshot = snapshot;
      try {
        if (isNew) this.open(snapshot);
        for (const id of ids) this.replay(id, () => parseChange(storage.readChange(id) ?? ""));
        for (const [id, change] of this.unsaved) this.replay(id, () => change);
        if (this.isUnreadable) hideNotice();
        this.isUnreadable = false;
      } catch (error) {
        this.isUnreadable = true;
        offerToDiscard(snapshot ?? "", messageOf(error), () => this.discard());
      }
      this.onNews();
    });
  }

  private open(snapshot: string | null): void {
    const progress = snapshot ? parseProgress(snapshot) : undefined;
    const visitor = progress ? loadVisitor(progress) : newVisitor();
    freeVisitor(this.visitor);
    this.visitor = visitor;
    this.applied = new Set(progress?.includes);
  }

  private replay(id: string, read: () => Change): void {
    if (this.applied.has(id)) return;
    apply(this.visitor, read());
    this.applied.add(id);
  }

  private discard(): void {
    this.clear();
    [this.snapshot, this.isUnreadable] = [null, false];
    hideNotice();
    this.save();
  }

  private save(): void {
    if (this.isUnreadable) return;
    this.attempt(() => {
      for (const [id, change] of this.unsaved) {
        if (change.kind === "bank") this.dropOldBanks();
        storage.writeChange(id, JSON.stringify(change));
        this.unsaved.delete(id);
      }
      const includes = [...this.applied].sort();
      const snapshot = JSON.stringify(saveVisitor(this.visitor, includes));
      storage.writeSnapshot(snapshot);
      this.snapshot = snapshot;
      for (const id of includes.slice(0, -JOURNAL_LENGTH)) {
        storage.removeChange(id);
        this.applied.delete(id);
      }
      if (this.hasFailed) hideNotice();
      this.hasFailed = false;
    });
  }

  /** Banks are large, and one that has been replaced need never be replayed. */
  private dropOldBanks(): void {
    for (const id of this.applied) {
      const text = storage.readChange(id);
      if (text && parseChange(text).kind === "bank") storage.removeChange(id);
    }
  }

  private attempt(use: () => void): void {
    try {
      use();
    } catch (error) {
      this.hasFailed = true;
      notify(
        storage.isFull(error)
          ? "This browser's storage is full. Make room and answer again before you close this tab, or its progress will be lost."
          : `This browser will not keep your progress (${messageOf(error)}).`,
      );
    }
  }
}
