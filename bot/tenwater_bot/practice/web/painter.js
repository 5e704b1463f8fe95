// Draws the board on the canvas, easing each drop towards its size.
import { WAYS } from "./chains.js";

const SMALLEST = 0.17, BIGGEST = 0.44;  // radii, in cells
const BORDER = 1 / 3;  // cells of backdrop around the grid
const GROWTH = 0.7;  // cells of radius per second
const POP = 4;  // the same, for a drop that has burst

export class Painter {
  constructor(canvas, { rows, columns, max_size }) {
    Object.assign(this, { canvas, rows, columns, radii: Array(rows * columns).fill(0), backdrop: document.createElement("canvas") });
    this.step = (BIGGEST - SMALLEST) / (max_size - 1);
  }

  radiusOf(size) {
    return size && (this.skin.radius ?? SMALLEST + this.step * (size - 1));
  }

  setSkin(skin) {
    this.skin = skin;
    this.backdrop.width = 0;
  }

  cellAt({ offsetX, offsetY }) {
    const cell = this.canvas.clientWidth / (this.columns + 2 * BORDER);
    const [column, row] = [offsetX, offsetY].map(at => Math.floor(at / cell - BORDER));
    return Math.min(row, column) >= 0 && row < this.rows && column < this.columns ? row * this.columns + column : null;
  }

  // True while a drop is still changing size.
  paint(cells, droplets, level, seconds) {
    const width = Math.round(this.canvas.clientWidth * devicePixelRatio), cell = width / (this.columns + 2 * BORDER);
    const inCells = pen => pen.setTransform(cell, 0, 0, cell, cell * BORDER, cell * BORDER);
    if (this.backdrop.width !== width) {
      this.canvas.width = this.backdrop.width = width;
      this.canvas.height = this.backdrop.height = Math.round(cell * (this.rows + 2 * BORDER));
      inCells(this.backdrop.getContext("2d"));
      this.skin.backdrop(this.backdrop.getContext("2d"), this);
    }
    const pen = this.canvas.getContext("2d");
    pen.resetTransform();
    pen.drawImage(this.backdrop, 0, 0);
    const draw = (at, radius, size, down = 0, across = 0) => {
      inCells(pen);
      pen.translate(at % this.columns + 0.5 + across, Math.floor(at / this.columns) + 0.5 + down);
      this.skin.drop(pen, radius, level, size);
    };
    cells.forEach((size, at) => {
      const now = this.radii[at], goal = this.radiusOf(size);
      this.radii[at] = goal > now ? Math.min(goal, now + GROWTH * seconds) : Math.max(goal, now - POP * seconds);
      if (this.radii[at]) draw(at, this.radii[at], size);
    });
    for (const [origin, way, distance] of droplets) draw(origin, 0.085, 0, ...WAYS[way].map(step => step * distance));
    return cells.some((size, at) => this.radii[at] !== this.radiusOf(size));
  }
}
