// A report or a game's review: its figures, the tank's chart, the mistakes, the tables and each move.
import { Board, isCell, sizesOf } from "./board.js";
import { Chart } from "./chart.js";
import { fill, h, jpegAddress, onKeys, table } from "./dom.js";
import { Mistakes } from "./mistakes.js";
import { tr } from "./translation.js";

const legend = names => h("p.legend", Object.entries(names).map(([name, text]) => h(`span.${name}`, text)));
const tiles = (id, pairs) => pairs.length > 0 && h(`dl#${id}.tiles`, pairs.map(([name, value]) => h("div", h("dt", name), h("dd", value))));

// `content` comes from content.py. Its keys work until `signal` aborts.
export function showReport(root, content, { puzzleAddress, signal } = {}) {
  const { title, grades, totals, runs, steps } = content;
  const flagged = steps.flatMap((step, index) => step.alarm ? [index] : []);
  let current = 0;

  const goTo = index => { show(index); moves.scrollIntoView({ block: "nearest" }); };
  const nextFlagged = () => goTo(flagged.find(index => index > current) ?? flagged[0] ?? current);
  const previous = h("button#previous", { onclick: () => goTo(current - 1) }, tr("← Previous"));
  const next = h("button#next", { onclick: () => goTo(current + 1) }, tr("Next →"));
  const toFlagged = h("button#flagged", { onclick: nextFlagged, disabled: !flagged.length }, tr("Next flagged"));
  const heading = h("h2#heading.grow"), detail = h("div");
  const moves = h(
    "section#step.card", { hidden: !steps.length },
    h("div.row", heading, h("div.row", previous, next, toFlagged)),
    detail,
    legend({ made: tr("the click made"), advised: tr("the click advised"), wrong: tr("prediction and game differ") }),
    h("p.quiet.small", tr("Cells are row,column, from the top left. A surprise is a move that went otherwise than predicted. Keys: ← and → step, Home and End jump, S goes to the next move that is flagged in red.")),
  );
  const mistakes = new Mistakes(content.mistakes, show, puzzleAddress);
  const chart = new Chart(steps, content.mistakes, goTo, index => {
    mistakes.show(index);
    mistakes.element.scrollIntoView({ block: "nearest" });
  });

  function show(index) {
    current = Math.max(0, Math.min(steps.length - 1, index));
    const step = steps[current];
    heading.textContent = tr("{number} of {total}: {name}", { number: current + 1, total: steps.length, name: step.name ?? "" });
    moves.classList.toggle("flagged", Boolean(step.alarm));
    previous.disabled = current === 0;
    next.disabled = current === steps.length - 1;
    fill(detail, stepDetail(step, content.mistakes.filter(it => it.step === current)));
    chart.moveTo(current);
  }

  const signs = { read: tr("read from the screen"), estimated: tr("estimated"), mistake: tr("a mistake"), odd: tr("a surprise or a difference"), none: tr("no board") };
  fill(root, h(
    "div.report",
    h("h1", title),
    tiles("grades", grades),
    tiles("totals", totals),
    [...new Set(runs.map(run => run.basis))].map(basis => h("p.basis.quiet.small", basis)),
    h("section#tank.card", { hidden: chart.isEmpty }, h("h2", tr("The tank, move by move")), chart.element, legend(signs)),
    mistakes.element,
    runs.map(run => runTables(run, runs.length > 1, goTo)),
    moves,
  ));
  if (!steps.length) return;
  content.mistakes.length ? mistakes.show(0) : show(0);
  onKeys({ ArrowLeft: previous.onclick, ArrowRight: next.onclick, s: nextFlagged, S: nextFlagged, Home: () => goTo(0), End: () => goTo(Infinity) }, signal);
}

function runTables(run, isOneOfMany, goTo) {
  const hasGames = run.levels.at(-1)?.[1] > 1;
  const levels = run.levels.map(([step, game, [number, ...rest]]) => {
    const link = h("button.link", { title: tr("Show its first move"), onclick: () => goTo(step) }, number === "-" ? "?" : number);
    return [...hasGames ? [game] : [], link, ...rest];
  });
  return h(
    "section.run.card",
    h("h2", isOneOfMany ? run.name : tr("Games")),
    h("p.quiet", run.summary),
    run.games.length > 0 && table("games", [tr("Game"), ...run.gameHeadings], run.games.map((row, index) => [index + 1, ...row])),
    levels.length > 0 && [
      h("h3", tr("Levels")),
      table("levels", [...hasGames ? [tr("Game")] : [], ...run.levelHeadings], levels),
      h("p.quiet.small", tr('"Tank after" includes the level\'s reward.'), run.legend.map(text => [h("br"), text])),
    ],
  );
}

function stepDetail(step, mistakes) {
  // `unlike` is a board to compare it with, and `marks` gives each class its cells.
  function figure(caption, notation, unlike, marks = {}) {
    if (!notation) return null;
    const board = new Board(), others = sizesOf(unlike ?? notation);
    board.show(notation, step.maxSize, (cell, at, size) => ({
      marks: [size !== others[at] && "wrong", ...Object.keys(marks).filter(name => marks[name].some(it => isCell(it, cell)))],
    }));
    return h("figure", board.element, h("figcaption", caption));
  }

  const isFollowed = String(step.made) === String(step.click);
  const clicks = [
    step.made.length && tr("clicked {cells}", { cells: step.made.join(tr("{first} and {second}", { first: "", second: "" })) }),
    step.click && !isFollowed && tr("advised {cell}", { cell: step.click }),
  ];
  const reading = [tr("The reading"), ...clicks.filter(Boolean)].join(tr("{first}; {second}", { first: "", second: "" }));
  return [
    h("p#facts.quiet", step.facts),
    h("p#alarm.bad", step.alarm),
    mistakes.map(({ verdict }) => h("p.verdict", tr("A mistake: {verdict}", { verdict }))),
    h("p#outcome.verdict", step.outcome),
    h(
      "div#figures",
      step.picture && h("figure", h("img", { src: jpegAddress(step.picture), alt: tr("The frame") }), h("figcaption", tr("The frame"))),
      figure(reading, step.board, null, { made: step.made, advised: step.click ? [step.click] : [] }),
      (isFollowed || !step.made.length) && figure(tr("The prediction"), step.predicted, step.after),
      figure(tr("What happened"), step.after, isFollowed ? step.predicted : null),
    ),
    h("ul#notes.quiet", step.notes.map(note => h("li", note))),
  ];
}
