const $ = id => document.getElementById(id);
const flagged = steps.flatMap((step, index) => step.alarm ? [index] : []);
let current = 0;

function make(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return parent.appendChild(element);
}

// One point before each move, and one more for the tank that a run ended with.
const points = steps.flatMap((step, index) => {
  const point = { index, series: String(step.series), tank: step.tank, isRead: step.isRead, step };
  const [tank, source] = step.finalTank ?? [null];
  return tank === null ? [point] : [point, { ...point, tank, isRead: source === "read", step: null }];
});
const x = at => 40 + ($("chart").clientWidth - 50) * at / Math.max(1, points.length - 1);

function drawChart() {
  const chart = $("chart"), most = points.reduce((top, point) => Math.max(top, point.tank), 10);
  const y = tank => 135 - 125 * tank / most, paths = { read: "", counted: "" };
  chart.replaceChildren();
  for (const tank of [0, Math.round(most / 2), most]) {
    make(chart, "line", { x1: 36, x2: "100%", y1: y(tank), y2: y(tank), stroke: "#e1e9ee" });
    make(chart, "text", { x: 30, y: y(tank) + 4, "text-anchor": "end" }, tank);
  }
  points.forEach(({ tank, series, isRead, step }, at) => {
    if (step && !step.board) make(chart, "rect", { x: x(at) - 3, y: 5, width: 6, height: 135, fill: "#c9d3d9" });
    if (tank === null) return;
    const before = points[at - 1], from = before?.series === series && before.tank !== null ? at - 1 : at;
    paths[isRead ? "read" : "counted"] += `M${x(from)},${y(points[from].tank)}L${x(at)},${y(tank)}`;
    const dot = step?.isSurprise ? { r: 5, fill: "#d6282f" } : { r: points.length > 100 ? 0 : 2.5, fill: "#1479c4" };
    make(make(chart, "circle", { cx: x(at), cy: y(tank), ...dot }), "title", {}, tank);
  });
  for (const [name, d] of Object.entries(paths)) chart.prepend(make(chart, "path", { class: name, d }));
  make(chart, "line", { id: "cursor", y1: 5, y2: 140, stroke: "#f59f00", "stroke-width": 2 });
  moveCursor();
}

function moveCursor() {
  for (const end of ["x1", "x2"]) $("cursor").setAttribute(end, x(points.findIndex(point => point.index === current)));
}

// Draws a board. `unlike` is a board to compare it with, and `marks` gives each class its cells.
function figure(caption, board, unlike, marks = {}) {
  if (!board) return;
  const holder = make($("figures"), "figure", {}), grid = make(holder, "div", { class: "board" });
  const sizes = board.replaceAll("/", ""), others = (unlike ?? board).replaceAll("/", "");
  const rows = board.split("/").length, columns = sizes.length / rows;
  grid.style.cssText = `--rows: ${rows}; --columns: ${columns}`;
  [...sizes].forEach((size, at) => {
    const cell = make(grid, "div", { class: `size${size}` }, size === "0" ? "" : size);
    cell.classList.toggle("wrong", size !== others[at]);
    for (const [name, cells] of Object.entries(marks))
      cell.classList.toggle(name, cells.some(([row, column]) => at === (row - 1) * columns + column - 1));
  });
  make(holder, "figcaption", {}, caption);
}

function show(index) {
  current = Math.max(0, Math.min(steps.length - 1, index));
  const step = steps[current];
  if (!step) return $("step").hidden = true;
  $("heading").textContent = `${current + 1} of ${steps.length}: ${step.name ?? ""}`;
  $("facts").textContent = step.facts;
  $("alarm").textContent = step.alarm;
  $("step").classList.toggle("flagged", Boolean(step.alarm));
  $("previous").disabled = current === 0;
  $("next").disabled = current === steps.length - 1;
  $("figures").replaceChildren();
  if (step.picture) {
    const holder = make($("figures"), "figure", {});
    make(holder, "img", { src: `data:image/jpeg;base64,${step.picture}`, alt: "The frame" });
    make(holder, "figcaption", {}, "The frame");
  }
  const isFollowed = String(step.made) === String(step.click);
  const clicks = [step.made.length && `clicked ${step.made.join(" and ")}`, step.click && !isFollowed && `advised ${step.click}`];
  const marks = { made: step.made, advised: step.click ? [step.click] : [] };
  figure(["The reading", ...clicks.filter(Boolean)].join("; "), step.board, null, marks);
  if (isFollowed || !step.made.length) figure("The prediction", step.predicted, step.after);
  figure("What happened", step.after, isFollowed ? step.predicted : null);
  $("notes").replaceChildren();
  for (const note of step.notes) make($("notes"), "li", {}, note);
  moveCursor();
}

const nextFlagged = () => show(flagged.find(index => index > current) ?? flagged[0] ?? current);
const keys = {
  ArrowLeft: $("previous").onclick = () => show(current - 1),
  ArrowRight: $("next").onclick = () => show(current + 1),
  s: $("flagged").onclick = nextFlagged,
  S: nextFlagged,
  Home: () => show(0),
  End: () => show(Infinity),
};
addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
  $("step").scrollIntoView({ block: "nearest" });
});
addEventListener("resize", drawChart);
$("chart").onclick = event => {
  const at = (event.clientX - $("chart").getBoundingClientRect().left - x(0)) / (x(1) - x(0));
  show(points[Math.max(0, Math.min(points.length - 1, Math.round(at)))].index);
};
for (const link of document.querySelectorAll("[data-step]")) link.onclick = () => show(Number(link.dataset.step));
$("tank").hidden = points.every(point => point.tank === null);
$("flagged").disabled = !flagged.length;
$("flagged").title = flagged.length ? "" : "No move is flagged";
drawChart();
show(0);
