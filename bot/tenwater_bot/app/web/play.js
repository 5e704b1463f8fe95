// The Play page: the form, the run as it goes, and the profiles.
import { Board, orderOf } from "./board.js";
import { fill, h, redraw } from "./dom.js";
import { live } from "./live.js";
import { Order } from "./order.js";
import { Profiles } from "./profiles.js";
import { Stage } from "./stage.js";
import { tr } from "./translation.js";

let page = null;  // kept, so that the form is come back to as it was left

export function showPlay(root, _, signal) {
  page ??= new PlayPage();
  live.addEventListener("change", () => page.show(), { signal });
  live.addEventListener("picture", () => page.stage.showPicture(), { signal });
  fill(root, page.element);
  page.show();
  page.stage.showPicture();
  page.profiles.refresh();
}

class PlayPage {
  constructor() {
    [this.order, this.stage, this.board] = [new Order(), new Stage(), new Board()];
    this.profiles = new Profiles(this.order);
    this.pause = h("button#pause.primary", { onclick: () => live.send("pause", { on: !live.run.isPaused }) });
    this.point = h("button#point", { onclick: () => live.send("pointing", { on: !live.run.isPointing }) }, tr("The game is here"));
    this.stop = h("button#stop.danger", { onclick: () => live.send("stop") }, tr("Stop"));
    this.review = h("a#review.button", tr("Review this game"));
    this.status = h("p#status.grow", { role: "status" });
    [this.question, this.facts, this.notes, this.help] = [h("div#question"), h("div#plan-facts"), h("ol#log.quiet.small"), h("p.grow.quiet.small")];
    this.digits = h("div#digits", this.board.element);
    this.view = h("div.view", h("div", this.stage.element, this.digits, h("div.row.under", this.help, this.stage.zoom)), h("div.side", this.facts, this.notes));
    this.run = h("section#run.card", h("div.row", this.status, this.point, this.pause, this.stop, this.review), this.question, this.view);
    this.element = h("div.report", this.run, this.order.element, this.profiles.element);
  }

  show() {
    const { run, mayStart } = live, isBusy = Boolean(run && !run.isOver);
    this.order.element.hidden = this.profiles.element.hidden = isBusy || !mayStart;
    if (this.wasBusy && !isBusy && !live.isClosed) this.profiles.refresh();
    if (isBusy && !this.wasBusy) scrollTo(0, 0);
    this.wasBusy = isBusy;
    this.run.hidden = !run;
    if (!run) return;
    this.status.textContent = run.status;
    this.status.classList.toggle("bad", run.hasFailed);
    this.pause.textContent = run.isPaused ? tr("Resume") : tr("Pause");
    this.pause.hidden = !isBusy || !run.mayPause;
    this.point.hidden = !isBusy || !run.mayPoint || Boolean(run.question);
    this.point.setAttribute("aria-pressed", run.isPointing);
    this.stop.hidden = this.view.hidden = !isBusy;
    if (!isBusy) live.picture = null;
    Object.assign(this.review, { hidden: !run.review, href: `#review?game=${run.review}` });
    this.help.textContent = helpFor(run);
    this.stage.showRun(run);
    this.#showMove(run);
    redraw(this.question, isBusy && run.question?.number, () => isBusy && run.question && asking(run.question));
    redraw(this.notes, run.notes, () => run.notes.map(([seconds, text]) => h("li", h("time", tr("{seconds} s", { seconds })), text)).reverse());
  }

  #showMove({ move, showsPicture }) {
    this.digits.hidden = showsPicture || !move;
    if (!this.digits.hidden) this.board.show(move.board, move.maxSize, cell => ({ order: orderOf(cell, move.plan) }));
    redraw(this.facts, move, () => move && [
      h("p.verdict", move.numbers),
      h("ol#plan", move.plan.map(cell => h("li", String(cell)))),
      move.advice.map(([text, tone]) => h(`p.${tone}`, text)),
    ]);
  }
}

function helpFor({ isPointing, isOwnBrowser, sharesDesktop, mayPause, question }) {
  if (question) return "";
  if (isPointing) return isOwnBrowser ? tr("Scroll to the game, and click in its middle.") : tr("Click two opposite corners of the game.");
  if (sharesDesktop) return tr("Keep the game's window in view. No picture of it is shown here, since the bot could take that for the game.");
  return mayPause ? tr("Click the picture to take a move, or to press a button that the bot asks about.") : tr("Click the picture to play.");
}

function asking({ number, text, wantsNumber }) {
  const button = (name, label, answer) => h(name, { onclick: () => live.send("answer", { number, answer }) }, label);
  if (!wantsNumber) return [h("p.verdict", text), h("div.row", button("button#yes.primary", tr("Yes"), 1), button("button#no", tr("No"), 0))];
  const input = h("input#drops", { type: "number", min: 1, max: 9999, required: true, "aria-label": tr("Tank") });
  const send = h("button#yes.primary", { onclick: () => input.reportValidity() && live.send("answer", { number, answer: input.valueAsNumber }) }, tr("Answer"));
  input.onkeydown = event => { if (event.key === "Enter") send.click(); };
  return [h("p.verdict", text), h("div.row", input, send, button("button#no", tr("I don't know"), null))];
}
