import { TileGame, type TileStatus } from "playfit/manual";

import { add, find } from "./dom";
import type { Keeper } from "./keeper";
import { Meter } from "./meter";
import { speedItem } from "./speeds";

/** Three rows of four keys, by their place on the keyboard. */
const KEYS = [..."QWERASDFZXCV"];
const COLUMNS = 4;
const SECONDS = 60;
/** The floor is deaf for so long after a wrong press, or mashing every key would always win. */
const PENALTY_MILLISECONDS = 300;

export class BugSmasher {
  private readonly meter = new Meter(find("#bugs"));
  private readonly button = find("#bug-start");
  private readonly tiles: HTMLElement[];
  private round?: { game: TileGame; last: TileStatus; frame: number };
  private deafUntil = 0;

  constructor(private readonly keeper: Keeper) {
    this.tiles = KEYS.map((key, tile) =>
      add(find("#floor"), "button", {
        textContent: key,
        tabIndex: -1,
        onpointerdown: () => this.press(tile),
      }),
    );
    this.button.onclick = () => (this.round ? this.stop() : this.start());
    addEventListener("keydown", (event) => {
      const tile = KEYS.indexOf(event.key.toUpperCase());
      if (tile >= 0 && !event.repeat && !event.ctrlKey && !event.metaKey) this.press(tile);
    });
    document.addEventListener("visibilitychange", () => this.stop());
  }

  refresh(): void {
    this.meter.show(this.keeper.visitor.bugs, this.keeper.visitor.target);
  }

  focus(): void {
    this.button.focus({ preventScroll: true });
  }

  stop(): void {
    if (!this.round) return;
    const { last, frame } = this.round;
    cancelAnimationFrame(frame);
    this.round = undefined;
    this.light(null);
    find("#bug-status").textContent =
      `${last.over ? "Time is up" : "Stopped"}. You smashed ${last.hits} of ${last.bugs}.`;
    this.button.textContent = "Play again";
    if (last.response !== null) this.keeper.record({ kind: "response", response: last.response });
  }

  private start(): void {
    const { target, response } = this.keeper.visitor;
    const game = new TileGame({
      columns: COLUMNS,
      rows: KEYS.length / COLUMNS,
      seconds: SECONDS,
      target,
      response,
    });
    this.round = { game, last: game.tick(), frame: 0 };
    this.button.textContent = "Stop";
    this.meter.score.reveal();
    this.tick();
  }

  private press(tile: number): void {
    const now = performance.now();
    if (now < this.deafUntil) return;
    if (this.round?.game.press(tile, now) === "miss") this.deafUntil = now + PENALTY_MILLISECONDS;
  }

  private tick(): void {
    if (!this.round) return;
    const [last, status] = [this.round.last, this.round.game.tick()];
    // One frame may see a hit and the next bug, but never two results.
    if (status.bugs > last.bugs) {
      const [item, answer] = [speedItem(last.speed), status.hits > last.hits];
      this.keeper.record({ kind: "answer", game: "bugs", item, answer, at: Date.now() });
      this.refresh();
    }
    this.light(status.lit);
    const [speed, left] = [status.speed.toFixed(1), Math.ceil(status.left)];
    find("#bug-status").textContent =
      `${status.hits} of ${status.bugs} · ${speed} bugs a second · ${left} s left`;
    this.round.last = status;
    if (status.over) this.stop();
    else this.round.frame = requestAnimationFrame(() => this.tick());
  }

  private light(lit: number | null): void {
    this.tiles.forEach((tile, at) => tile.classList.toggle("lit", at === lit));
  }
}
