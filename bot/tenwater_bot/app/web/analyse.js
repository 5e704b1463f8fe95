// The Analyse page: a board to try moves on, with what each cell costs.
import { addressOf, readAddress } from "./address.js";
import { costLegend, costOf, planText, puzzleText } from "./advice.js";
import { about, get, post, reporting, stream, tell } from "./api.js";
import { Basis } from "./basis.js";
import { Board, isCell, orderOf, shapeOf, sizesOf } from "./board.js";
import { fill, h, onKeys, redraw } from "./dom.js";
import { picture, questions, unreadPicture } from "./screenshot.js";
import { screenshotOf, sources } from "./sources.js";
import { listed, tr } from "./translation.js";

export async function showAnalyse(root, query, signal) {
  const state = readAddress(query);
  const shot = state.shot ? await reporting(screenshotOf)(state.shot, signal) : null;
  const numbers = shot && reporting(get)(`screenshots/${shot.key}/numbers`, signal);
  if (signal.aborted) return;
  if (state.board) return new Analysis(root, state, shot?.grid ? shot : null, signal).begin(numbers);
  const show = scene => signal.aborted || fill(root, h("div.start", shot && unreadPicture(shot, scene), sources(true)));
  show();
  if (shot) show((await numbers)?.scene);
}

class Analysis {
  constructor(root, state, shot, signal) {
    Object.assign(this, { root, state, shot, signal, position: null, found: null, known: [], brush: null, search: new AbortController() });
    const button = (id, text, key, onclick) => h(`button#${id}`, { title: tr("Key: {key}", { key }), onclick }, text);
    this.buttons = {
      restart: button("restart", tr("Reset"), "Home", () => this.goTo(0)),
      undo: button("undo", tr("Undo"), "U", () => this.goTo(this.state.at - 1)),
      redo: button("redo", tr("Redo"), "R", () => this.goTo(this.state.at + 1)),
      best: button("best", tr("Best move ▶"), "N", () => this.found?.plan.length && this.state.goal === null && this.click(this.found.plan[0])),
      edit: button("edit", tr("Edit"), "E", () => this.change({ isEditing: !this.state.isEditing })),
    };
    this.buttons.best.classList.add("primary");
    this.board = new Board((cell, at, digit) => this.pick(cell, at, digit));
    this.basis = new Basis(changes => this.change(changes));
    [this.picture, this.advice, this.palette, this.now] = [h("section#picture"), h("section#advice.card"), h("div#palette.row"), h("p#now.grow", { role: "status" })];
    this.legend = costLegend();
    const table = h("section#table.card", h("div.row", this.now, this.buttons.edit), this.palette, this.board.element,
      h("div#steps.row", this.buttons.restart, this.buttons.undo, this.buttons.redo, this.buttons.best), this.legend);
    this.element = h("div.analyse", table, h("div.side", this.advice, this.picture, this.basis.element, sources(false)));
    const { restart, undo, redo, best, edit } = Object.fromEntries(Object.entries(this.buttons).map(([name, it]) => [name, () => it.click()]));
    onKeys({ Home: restart, u: undo, "Ctrl+z": undo, ArrowLeft: undo, r: redo, "Ctrl+y": redo, "Ctrl+Z": redo, ArrowRight: redo, n: best, e: edit }, signal);
    signal.addEventListener("abort", () => this.search.abort());
  }

  // `numbers` will have the screenshot's tank.
  async begin(numbers) {
    this.isReading = Boolean(numbers) && this.state.tank === null;
    if (!about.isReady && !(about.isReady = (await get("about")).isReady))
      fill(this.root, h("p.card.waiting", tr("Your advice will come as soon as the solver is ready.")));
    this.refresh();
    const tank = (await numbers)?.tank ?? null;
    if (!this.isReading || this.signal.aborted) return;
    this.isReading = false;
    if (tank === null || this.state.tank !== null) return this.draw();
    this.change({ tank, tankFrom: "read" }, { keepsSearch: tank === this.position?.startTank });
  }

  get hasDoubts() {
    return this.state.doubts.length > 0;
  }

  change(changes, { animates = false, keepsSearch = false } = {}) {
    Object.assign(this.state, changes);
    history.replaceState(null, "", addressOf(this.state));
    keepsSearch ? this.draw() : this.refresh(animates);
  }

  pick(cell, at, digit) {
    if (this.isWaiting) return;
    const size = sizesOf(this.position.board)[at], { maxSize, tank, takesEmptyClicks } = this.position;
    if (this.state.isEditing || this.hasDoubts) return this.edit(at, Math.min(maxSize, digit ?? this.brush ?? (size + 1) % (maxSize + 1)), true);
    if (digit !== undefined || !sizesOf(this.position.board).some(Boolean)) return;
    if (!tank) return tell(tr("The tank is empty. Undo a move, or give a bigger tank."));
    if (!size && !takesEmptyClicks) return tell(tr("Under these rules an empty cell takes no tap. Name your game's rules, or press Edit to put a drop there."));
    this.click(cell);
  }

  click(cell) {
    if (this.isWaiting) return;
    const { moves, at } = this.state, plan = this.found?.plan ?? [];
    this.known = plan.filter((_, index) => index !== plan.findIndex(it => isCell(it, cell)));
    this.change({ moves: isCell(moves[at], cell) ? moves : [...moves.slice(0, at), cell], at: at + 1 }, { animates: true });
  }

  goTo(at) {
    this.known = at < this.state.at ? [...this.state.moves.slice(at, this.state.at), ...this.found?.plan ?? []] : [];
    this.change({ at }, { animates: at === this.state.at + 1 });
  }

  // The board as it stands becomes the start, with one cell changed.
  edit(at, size, isEditing = this.state.isEditing) {
    const { board, tank, maxSize } = this.position, sizes = sizesOf(board), { doubts } = this.state;
    sizes[at] = size;
    const moved = this.state.at ? { tank, tankFrom: "", shot: "" } : {};
    const notation = sizes.join("").match(RegExp(`.{${shapeOf(board).columns}}`, "g")).join("/");
    this.change({ ...moved, board: notation, max: maxSize, moves: [], at: 0, goal: null, isEditing, doubts: doubts === "all" ? doubts : doubts.filter(it => it !== at) });
  }

  refresh = reporting(async (animates = false) => {
    this.search.abort();
    const { signal } = this.search = new AbortController(), { board, max, rules, tank, moves, at } = this.state;
    const question = { board, max_size: max, rules, tank, clicks: moves.slice(0, at), known: this.known };
    Object.assign(this, { isWaiting: true, found: null });
    try {
      this.position = await post("position", question, signal);
    } catch (error) {
      if (!signal.aborted) this.recover();
      throw error;
    }
    Object.assign(this, { isWaiting: false, isFlying: animates, lastGood: { ...this.state } });
    if (!this.element.isConnected) fill(this.root, this.element);
    if (animates) this.board.fly(this.position.frames, this.position.maxSize).then(isWhole => {
      if (signal.aborted || !isWhole) return;
      this.isFlying = false;
      this.draw();
    });
    this.draw();
    if (this.hasDoubts || !sizesOf(this.position.board).some(Boolean)) return;
    for await (this.found of stream("values", question, signal)) this.draw();
  });

  // Leaves a position that the server has refused: first its moves, and then the change that led to it.
  recover() {
    if (this.state.at) return this.change({ at: 0, moves: [] });
    if (!this.lastGood) return fill(this.root, h("div.start", sources(true)));
    const { lastGood } = this;
    this.lastGood = null;
    document.activeElement.blur();
    this.change(lastGood);
  }

  draw() {
    const { state, position, buttons } = this;
    if (!position) return;
    const isCleared = !sizesOf(position.board).some(Boolean), isPuzzle = state.goal !== null;
    const found = isPuzzle ? null : this.found, plan = found?.plan ?? [], shot = state.shot ? this.shot : null;
    if (!this.isFlying) this.board.show(position.board, position.maxSize, (cell, at, size) => {
      if (state.doubts !== "all" && state.doubts.includes(at)) return { marks: ["doubt"], badge: "?", says: tr("Could not be read") };
      if (!found || !position.tank || !(size || position.takesEmptyClicks)) return {};
      const cost = costOf(found, cell, at);
      return { ...cost, marks: [...cost.marks, isCell(cell, plan[0]) && "next"], order: orderOf(cell, plan) };
    });
    const drops = { drops: position.tank };
    const tank = state.tank === null ? tr("Tank {drops} (assumed)", drops) : tr("Tank {drops}", drops);
    this.now.textContent = state.at ? listed([tank, tr("after move {number}", { number: state.at })]) : tank;
    buttons.restart.disabled = buttons.undo.disabled = !state.at;
    buttons.redo.disabled = state.at === state.moves.length;
    buttons.best.disabled = isPuzzle || isCleared || this.hasDoubts || !position.tank;
    buttons.edit.setAttribute("aria-pressed", state.isEditing);
    this.legend.hidden = isPuzzle || this.hasDoubts;
    this.basis.show(state, position.startTank, this.isReading);
    const clicks = [...state.moves.slice(0, state.at), ...plan], { isEditing, doubts, board, at, goal } = state;
    redraw(this.picture, [shot?.key, clicks, doubts, at], () => shot && picture(shot, state, clicks));
    redraw(this.palette, [isEditing, this.brush, position.maxSize], () => isEditing && this.brushes());
    const advice = this.adviceParts(isCleared, shot);
    redraw(this.advice, [board, doubts, goal, advice.flat().map(it => it?.textContent)], () => advice);
  }

  adviceParts(isCleared, shot) {
    const { state, position, found } = this;
    if (this.hasDoubts) return questions(shot, state, position.maxSize, (at, size) => this.edit(at, size), () => this.change({ doubts: [], isEditing: false }));
    if (state.goal !== null) {
      const reveal = () => this.change({ goal: null, at: 0 });
      return [...puzzleText(state, position, isCleared, found), h("button#answer", { onclick: reveal }, tr("Show the answer"))];
    }
    if (isCleared) return [state.at ? h("h2#cleared.good", tr("Cleared, with {drops} in the tank", { drops: position.tank })) : h("h2", tr("Tap the cells to put drops in them"))];
    return found ? planText(found) : [h("h2.quiet", tr("Searching…"))];
  }

  brushes() {
    const brush = (size, text) => h("button", { "aria-pressed": String(size === this.brush), onclick: () => { this.brush = size; this.draw(); } }, text);
    return [h("span.quiet.small", tr("A tap sets")), brush(null, "+1"), Array.from({ length: this.position.maxSize + 1 }, (_, size) => brush(size, size))];
  }
}
