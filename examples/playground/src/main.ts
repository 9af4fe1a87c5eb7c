import { init } from "playfit/manual";
import wasm from "playfit/playfit.wasm";

import { BugSmasher } from "./bugs";
import { Classroom } from "./classroom";
import { describeSlider, find, percent } from "./dom";
import { Keeper } from "./keeper";
import { LevelGame } from "./levels/game";
import { notify } from "./notice";
import { OwnBank } from "./own";
import { Quiz } from "./quiz";
import { sums } from "./sums";
import { Tabs } from "./tabs";

addEventListener("error", ({ message }) => notify(`Something went wrong: ${message}`));
await init(wasm);

const keeper = new Keeper();
const quiz = new Quiz(find("#quiz"), keeper, "sums", sums().cards);
const bugs = new BugSmasher(keeper);
const levels = new LevelGame(keeper);
const own = new OwnBank(keeper);
const classroom = new Classroom(
  (bank) => ((bank === "own" && keeper.visitor.own?.player) || keeper.visitor.sums).coach,
);
const tabs = new Tabs(["quiz", "bugs", "levels", "class", "bank"] as const, show);
const slider = find<HTMLInputElement>("#target");

/** Shows the visitor's progress, and leaves alone any question or round that is under way. */
function refresh(): void {
  const { target } = keeper.visitor;
  slider.valueAsNumber = Math.round(100 * target);
  describeSlider(slider, `${percent(target)} success`);
  for (const game of [quiz, bugs, levels, own]) game.refresh();
}

function show(takesFocus: boolean): void {
  bugs.stop();
  levels.stop();
  refresh();
  if (tabs.current === "quiz") quiz.ask();
  if (tabs.current === "class") classroom.show(keeper.visitor.target);
  if (tabs.current === "bank") own.quiz?.ask();
  if (takesFocus) ({ quiz, bugs, levels, bank: own.quiz, class: undefined })[tabs.current]?.focus();
}

keeper.onNews = refresh;
slider.oninput = () => {
  keeper.record({ kind: "target", target: slider.valueAsNumber / 100 });
  show(false);
};
find("#restart").onclick = () => {
  if (!confirm("Forget your ratings and your bank?")) return;
  bugs.stop();
  levels.stop();
  // Stopping a round saves it in a microtask, which must come first.
  queueMicrotask(() => {
    keeper.clear();
    location.reload();
  });
};

show(true);
