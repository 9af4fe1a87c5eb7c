import type { Coach, Selector, Simulation } from "playfit/manual";

import { Chart, SVG } from "./chart";
import { add, describeSlider, find, percent } from "./dom";
import { classLine, describeSuccess, mean, nearest, OURS, resultOf, verdictOn } from "./verdict";

interface Rival {
  selector: Selector;
  /** What a sentence calls it. */
  name: string;
  title: string;
  explanation: string;
}

const RIVALS: Rival[] = [
  {
    selector: "default",
    name: OURS,
    title: OURS,
    explanation:
      "It learns about the class as well as each child and item, and corrects its aim when a child's success drifts.",
  },
  {
    selector: "bands",
    name: "the band rule",
    title: "Schadenberg's band rule",
    explanation:
      "It serves an item with a chance of 70%, 50% or 30%: the better a child has done so far, the harder.",
  },
  {
    selector: "glicko",
    name: "Glicko",
    title: "Glicko, aimed at the target",
    explanation:
      "It rates each child and item like a chess player, and serves the item whose chance seems nearest the target.",
  },
  {
    selector: "staircase",
    name: "the staircase",
    title: "A staircase",
    explanation:
      "It steps up after a right answer and down after a wrong one, and learns nothing about the items.",
  },
];
const BANDS_TARGET = 0.7;
const SITTINGS = [20, 20];
const ANSWERS = SITTINGS.reduce((sum, answers) => sum + answers);
const MILLISECONDS_AN_ANSWER = 60;

/** A simulated class under each selector, played out answer by answer. */
export class Classroom {
  private readonly offset = find<HTMLInputElement>("#offset");
  private readonly bank = find<HTMLSelectElement>("#class-bank");
  private target = 0.7;
  private seed = 1;
  private frame = 0;

  constructor(private readonly coachOf: (bank: string) => Coach) {
    this.offset.oninput = this.bank.onchange = () => this.show(this.target);
    find("#class-again").onclick = () => {
      this.seed += 1;
      this.show(this.target);
    };
  }

  show(target: number): void {
    this.target = target;
    const [coach, offset] = [this.coachOf(this.bank.value), this.offset.valueAsNumber];
    describeSlider(
      this.offset,
      `${Math.abs(offset)} rating points ${offset < 0 ? "weaker" : "stronger"}`,
    );
    const rating = mean(coach.items().map((item) => item.rating));

    find("#classes").replaceChildren();
    const plots = RIVALS.flatMap(({ selector, name, title, explanation }) => {
      const panel = add(find("#classes"), "div", { className: selector });
      const heading = add(panel, "h3", { textContent: title });
      add(panel, "p", { className: "hint explanation", textContent: explanation });
      if (selector === "bands" && target !== BANDS_TARGET) {
        add(panel, "p", { textContent: `This rule can aim only at ${percent(BANDS_TARGET)}.` });
        return [];
      }
      const run = coach.simulate({ selector, rating, offset, sittings: SITTINGS, seed: this.seed });
      const result = resultOf(name, run, target);
      const miss = `${result.distance.toFixed(1)} points from the target, on average`;
      add(panel, "p", { className: "miss", textContent: miss });
      add(panel, "p", { className: "hint figures", textContent: describeSuccess(run, target) });
      const svg = panel.appendChild(document.createElementNS(SVG, "svg"));
      Object.assign(svg, { role: "img", ariaLabel: `${title}: the true chance at each try` });
      return [{ ...result, heading, svg, run }];
    });
    find("#class-verdict").textContent = verdictOn(plots, target);
    for (const { heading } of nearest(plots)) {
      add(heading, "span", { className: "badge", textContent: "nearest" });
    }

    const start = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();
    const draw = () => {
      const answers = Math.min(ANSWERS, 1 + (performance.now() - start) / MILLISECONDS_AN_ANSWER);
      for (const { svg, run } of plots) this.plot(svg, run, Math.floor(answers));
      if (answers < ANSWERS) this.frame = requestAnimationFrame(draw);
    };
    cancelAnimationFrame(this.frame);
    draw();
  }

  private plot(svg: SVGElement, run: Simulation, answers: number): void {
    const chart = new Chart(svg, { first: 1, count: ANSWERS, ticks: [0, 0.5, 1], label: percent });
    for (const child of run.chances) chart.line(child.slice(0, answers), "thin");
    chart.level(this.target, "target");
    chart.line(classLine(run).slice(0, answers));
  }
}
