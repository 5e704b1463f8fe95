// Numbered taps over a picture of a game. Places are in the picture's own units.
import { orderOf, shapeOf } from "./board.js";
import { h } from "./dom.js";

// Returns a cell's [x, y, width, height], given the grid's.
export function boxOf([row, column], [x, y, width, height], notation) {
  const { rows, columns } = shapeOf(notation);
  return [x + (column - 1) * width / columns, y + (row - 1) * height / rows, width / columns, height / rows];
}

// Rings each cell of some clicks, of which the first `made` are behind us.
export function taps(clicks, grid, notation, made = 0) {
  return [...new Map(clicks.map(cell => [String(cell), cell])).values()].map(cell => {
    const [x, y, width, height] = boxOf(cell, grid, notation), order = orderOf(cell, clicks), length = 18 + 14 * order.length;
    const kind = String(clicks[made]) === String(cell) ? ".first" : order.split("·").at(-1) <= made ? ".past" : "";
    return h(
      `svg:g.tap${kind}`, { transform: `translate(${x},${y}) scale(${width / 100},${height / 100})`, "data-cell": cell },
      h("svg:circle", { cx: 50, cy: 50, r: 45 }),
      h("svg:rect", { x: -2, y: -2, width: length, height: 32, rx: 16 }),
      h("svg:text", { x: length / 2 - 2, y: 23 }, order),
    );
  });
}

export const outline = (name, [x, y, width, height]) => h(`svg:rect.${name}`, { x, y, width, height });
