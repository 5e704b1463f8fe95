// Analyse's screenshot: the picture with its taps, and the questions about what could not be read in it.
import { cellAt, shapeOf, sizesOf } from "./board.js";
import { h, jpegAddress } from "./dom.js";
import { boxOf, outline, taps } from "./taps.js";
import { sentence, tr } from "./translation.js";

const MAX_ASKED = 6;

function part({ jpeg, area: [x, y, width, height] }, view, label, ...marks) {
  const image = h("svg:image", { href: jpegAddress(jpeg), x, y, width, height, preserveAspectRatio: "none" });
  return h("svg", { viewBox: view.join(" "), role: "img", "aria-label": label }, image, marks);
}

// `clicks` are those that have been tried, and then the plan.
export function picture(shot, { board, doubts, at }, clicks) {
  const marks = (doubts === "all" ? [] : doubts).map(it => outline("doubt", boxOf(cellAt(it, shapeOf(board)), shot.grid, board)));
  return part(shot, shot.area, tr("Your screenshot, with the taps numbered"), marks, taps(clicks, shot.grid, board, at));
}

export function unreadPicture(shot, scene) {
  return h(
    "section#unread.card",
    h("h2", tr("No board could be read")),
    h("p", sentence(shot.why || tr("the board is empty")), scene && ` ${scene}`),
    h("img", { src: jpegAddress(shot.jpeg), alt: tr("Your screenshot") }),
  );
}

// Asks for the size in each cell that is in doubt. `onSize` is given a position and a size.
export function questions(shot, { board, doubts }, maxSize, onSize, onAccept) {
  const rows = (doubts === "all" ? [] : doubts.slice(0, MAX_ASKED)).map(at => {
    const cell = cellAt(at, shapeOf(board)), name = tr("Row {row}, column {column}", { row: cell[0], column: cell[1] });
    const sizes = Array.from({ length: maxSize + 1 }, (_, size) =>
      h("button", { "aria-pressed": String(size === sizesOf(board)[at]), "aria-label": `${name}: ${size}`, onclick: () => onSize(at, size) }, size));
    return h("div.row.question", shot && part(shot, boxOf(cell, shot.grid, board), name), h("div", h("p.small.quiet", name), h("div.row", sizes)));
  });
  return [
    h("h2", tr("Check the board first")),
    h("p", sentence(shot?.why), rows.length > 0 && [" ", tr("Choose each marked cell's size, with 0 for empty.")]),
    rows,
    h("button#accept.primary", { onclick: onAccept }, tr("The board is right as it is")),
  ];
}
