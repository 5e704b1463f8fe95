// A board on the page, and its chains in flight. A cell is [row, column] from 1, and a position counts cells from 0.
import { fill, h } from "./dom.js";
import { tr } from "./translation.js";

const FRAME_MS = 32, PAUSE_MS = 450;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const wait = ms => new Promise(resolve => setTimeout(resolve, ms));

export const sizesOf = notation => [...notation.replaceAll("/", "")].map(Number);
export const shapeOf = notation => ({ rows: notation.split("/").length, columns: notation.indexOf("/") });
export const cellAt = (at, { columns }) => [Math.floor(at / columns) + 1, at % columns + 1];
export const isCell = (a, b) => Boolean(a && b) && a[0] === b[0] && a[1] === b[1];

export class Board {
  // With `onPick`, the cells are buttons. It is given a cell, its position, and any digit that was typed on it.
  constructor(onPick) {
    Object.assign(this, { onPick, cells: [], turn: 0 });
    this.droplets = h("div.droplets");
    this.element = h("div.board", { role: "group", "aria-label": tr("The board"), onkeydown: event => this.#key(event) });
  }

  // `decorate` gives a cell its { marks, order, badge, says }. It ends any animation.
  show(notation, maxSize, decorate = () => ({})) {
    this.turn++;
    this.#draw(notation, maxSize, decorate);
  }

  // Plays one chain, and returns whether it was left to finish.
  async fly(frames, maxSize) {
    const turn = ++this.turn;
    for (const { board, droplets } of matchMedia("(prefers-reduced-motion: reduce)").matches ? [] : frames) {
      this.#draw(board, maxSize, () => ({}), droplets);
      await wait(FRAME_MS);
      if (turn !== this.turn) return false;
    }
    return true;
  }

  // Plays a line of clicks from a board. `onStep` is given the number of clicks that have been made.
  async playLine(notation, maxSize, line, onStep) {
    for (const [index, { click, frames, board }] of line.entries()) {
      this.show(notation, maxSize, cell => ({ marks: [isCell(cell, click) && "next"] }));
      onStep(index);
      const turn = this.turn;
      await wait(PAUSE_MS);
      if (turn !== this.turn || !await this.fly(frames, maxSize)) return;
      notation = board;
    }
    this.show(notation, maxSize);
    onStep(line.length);
  }

  #draw(notation, maxSize, decorate, droplets = []) {
    const { rows, columns } = shapeOf(notation);
    if (rows !== this.rows || columns !== this.columns) this.#lay(rows, columns);
    sizesOf(notation).forEach((size, at) => {
      const element = this.cells[at], cell = cellAt(at, this), { marks = [], order, badge, says } = decorate(cell, at, size);
      element.className = ["cell", size === maxSize && "full", ...marks].filter(Boolean).join(" ");
      element.dataset.size = size;
      element.style.setProperty("--share", Math.max(0, size - 1) / (maxSize - 1));
      const place = { row: cell[0], column: cell[1], size };
      const name = size ? tr("Row {row}, column {column}: size {size}", place) : tr("Row {row}, column {column}: empty", place);
      element.setAttribute("aria-label", says ? tr("{first}. {second}", { first: name, second: says }) : name);
      element.title = says ?? "";
      [size || "", order ?? "", badge ?? ""].forEach((text, part) => { element.children[part].textContent = text; });
    });
    fill(this.droplets, droplets.map(([row, column]) => {
      const droplet = h("i");
      Object.assign(droplet.style, { top: `${100 * (row + 0.5) / rows}%`, left: `${100 * (column + 0.5) / columns}%` });
      return droplet;
    }));
  }

  #lay(rows, columns) {
    Object.assign(this, { rows, columns });
    for (const name of ["rows", "columns"]) this.element.style.setProperty(`--${name}`, this[name]);
    this.cells = Array.from({ length: rows * columns }, (_, at) => {
      const parts = [h("span.drop"), h("span.order"), h("span.badge")];
      if (!this.onPick) return h("div", { role: "img" }, parts);
      const onfocus = () => this.cells.forEach((other, index) => { other.tabIndex = index === at ? 0 : -1; });
      return h("button", { type: "button", tabindex: at ? -1 : 0, onfocus, onclick: () => this.onPick(cellAt(at, this), at) }, parts);
    });
    fill(this.element, h("div.cells", this.cells, this.droplets));
  }

  #key(event) {
    const at = this.cells.indexOf(event.target), arrow = ARROWS[event.key];
    if (at < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    if (/^\d$/.test(event.key)) this.onPick(cellAt(at, this), at, Number(event.key));
    if (!arrow) return;
    event.preventDefault();
    const [row, column] = cellAt(at, this).map((it, axis) => Math.max(1, Math.min(axis ? this.columns : this.rows, it + arrow[axis])));
    this.cells[(row - 1) * this.columns + column - 1].focus();
  }
}

// Returns the numbers, from 1, of the clicks on a cell, such as "1·2".
export function orderOf(cell, clicks) {
  return clicks.flatMap((click, index) => isCell(click, cell) ? [index + 1] : []).join("·");
}
