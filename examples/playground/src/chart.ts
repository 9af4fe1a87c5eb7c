export const SVG = "http://www.w3.org/2000/svg";

const [WIDTH, HEIGHT] = [400, 130];
const [LEFT, RIGHT, TOP, BOTTOM] = [44, WIDTH - 6, 8, HEIGHT - 22];

export interface Axes {
  /** The number of the first try, and how many the chart has room for. */
  first: number;
  count: number;
  /** From lowest to highest. The first and the last are the chart's ends. */
  ticks: number[];
  label: (tick: number) => string;
}

/** Values by try, drawn afresh into an `svg` element. Its styles give the colours. */
export class Chart {
  constructor(
    private readonly svg: SVGElement,
    private readonly axes: Axes,
  ) {
    svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    svg.replaceChildren();
    for (const tick of axes.ticks) {
      this.level(tick, "grid");
      this.text(axes.label(tick), LEFT - 6, this.y(tick) + 4, "end");
    }
    this.text(`try ${axes.first}`, LEFT, HEIGHT - 4, "start");
    this.text(`${axes.first + axes.count - 1}`, RIGHT, HEIGHT - 4, "end");
  }

  level(value: number, style: "grid" | "target"): void {
    this.shape("path", { class: style, d: `M${LEFT} ${this.y(value)}H${RIGHT}` });
  }

  line(values: number[], style: "line" | "thin" | "target" = "line"): void {
    const points = this.points(values);
    // The repeated point makes a line of one value show as a dot.
    this.shape("polyline", { class: style, points: [...points, ...points.slice(-1)].join(" ") });
  }

  band(lows: number[], highs: number[]): void {
    const points = [...this.points(lows), ...this.points(highs).reverse()];
    this.shape("polygon", { class: "band", points: points.join(" ") });
  }

  private points(values: number[]): string[] {
    const step = (RIGHT - LEFT) / (this.axes.count - 1);
    return values.map(
      (value, at) => `${(LEFT + step * at).toFixed(1)},${this.y(value).toFixed(1)}`,
    );
  }

  private y(value: number): number {
    const [low, high] = [Math.min(...this.axes.ticks), Math.max(...this.axes.ticks)];
    return BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  }

  private text(content: string, x: number, y: number, anchor: string): void {
    this.shape("text", { x, y, "text-anchor": anchor }).textContent = content;
  }

  private shape(tag: string, attributes: Record<string, string | number>): Element {
    const shape = this.svg.appendChild(document.createElementNS(SVG, tag));
    for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, `${value}`);
    return shape;
  }
}
