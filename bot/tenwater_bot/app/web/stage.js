// The game's live picture, with the plan on it. A click on it goes to the game, or says where the game is.
import { cellAt, shapeOf, sizesOf } from "./board.js";
import { h, jpegAddress, redraw } from "./dom.js";
import { live } from "./live.js";
import { boxOf, outline, taps } from "./taps.js";
import { tr } from "./translation.js";

const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const KEY_STEPS = 60;  // across the picture
const MARGIN_CELLS = [3.2, 1.5];  // beside the board and above it, while the picture is zoomed in

export class Stage {
  constructor() {
    this.canvas = h("canvas");
    [this.marks, this.ring, this.cursor, this.dialog] = [h("svg:g"), h("svg:circle#ring"), h("svg:circle#crosshair"), h("div#dialog", { role: "alertdialog" })];
    this.layer = h("svg", {
      preserveAspectRatio: "none", tabindex: 0, role: "application",
      "aria-label": tr("The game. The arrow keys move a pointer, and Enter clicks."),
      onclick: event => this.#press(this.#inGame(event)),
      onkeydown: event => this.#key(event),
    }, this.marks, this.ring, this.cursor);
    this.layer.addEventListener("wheel", event => this.#wheel(event), { passive: false });
    this.zoom = h("button#zoom", { "aria-pressed": "false", onclick: () => { this.isWhole = !this.isWhole; this.showRun(live.run); } }, tr("Whole page"));
    this.element = h("div#stage", { hidden: true }, this.canvas, this.layer, this.dialog);
  }

  async showPicture() {
    const { picture } = live;
    if (!picture) return this.#paint();
    const answer = (text, accept) => h("button", { onclick: () => live.send("dialog", { accept }) }, text);
    redraw(this.dialog, picture.dialog, () => picture.dialog && [h("p", picture.dialog.text), h("div.row", picture.dialog.isQuestion && answer(tr("Cancel"), false), answer(tr("OK"), true))]);
    const image = Object.assign(new Image(), { src: jpegAddress(picture.jpeg) });
    await image.decode().catch(() => {});
    if (picture !== live.picture || !image.width) return;
    this.shown = { image, whole: picture.area };
    this.#paint();
  }

  // Paints the part of the picture that is in view, which becomes `area`.
  #paint() {
    if (!live.picture) this.shown = null;
    if ((this.element.hidden = !this.shown)) return;
    const { image, whole } = this.shown, scale = image.width / whole[2];
    const [x, y, width, height] = this.area = this.zoom.hidden || this.isWhole ? whole : around(live.run.move, whole);
    Object.assign(this.canvas, { width: scale * width, height: scale * height });
    this.canvas.getContext("2d").drawImage(image, scale * (whole[0] - x), scale * (whole[1] - y));
    this.layer.setAttribute("viewBox", this.area.join(" "));
    this.element.style.setProperty("--ratio", width / height);
  }

  showRun({ move, question, click, isPointing, isOwnBrowser, mayPoint }) {
    this.zoom.hidden = !move || mayPoint || !isOwnBrowser;
    this.zoom.setAttribute("aria-pressed", Boolean(this.isWhole));
    this.#paint();
    if (!isPointing) this.corner = null;
    this.element.classList.toggle("pointing", isPointing);
    redraw(this.marks, [move, question, this.corner], () => [
      question ? asked(question) : move?.grid && taps(move.plan, move.grid, move.board),
      this.corner && h("svg:circle.corner", { cx: this.corner[0], cy: this.corner[1], r: this.area[2] / 100 }),
    ]);
    if (!click || click[2] === this.clicks || !this.area) return;
    this.clicks = click[2];
    this.#place(this.ring, click, 30);
    this.ring.animate({ opacity: [1, 1, 0] }, 700);
  }

  #place(circle, [cx, cy], part) {
    for (const [name, value] of Object.entries({ cx, cy, r: this.area[2] / part })) circle.setAttribute(name, value);
  }

  #inGame({ clientX, clientY }) {
    const box = this.layer.getBoundingClientRect(), [x, y, width, height] = this.area;
    return [x + (clientX - box.x) / box.width * width, y + (clientY - box.y) / box.height * height].map(Math.floor);
  }

  // A page's layout tells the game's extent from one point. Anywhere else it takes two corners.
  #press(at) {
    const { isPointing, isOwnBrowser, isOver, question } = live.run;
    if (isOver || question) return;
    if (!isPointing) return live.send("click", { at });
    if (isOwnBrowser) return live.send("point", { region: [...at, 1, 1] });
    const first = this.corner;
    this.corner = first ? null : at;
    if (first) live.send("point", { region: [...at.map((it, axis) => Math.min(it, first[axis])), ...at.map((it, axis) => Math.abs(it - first[axis]) + 1)] });
    this.showRun(live.run);
  }

  #wheel(event) {
    if (!live.run.isOwnBrowser || live.run.isOver || !(live.run.isPointing || live.run.isPaused || !live.run.mayPause)) return;
    event.preventDefault();
    live.send("wheel", { at: this.#inGame(event), by: [event.deltaX, event.deltaY].map(Math.round) });
  }

  #key(event) {
    const [x, y, width, height] = this.area, arrow = ARROWS[event.key], step = width / KEY_STEPS * (event.shiftKey ? 5 : 1);
    if (!arrow && event.key !== "Enter") return;
    event.preventDefault();
    if (!arrow && this.at) return this.#press(this.at.map(Math.round));
    const limits = [[x, x + width - 1], [y, y + height - 1]];
    this.at = (this.at ?? [x + width / 2, y + height / 2]).map((it, axis) => Math.max(limits[axis][0], Math.min(limits[axis][1], it + step * (arrow?.[axis] ?? 0))));
    this.#place(this.cursor, this.at, 100);
  }
}

// Returns the part of a picture that has the board and its counters, or all of it if the board is not in it.
function around({ grid, board }, whole) {
  const margins = MARGIN_CELLS.map(cells => cells * grid[2] / shapeOf(board).columns);
  const start = margins.map((margin, axis) => Math.max(whole[axis], grid[axis] - margin));
  const size = margins.map((margin, axis) => Math.min(whole[axis] + whole[axis + 2], grid[axis] + grid[axis + 2] + margin) - start[axis]);
  return Math.min(...size) > 0 ? [...start, ...size].map(Math.round) : whole;
}

// Marks the board or the button that a question is about.
function asked({ board, region, button }) {
  if (button) return outline("asked", [button[0] - 60, button[1] - 30, 120, 60]);
  if (!board) return null;
  return [outline("asked", region), sizesOf(board).map((size, at) => {
    const [x, y, width, height] = boxOf(cellAt(at, shapeOf(board)), region, board);
    return h("svg:text.size", { x: x + width / 2, y: y + 0.68 * height, "font-size": height / 2 }, size || "");
  })];
}
