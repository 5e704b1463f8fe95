// The tank, move by move, with each mistake marked.
import { fill, h } from "./dom.js";
import { tr } from "./translation.js";

const TOP = 26, BOTTOM = 150;

export class Chart {
  // `onStep` is given the step that was clicked, and `onMistake` the index of a mistake.
  constructor(steps, mistakes, onStep, onMistake) {
    // One point before each move, and one more for the tank that a run ended with.
    this.points = steps.flatMap((step, index) => {
      const point = { index, series: String(step.series), tank: step.tank, isRead: step.isRead, step };
      const [tank, source] = step.finalTank ?? [null];
      return tank === null ? [point] : [point, { ...point, tank, isRead: source === "read", step: null }];
    });
    Object.assign(this, { mistakes, onMistake, current: 0, isEmpty: this.points.every(point => point.tank === null) });
    const onclick = event => {
      const at = (event.clientX - this.element.getBoundingClientRect().left - this.#x(0)) / (this.#x(1) - this.#x(0));
      onStep(this.points[Math.max(0, Math.min(this.points.length - 1, Math.round(at)))].index);
    };
    this.element = h("svg#chart", { height: 160, role: "group", "aria-label": tr("The tank, move by move"), onclick });
    this.cursor = h("svg:line#cursor", { y1: TOP - 8, y2: BOTTOM + 5 });
    new ResizeObserver(() => this.#draw()).observe(this.element);
  }

  moveTo(step) {
    this.current = step;
    for (const end of ["x1", "x2"]) this.cursor.setAttribute(end, this.#x(this.#pointOf(step)));
  }

  #pointOf(step) {
    return this.points.findIndex(point => point.index === step);
  }

  #x(at) {
    return 44 + (this.element.clientWidth - 60) * at / Math.max(1, this.points.length - 1);
  }

  #draw() {
    const { points } = this, most = points.reduce((top, point) => Math.max(top, point.tank), 10);
    const x = at => this.#x(at), y = tank => BOTTOM - (BOTTOM - TOP) * tank / most, paths = { read: "", estimated: "" };
    const scale = [0, Math.round(most / 2), most].map(tank => [
      h("svg:line.rule", { x1: 34, x2: "100%", y1: y(tank), y2: y(tank) }),
      h("svg:text", { x: 28, y: y(tank) + 4, "text-anchor": "end" }, tank),
    ]);
    const dots = points.map(({ tank, series, isRead, step }, at) => {
      const gap = step && !step.board && h("svg:rect", { x: x(at) - 3, y: TOP, width: 6, height: BOTTOM - TOP });
      if (tank === null) return gap;
      const before = points[at - 1], from = before?.series === series && before.tank !== null ? at - 1 : at;
      paths[isRead ? "read" : "estimated"] += `M${x(from)},${y(points[from].tank)}L${x(at)},${y(tank)}`;
      const r = step?.isSurprise ? 5 : points.length > 100 ? 0 : 2.5;
      return [gap, h(`svg:circle.${step?.isSurprise ? "odd" : "point"}`, { cx: x(at), cy: y(tank), r }, h("svg:title", tank))];
    });
    const marks = this.mistakes.map(({ step, cost, verdict }, index) => {
      const at = this.#pointOf(step), onclick = event => { event.stopPropagation(); this.onMistake(index); };
      const place = { transform: `translate(${x(at)},${y(points[at].tank)})`, onclick };
      return h("svg:g.mistake", place, h("svg:title", verdict), h("svg:circle", { r: 12 }), h("svg:text", { y: 4 }, `−${cost}`));
    });
    fill(this.element, scale, this.cursor, Object.entries(paths).map(([name, d]) => h(`svg:path.${name}`, { d })), dots, marks);
    this.moveTo(this.current);
  }
}
