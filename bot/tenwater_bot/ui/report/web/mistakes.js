// A game's mistakes: the move that was made beside the better one, each with its chains.
import { Board, isCell, orderOf, sizesOf } from "./board.js";
import { counted, fill, h } from "./dom.js";

export class Mistakes {
  // `puzzleAddress` gives a mistake's address as a puzzle. A saved report has none.
  constructor(mistakes, onStep, puzzleAddress) {
    Object.assign(this, { mistakes, onStep, puzzleAddress });
    this.buttons = mistakes.map(({ step, cost }, index) =>
      h("button.chip", { onclick: () => this.show(index) }, `Move ${step + 1}`, h("b", `−${cost}`)));
    this.detail = h("div#mistake");
    this.element = h("section#mistakes.card", { hidden: !mistakes.length }, h("h2", "Mistakes"), h("div.chips", this.buttons), this.detail);
  }

  show(index) {
    const mistake = this.mistakes[index];
    this.buttons.forEach((button, at) => button.setAttribute("aria-pressed", at === index));
    const again = this.puzzleAddress && h("a#again.button.primary", { href: this.puzzleAddress(mistake) }, "Try again");
    fill(
      this.detail,
      h("div.row", h("p.verdict.grow", `Move ${mistake.step + 1}: ${mistake.verdict}`), again),
      h("div.pair", line("made", "Your move", mistake), line("better", "The better move", mistake)),
      !again && h("p.quiet.small", "To try a mistake again as a puzzle, open this game in tenwater-bot's app."),
    );
    this.onStep(mistake.step);
  }
}

function line(kind, title, { board: start, maxSize, tank, [kind]: steps }) {
  const board = new Board(), clicks = steps.map(step => step.click), last = steps.at(-1), caption = h("figcaption");
  const ending = sizesOf(last.board).some(Boolean) ? "the board is not cleared" : `the tank ends at ${last.tank}`;
  const summary = `${clicks[0]}, then ${counted(clicks.length - 1, "more click")}: ${ending}.`;
  const reset = () => {
    board.show(start, maxSize, cell => ({ marks: [isCell(cell, clicks[0]) && kind], order: orderOf(cell, clicks) }));
    caption.textContent = summary;
  };
  const onStep = count => {
    caption.textContent = count < steps.length ? `Click ${count + 1} of ${steps.length}, tank ${steps[count - 1]?.tank ?? tank}` : summary;
    const turn = board.turn;
    if (count === steps.length) setTimeout(() => turn === board.turn && reset(), 1200);
  };
  reset();
  const watch = h("button", { onclick: () => board.playLine(start, maxSize, steps, onStep) }, "▶ Watch");
  return h(`figure.${kind}-line`, h("div.row", h("h3.grow", title), watch), board.element, caption);
}
