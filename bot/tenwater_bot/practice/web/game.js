// The game: deals, clicks, the tank and the notices. docs/playing.md lists the URL options.
import { chain, refund } from "./chains.js";
import { Controls } from "./controls.js";
import { Painter } from "./painter.js";
import { seeded } from "./random.js";
import { save, saved } from "./saved.js";
import { Screens } from "./screens.js";
import { SKINS } from "./skins.js";
import { LANGUAGES } from "./words.js";

const BANNER_MS = 1500;

const $ = selector => document.querySelector(selector);
const options = new URLSearchParams(location.search);
const pick = (choices, name) => Object.hasOwn(choices, options.get(name)) ? choices[options.get(name)] : Object.values(choices)[0];
const positive = name => Math.max(0, Number(options.get(name))) || null;

const size = options.get("size")?.match(/^([3-9]|1[0-2])x([3-9]|1[0-2])$/);
const rules = { ...pick(await (await fetch("rules.json")).json(), "rules"), ...size && { rows: +size[1], columns: +size[2] } };
const { rows, columns } = rules;
const payouts = { ...rules.payouts, ...pick(await (await fetch("payouts.json")).json(), "pays") };
const levelEnd = options.has("alerts") ? "alert" : options.get("end") ?? "card";
const words = pick(LANGUAGES, "language");
const screens = new Screens(words, options.get("counter") ?? "label", payouts);
const speed = positive("speed") ?? 1;
const random = seeded(options.has("seed") ? Number(options.get("seed")) : Date.now() % 2 ** 31);
const painter = new Painter($("#board"), rules);
const controls = new Controls({ rows, columns, cellAt: event => painter.cellAt(event), onClick: click, onCursor: describe });

export const game = { cells: [], level: 1, tank: 0, bursts: 0, notice: null, chain: null, moving: false };
let banner = null;  // the timer that deals the next level

// Saves the game at rest, with the click that is about to be made. A reload makes that click again.
function keep(clicked = null) {
  const { cells, level, tank, bursts } = game;
  save({ game: { cells, level, tank, bursts }, random: random.state, clicked });
}

function resume(kept) {
  Object.assign(game, kept.game);
  random.state = kept.random;
  if (kept.clicked !== null) click(kept.clicked);
  wake();
}

// Fewer and smaller drops as the levels go by, with one in every outer row and column.
function deal() {
  clearTimeout(banner);
  const harder = Math.min(3, Math.floor(game.level / 2));
  const of36 = [8 + harder, 3 + Math.min(1, harder), 7, 9 - harder, 9 - Math.min(1, harder)];
  const counts = of36.slice(0, rules.max_size + 1).map(count => Math.round(count * rows * columns / 36));
  counts[0] += rows * columns - counts.reduce((sum, count) => sum + count);
  const outer = [at => at < columns, at => at >= (rows - 1) * columns, at => at % columns === 0, at => (at + 1) % columns === 0];
  do {
    game.cells = counts.flatMap((count, size) => Array.from({ length: count }, () => [random(), size]))
      .sort((a, b) => a[0] - b[0]).map(([, size]) => size);
  } while (!outer.every(line => game.cells.some((size, at) => size && line(at))));
  showNotice(null);
  keep();
}

function newGame() {
  Object.assign(game, { level: 1, bursts: 0, tank: Math.ceil(positive("tank") ?? payouts.start), chain: null });
  dealOnClick();
}

function dealOnClick() {
  deal();
  controls.dealt();
}

function pay(drops) {
  game.tank = Math.max(game.tank, Math.min(game.tank + drops, payouts.cap ?? Infinity));
}

function showNotice(kind, title, text) {
  game.notice = kind;
  screens.showNotice(kind === "cleared" ? levelEnd : kind, title, text);
  wake();
}

function lose() {
  showNotice("lost", words.lost, words.reached(game.level));
}

function click(at) {
  if (game.notice || game.chain || game.tank < 1 || !(game.cells[at] || rules.empty_click)) return;
  keep(at);
  game.tank--;
  if (!game.tank && payouts.ends_at_zero) return lose();
  if (game.cells[at] < rules.max_size) {
    game.cells[at]++;
  } else {
    const drops = game.cells.filter(Boolean).length, steps = chain(game.cells, at, rules);
    game.chain = { drops, steps, step: steps.next().value, elapsed: 0, paid: 0 };
  }
  wake();
}

function describe(at) {
  if (at !== null) screens.announce(words.cell(Math.floor(at / columns) + 1, at % columns + 1, game.cells[at], game.tank));
}

// Moves the chain on, and returns where its droplets are.
function fly(seconds) {
  const running = game.chain;
  for (running.elapsed += seconds; running.step && running.elapsed >= running.step.seconds;) {
    running.elapsed -= running.step.seconds;
    running.step = running.steps.next().value;
  }
  const bursts = running.drops - game.cells.filter(Boolean).length, due = refund(payouts, bursts, game.bursts);
  pay(due - running.paid);
  running.paid = due;
  if (!running.step) Object.assign(game, { chain: null, bursts: game.bursts + bursts });
  const part = running.elapsed / running.step?.seconds;
  return running.step?.flying.map(([origin, way, from, to]) => [origin, way, from + (to - from) * part]) ?? [];
}

// Pays for a cleared level, and returns in words what was really paid.
function payLevel() {
  const before = game.tank;
  if (payouts.reset) return words.refilled(game.tank = payouts.start);
  pay(payouts.level);
  const paid = game.tank - before;
  return words.earned(paid) + (paid < payouts.level ? ` ${words.full}` : "");
}

function finish() {
  if (game.cells.some(Boolean)) return game.tank < 1 ? lose() : describe(controls.cursor);
  const reward = payLevel();
  game.level++;
  if (levelEnd === "alert") {
    game.notice = "alert";
    return setTimeout(() => { alert(`${words.cleared}\n${reward}`); dealOnClick(); }, 200);
  }
  if (levelEnd === "banner") banner = setTimeout(deal, BANNER_MS);
  showNotice("cleared", words.cleared, reward);
}

let lastFrame = 0;

function frame(time) {
  const seconds = Math.min(0.1, Math.max(0, time - lastFrame) / 1000) * speed;
  const droplets = game.chain ? fly(seconds) : [];
  lastFrame = time;
  game.moving = painter.paint(game.cells, droplets, game.level, seconds) || Boolean(game.chain);
  screens.showNumbers(game);
  if (game.moving) requestAnimationFrame(frame);
  else if (!game.notice) finish();
}

function wake() {
  if (game.moving) return;
  game.moving = true;
  lastFrame = performance.now();
  requestAnimationFrame(frame);
}

function setSkin(skin) {
  painter.setSkin(skin);
  for (const [name, colour] of Object.entries(skin.colours)) document.body.style.setProperty(`--${name}`, colour);
  for (const link of $("nav").children) link.ariaCurrent = SKINS[link.textContent] === skin ? "true" : null;
}

for (const [name, skin] of Object.entries(SKINS)) {
  const href = `?${new URLSearchParams({ ...Object.fromEntries(options), skin: name })}`;
  const onclick = event => {
    event.preventDefault();
    history.replaceState(null, "", href);
    setSkin(skin);
    wake();
  };
  $("nav").append(Object.assign(document.createElement("a"), { href, textContent: name, onclick }));
}
for (const name of ["rows", "columns"]) document.body.style.setProperty(`--${name}`, rules[name]);
document.body.style.setProperty("--span", Math.max(rows, columns) + 2 / 3);
setSkin(pick(SKINS, "skin"));
$("#notice").addEventListener("click", event => {
  if (game.notice === "lost" && event.target.closest("button")) newGame();
  else if (game.notice === "cleared" && levelEnd !== "banner") dealOnClick();
});
$("#restart").addEventListener("click", newGame);
requestAnimationFrame(() => requestAnimationFrame(() => fetch("shown")));  // the demo waits for this
const kept = saved();
(options.has("title") && !kept ? screens.showMenu() : Promise.resolve()).then(() => {
  addEventListener("resize", wake);
  kept ? resume(kept) : newGame();
});
