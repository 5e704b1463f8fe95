// A game's mistakes: the move that was made beside the better one, each with its chains.
import { Board, isCell, orderOf, sizesOf } from "./board.js";
import { fill, h } from "./dom.js";
import { tr, trPlural } from "./translation.js";

export class Mistakes {
  // `puzzleAddress` gives a mistake's address as a puzzle. A saved report has none.
  constructor(mistakes, onStep, puzzleAddress) {
    Object.assign(this, { mistakes, onStep, puzzleAddress });
    this.buttons = mistakes.map(({ step, cost }, index) =>
      h("button.chip", { onclick: () => this.show(index) }, tr("Move {number}", { number: step + 1 }), h("b", `−${cost}`)));
    this.detail = h("div#mistake");
    this.element = h("section#mistakes.card", { hidden: !mistakes.length }, h("h2", tr("Mistakes")), h("div.chips", this.buttons), this.detail);
  }

  show(index) {
    const mistake = this.mistakes[index];
    this.buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === index));
    const again = this.puzzleAddress && h("a#again.button.primary", { href: this.puzzleAddress(mistake) }, tr("Try again"));
    fill(
      this.detail,
      h("div.row", h("p.verdict.grow", tr("Move {number}: {verdict}", { number: mistake.step + 1, verdict: mistake.verdict })), again),
      h("div.pair", line("made", tr("Your move"), mistake), line("better", tr("The better move"), mistake)),
      !again && h("p.quiet.small", tr("To try a mistake again as a puzzle, open this game in tenwater-bot's app.")),
    );
    this.onStep(mistake.step);
  }
}

function line(kind, title, { board: start, maxSize, tank, [kind]: steps }) {
  const board = new Board(), clicks = steps.map(step => step.click), last = steps.at(-1), caption = h("figcaption");
  const values = { cell: clicks[0], drops: last.tank };
  const summary = sizesOf(last.board).some(Boolean)
    ? trPlural("{count} click, from {cell}: the board is not cleared.", "{count} clicks, from {cell}: the board is not cleared.", clicks.length, values)
    : trPlural("{count} click, from {cell}: the tank ends at {drops}.", "{count} clicks, from {cell}: the tank ends at {drops}.", clicks.length, values);
  const reset = () => {
    board.show(start, maxSize, cell => ({ marks: [isCell(cell, clicks[0]) && kind], order: orderOf(cell, clicks) }));
    caption.textContent = summary;
  };
  const onStep = count => {
    const now = { number: count + 1, total: steps.length, drops: steps[count - 1]?.tank ?? tank };
    caption.textContent = count < steps.length ? tr("Click {number} of {total}, tank {drops}", now) : summary;
    const turn = board.turn;
    if (count === steps.length) setTimeout(() => turn === board.turn && reset(), 1200);
  };
  reset();
  const watch = h("button", { onclick: () => board.playLine(start, maxSize, steps, onStep) }, tr("▶ Watch"));
  return h(`figure.${kind}-line`, h("div.row", h("h3.grow", title), watch), board.element, caption);
}
