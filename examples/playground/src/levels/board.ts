import { add } from "../dom";
import type { Level } from "../saves";
import { drawPattern } from "./generator";

/** The empty grid shows for so long first, so that the eye can settle on it. */
const READY_MILLISECONDS = 600;
const RESTING_SIDE = 5;

type Phase = "idle" | "ready" | "showing" | "recalling";

/** Lights a pattern, hides it, and takes the visitor's presses until one is wrong or all are found. */
export class Board {
  private tiles: HTMLButtonElement[] = [];
  private timer?: number;

  constructor(private readonly root: HTMLElement) {
    this.reset();
  }

  play(level: Level, finished: (won: boolean) => void): void {
    const missing = drawPattern(level);
    const markMissing = (className: string): void =>
      this.tiles.forEach((tile, at) => missing.has(at) && (tile.className = className));
    this.lay(level.side, (tile, at) => {
      if (this.root.dataset.phase !== "recalling" || tile.className === "found") return;
      const isRight = missing.delete(at);
      tile.className = isRight ? "found" : "wrong";
      if (isRight && missing.size) return;
      markMissing("missed");
      this.enter("idle");
      finished(isRight);
    });
    this.enter("ready");
    this.tiles[0]?.focus({ preventScroll: true });
    this.timer = window.setTimeout(() => {
      this.enter("showing");
      markMissing("lit");
      this.timer = window.setTimeout(() => {
        this.enter("recalling");
        markMissing("");
      }, 1000 * level.seconds);
    }, READY_MILLISECONDS);
  }

  /** Drops any level that is under way. */
  reset(): void {
    clearTimeout(this.timer);
    this.lay(RESTING_SIDE, () => {});
    this.enter("idle");
  }

  private enter(phase: Phase): void {
    this.root.dataset.phase = phase;
    this.root.inert = phase === "idle";
  }

  private lay(side: number, press: (tile: HTMLButtonElement, at: number) => void): void {
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -side,
      ArrowDown: side,
    };
    this.root.replaceChildren();
    this.root.style.setProperty("--side", `${side}`);
    this.tiles = Array.from({ length: side * side }, (_, at) => {
      const ariaLabel = `Row ${Math.floor(at / side) + 1}, column ${(at % side) + 1}`;
      const tile = add(this.root, "button", { type: "button", ariaLabel, tabIndex: at ? -1 : 0 });
      tile.onclick = () => press(tile, at);
      tile.onkeydown = (event) => {
        const step = steps[event.key];
        if (!step) return;
        event.preventDefault();
        this.tiles[at + step]?.focus();
      };
      return tile;
    });
  }
}
