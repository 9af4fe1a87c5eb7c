import type { Coach, Selector, Simulation } from "playfit/manual";

import { Chart, SVG } from "./chart";
import { add, find, percent } from "./dom";

const SELECTORS: [Selector, string][] = [
  ["default", "playfit"],
  ["bands", "Schadenberg's three bands"],
  ["glicko", "Glicko, aimed at the target"],
  ["staircase", "A staircase"],
];
const SITTINGS = [20, 20];
const ANSWERS = SITTINGS.reduce((sum, answers) => sum + answers);
const MILLISECONDS_AN_ANSWER = 60;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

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
    find("#offset-shown").textContent =
      `${Math.abs(offset)} points ${offset < 0 ? "weaker" : "stronger"}`;
    const rating = mean(coach.items().map((item) => item.rating));

    find("#classes").replaceChildren();
    const plots = SELECTORS.flatMap(([selector, name]) => {
      const panel = add(find("#classes"), "div", { className: selector });
      add(panel, "h3", { textContent: name });
      const note = add(panel, "p", {
        className: "hint",
        textContent: "This rule can aim only at 70%.",
      });
      if (selector === "bands" && target !== 0.7) return [];
      const run = coach.simulate({ selector, rating, offset, sittings: SITTINGS, seed: this.seed });
      note.textContent = `${percent(run.success)} right; ${percent(run.harsh)} of items over 30 points too hard`;
      const svg = panel.appendChild(document.createElementNS(SVG, "svg"));
      Object.assign(svg, { role: "img", ariaLabel: `${name}: the true chance at each try` });
      return [{ svg, run }];
    });

    const start = matchMedia("(prefers-reduced-motion)").matches ? -Infinity : performance.now();
    const draw = () => {
      const answers = Math.min(ANSWERS, 1 + (performance.now() - start) / MILLISECONDS_AN_ANSWER);
      for (const { svg, run } of plots) this.plot(svg, run, Math.floor(answers));
      if (answers < ANSWERS) this.frame = requestAnimationFrame(draw);
    };
    cancelAnimationFrame(this.frame);
    draw();
  }

  private plot(svg: SVGElement, { chances }: Simulation, answers: number): void {
    const chart = new Chart(svg, { first: 1, count: ANSWERS, ticks: [0, 0.5, 1], label: percent });
    for (const child of chances) chart.line(child.slice(0, answers), "thin");
    chart.level(this.target, "target");
    chart.line(
      Array.from({ length: answers }, (_, at) => mean(chances.map((child) => child[at] ?? 0))),
    );
  }
}
