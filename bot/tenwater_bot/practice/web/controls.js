// Mouse, touch and keyboard. Only a deliberate click on a cell reaches the game, since each one costs a drop.
const $ = selector => document.querySelector(selector);

const DOUBLE_TAP_MS = 300;
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Controls {
  // `cellAt` gives the cell under an event, or null. `onClick` and `onCursor` are called with a cell.
  constructor({ rows, columns, cellAt, onClick, onCursor }) {
    Object.assign(this, { rows, columns, onClick, onCursor, row: 2, column: 2, pressed: null, dealtAt: -Infinity, isFirstClick: true });
    addEventListener("pointerdown", () => { this.pressed = null; $("#cursor").hidden = true; }, true);
    $("#board").addEventListener("pointerdown", event => { this.pressed = cellAt(event); });
    $("#board").addEventListener("click", event => this.#click(event, cellAt(event)));
    addEventListener("keydown", event => this.#key(event));
  }

  // The cell that the keys act on, or null while the player uses a pointer.
  get cursor() {
    return $("#cursor").hidden ? null : this.row * this.columns + this.column;
  }

  // A button has just put a board under the pointer, so the rest of a double click must not land on it.
  dealt() {
    Object.assign(this, { dealtAt: performance.now(), isFirstClick: true });
    if (this.cursor !== null) $("#board").focus({ preventScroll: true });
  }

  #click(event, at) {
    if (performance.now() - this.dealtAt < DOUBLE_TAP_MS || (this.isFirstClick && event.detail > 1)) return;
    this.isFirstClick = false;
    if (at !== null && at === this.pressed) this.onClick(at);
  }

  #key(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key], isEnter = ["Enter", " "].includes(event.key);
    if (isEnter && event.repeat) return event.preventDefault();
    if (!arrow && !(isEnter && !event.target.closest("button, a"))) return;
    event.preventDefault();
    if (!$("#menu").hidden) return isEnter && $("#start")?.click();
    if (isEnter && !$("#notice").hidden) return $($("#notice").className === "lost" ? "#restart" : "#notice").click();
    if (this.cursor !== null && isEnter) return performance.now() - this.dealtAt < DOUBLE_TAP_MS || this.onClick(this.cursor);
    if (this.cursor !== null) {
      this.row = Math.max(0, Math.min(this.rows - 1, this.row + arrow[0]));
      this.column = Math.max(0, Math.min(this.columns - 1, this.column + arrow[1]));
    }
    $("#cursor").hidden = false;  // the first key only shows it
    $("#cursor").style.cssText = `--row: ${this.row}; --column: ${this.column}`;
    $("#board").focus({ preventScroll: true });
    this.onCursor(this.cursor);
  }
}
