import { Coach, init } from "playfit/manual";
import wasm from "playfit/playfit.wasm";

import { decode, readBank } from "./bank";
import { BugSmasher } from "./bugs";
import { Classroom } from "./classroom";
import { find, messageOf, percent } from "./dom";
import { Keeper, notify } from "./keeper";
import { Player } from "./player";
import { Quiz } from "./quiz";
import { sums } from "./sums";
import { Tabs } from "./tabs";
import { setTarget } from "./visitor";

addEventListener("error", ({ message }) => notify(`Something went wrong: ${message}`));
await init(wasm);

const keeper = new Keeper();
const { visitor } = keeper;
const save = () => keeper.save();

const quiz = new Quiz(find("#quiz"), visitor.sums, sums().cards, save);
const bugs: BugSmasher = new BugSmasher(visitor.bugs, visitor.response, () => {
  visitor.response = bugs.response;
  save();
});
const classroom = new Classroom(
  (bank) => ((bank === "own" && visitor.own?.player) || visitor.sums).coach,
);
let ownQuiz = openOwnBank();

function openOwnBank(): Quiz | undefined {
  if (!visitor.own) return undefined;
  const { name, cards, player } = visitor.own;
  report(`Playing ${name}: ${cards.length} ${cards.length === 1 ? "item" : "items"}.`, "good");
  find<HTMLOptionElement>("#class-own").disabled = false;
  return new Quiz(find("#own-quiz"), player, cards, save);
}

function report(text: string, tone: "good" | "bad"): void {
  Object.assign(find("#csv-status"), { textContent: text, className: tone });
}

const tabs = new Tabs(["quiz", "bugs", "class", "bank"] as const, show);

function show(takesFocus: boolean): void {
  const { target } = visitor;
  find("#target-shown").textContent = percent(target);
  bugs.show(target);
  if (tabs.current === "quiz") quiz.ask(target);
  if (tabs.current === "class") classroom.show(target);
  if (tabs.current === "bank") ownQuiz?.ask(target);
  if (takesFocus) ({ quiz, bugs, bank: ownQuiz, class: undefined })[tabs.current]?.focus();
}

const slider = find<HTMLInputElement>("#target");
slider.valueAsNumber = Math.round(100 * visitor.target);
slider.oninput = () => {
  setTarget(visitor, slider.valueAsNumber / 100);
  // This drops the open questions, which were chosen for the old target.
  for (const player of [visitor.sums, visitor.own?.player]) player?.learner.beginSitting();
  show(false);
  save();
};

const chooser = find<HTMLInputElement>("#csv");
chooser.onchange = async () => {
  const file = chooser.files?.[0];
  if (!file) return;
  try {
    const { items, cards, used, unused } = readBank(decode(await file.arrayBuffer()));
    const replaced = visitor.own?.player.tries.length ? visitor.own.name : undefined;
    const player = new Player(new Coach(items));
    if (replaced && !confirm(`Replace ${replaced}, and your progress on it?`))
      throw new Error("you kept the old bank");
    visitor.own = { name: file.name, cards, player };
    setTarget(visitor, visitor.target);
    ownQuiz = openOwnBank();
    find("#csv-status").append(` Columns used: ${used.join(", ")}.`);
    if (unused.length) find("#csv-status").append(` Not used: ${unused.join(", ")}.`);
    show(true);
    save();
  } catch (error) {
    report(`${file.name} was not loaded: ${messageOf(error)}.`, "bad");
  }
  // The same file may be chosen again once it is mended.
  chooser.value = "";
};

show(true);
