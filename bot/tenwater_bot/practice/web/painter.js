// Draws the board on the canvas, easing each drop towards its size.
import { WAYS } from "./chains.js";

const RADII = [0, 0.17, 0.26, 0.35, 0.44];  // in cells
const BORDER = 1 / 3;  // cells of backdrop around the grid
const SPAN = 6 + 2 * BORDER;
const GROWTH = 0.7;  // cells of radius per second
const POP = 4;  // the same, for a drop that has burst

export class Painter {
  constructor(canvas) {
    Object.assign(this, { canvas, radii: Array(36).fill(0), backdrop: document.createElement("canvas") });
  }

  setSkin(skin) {
    this.skin = skin;
    this.backdrop.width = 0;
  }

  cellAt({ offsetX, offsetY }) {
    const [column, row] = [offsetX, offsetY].map(at => Math.floor(at / this.canvas.clientWidth * SPAN - BORDER));
    return Math.min(row, column) >= 0 && Math.max(row, column) < 6 ? row * 6 + column : null;
  }

  // True while a drop is still changing size.
  paint(cells, droplets, level, seconds) {
    const side = Math.round(this.canvas.clientWidth * devicePixelRatio);
    const inCells = pen => pen.setTransform(side / SPAN, 0, 0, side / SPAN, side / SPAN * BORDER, side / SPAN * BORDER);
    if (this.backdrop.width !== side) {
      this.canvas.width = this.canvas.height = this.backdrop.width = this.backdrop.height = side;
      inCells(this.backdrop.getContext("2d"));
      this.skin.backdrop(this.backdrop.getContext("2d"));
    }
    const pen = this.canvas.getContext("2d");
    pen.resetTransform();
    pen.drawImage(this.backdrop, 0, 0);
    const draw = (at, radius, down = 0, across = 0) => {
      inCells(pen);
      pen.translate(at % 6 + 0.5 + across, Math.floor(at / 6) + 0.5 + down);
      this.skin.drop(pen, radius, level);
    };
    cells.forEach((size, at) => {
      const now = this.radii[at], goal = RADII[size];
      this.radii[at] = goal > now ? Math.min(goal, now + GROWTH * seconds) : Math.max(goal, now - POP * seconds);
      if (this.radii[at]) draw(at, this.radii[at]);
    });
    for (const [origin, way, distance] of droplets) draw(origin, 0.085, ...WAYS[way].map(step => step * distance));
    return cells.some((size, at) => this.radii[at] !== RADII[size]);
  }
}
