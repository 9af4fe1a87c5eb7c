import { find, percent } from "../dom";
import type { Keeper } from "../keeper";
import type { Level } from "../saves";
import { Score } from "../score";
import { Board } from "./board";
import { Effects } from "./effects";
import { LEVELS_A_PLAYER } from "./simulated";

const SIMULATED_PLAYERS = 20;
/** The pause between simulated players, in which the bars can be seen to move. */
const PAUSE_MILLISECONDS = 120;

/** A memory game whose levels are generated, beside what the coach has learnt about them. */
export class LevelGame {
  private readonly score = new Score(find("#levels"));
  private readonly board = new Board(find("#board"));
  private readonly effects = new Effects();
  private readonly startButton = find<HTMLButtonElement>("#level-start");
  private readonly simulateButton = find<HTMLButtonElement>("#simulate");
  private simulation?: number;

  constructor(private readonly keeper: Keeper) {
    this.startButton.onclick = () => this.start();
    this.simulateButton.textContent = `Let simulated players play ${SIMULATED_PLAYERS * LEVELS_A_PLAYER} levels`;
    this.simulateButton.onclick = () => this.simulation ?? this.simulate(SIMULATED_PLAYERS);
    document.addEventListener("visibilitychange", () => this.dropLevel());
  }

  refresh(): void {
    const { levels, target } = this.keeper.visitor;
    this.score.show(levels, target);
    this.effects.show(levels);
  }

  focus(): void {
    this.startButton.focus({ preventScroll: true });
  }

  stop(): void {
    this.dropLevel();
    this.endSimulation();
  }

  private start(): void {
    const { level, turn } = this.keeper.visitor.levels.offer();
    const { tiles, seconds, lucky } = level;
    find("#level-facts").textContent = `${tiles} tiles · ${seconds} s · lucky number ${lucky}`;
    say(`playfit puts your chance at ${percent(turn.p)}.`, "hint");
    this.board.play(level, (won) => this.finish(level, won));
    this.startButton.disabled = true;
    this.score.reveal();
  }

  private finish(level: Level, won: boolean): void {
    this.keeper.record({ kind: "level", level, won, at: Date.now() });
    say(won ? "All found!" : "Not that one.", won ? "good" : "bad");
    Object.assign(this.startButton, { disabled: false, textContent: "Next level" });
    this.refresh();
    this.focus();
  }

  /** A level that the visitor was called away from is neither won nor lost. */
  private dropLevel(): void {
    if (!this.startButton.disabled) return;
    this.board.reset();
    this.startButton.disabled = false;
    say("That level was stopped, and does not count.", "hint");
  }

  private simulate(players: number): void {
    this.keeper.record({ kind: "simulated", at: Date.now() });
    this.refresh();
    if (players === 1) return this.endSimulation();
    // A button that was truly disabled would lose the focus.
    this.simulateButton.ariaDisabled = "true";
    this.simulation = window.setTimeout(() => this.simulate(players - 1), PAUSE_MILLISECONDS);
  }

  private endSimulation(): void {
    clearTimeout(this.simulation);
    this.simulation = undefined;
    this.simulateButton.ariaDisabled = null;
  }
}

function say(text: string, tone: "good" | "bad" | "hint"): void {
  Object.assign(find("#level-status"), { textContent: text, className: tone });
}
