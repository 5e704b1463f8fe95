// The game: deals, clicks, the tank and the notices. docs/playing.md lists the URL options.
import { chain, refund } from "./chains.js";
import { Painter } from "./painter.js";
import { seeded } from "./random.js";
import { Screens } from "./screens.js";
import { SKINS } from "./skins.js";
import { LANGUAGES } from "./words.js";

const BANNER_MS = 1500;

const $ = selector => document.querySelector(selector);
const options = new URLSearchParams(location.search);
const pick = (choices, name) => Object.hasOwn(choices, options.get(name)) ? choices[options.get(name)] : Object.values(choices)[0];
const positive = name => Math.max(0, Number(options.get(name))) || null;

const rules = pick(await (await fetch("rules.json")).json(), "rules");
const payouts = { ...rules.payouts, ...pick(await (await fetch("payouts.json")).json(), "pays") };
const levelEnd = options.has("alerts") ? "alert" : options.get("end") ?? "card";
const words = pick(LANGUAGES, "language");
const screens = new Screens(words, options.get("counter") ?? "label");
const skin = pick(SKINS, "skin");
const speed = positive("speed") ?? 1;
const random = seeded(options.has("seed") ? Number(options.get("seed")) : Date.now() % 2 ** 31);
const painter = new Painter($("#board"), skin);

export const game = { cells: [], level: 1, tank: 0, notice: null, chain: null, moving: false };

// Fewer and smaller drops as the levels go by, with one in every outer row and column.
function deal() {
  const harder = Math.min(3, Math.floor(game.level / 2));
  const counts = [8 + harder, 3 + Math.min(1, harder), 7, 9 - harder, 9 - Math.min(1, harder)];
  const outer = [at => at < 6, at => at >= 30, at => at % 6 === 0, at => at % 6 === 5];
  do {
    game.cells = counts.flatMap((count, size) => Array.from({ length: count }, () => [random(), size]))
      .sort((a, b) => a[0] - b[0]).map(([, size]) => size);
  } while (!outer.every(line => game.cells.some((size, at) => size && line(at))));
  showNotice(null);
}

function newGame() {
  Object.assign(game, { level: 1, tank: Math.ceil(positive("tank") ?? payouts.start), chain: null });
  deal();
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
  if (at === null || game.notice || game.chain || game.tank < 1 || !(game.cells[at] || rules.empty_click)) return;
  game.tank--;
  if (!game.tank && payouts.ends_at_zero) return lose();
  if (game.cells[at] < 4) {
    game.cells[at]++;
  } else {
    const drops = game.cells.filter(Boolean).length, steps = chain(game.cells, at, rules);
    game.chain = { drops, steps, step: steps.next().value, elapsed: 0, paid: 0 };
  }
  wake();
}

// Moves the chain on, and returns where its droplets are.
function fly(seconds) {
  const running = game.chain;
  for (running.elapsed += seconds; running.step && running.elapsed >= running.step.seconds;) {
    running.elapsed -= running.step.seconds;
    running.step = running.steps.next().value;
  }
  const due = refund(payouts, running.drops - game.cells.filter(Boolean).length);
  pay(due - running.paid);
  running.paid = due;
  if (!running.step) game.chain = null;
  const part = running.elapsed / running.step?.seconds;
  return running.step?.flying.map(([origin, way, from, to]) => [origin, way, from + (to - from) * part]) ?? [];
}

function finish() {
  if (game.cells.some(Boolean)) return game.tank < 1 && lose();
  const before = game.tank;
  if (payouts.reset) game.tank = payouts.start;
  else pay(payouts.level);
  game.level++;
  if (levelEnd === "alert") {
    game.notice = "alert";
    return setTimeout(() => { alert(words.cleared); deal(); }, 200);
  }
  if (levelEnd === "banner") setTimeout(deal, BANNER_MS);
  showNotice("cleared", words.cleared, words.earned(Math.max(0, game.tank - before)));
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

for (const [name, colour] of Object.entries(skin.colours)) document.body.style.setProperty(`--${name}`, colour);
for (const name of Object.keys(SKINS)) {
  const query = new URLSearchParams({ ...Object.fromEntries(options), skin: name });
  $("nav").append(Object.assign(document.createElement("a"), { href: `?${query}`, textContent: name }));
}
$("#board").addEventListener("pointerdown", event => event.button || click(painter.cellAt(event)));
$("#notice").addEventListener("click", () => game.notice === "cleared" && deal());
$("#restart").addEventListener("click", newGame);
requestAnimationFrame(() => requestAnimationFrame(() => fetch("shown")));  // the demo waits for this
(options.has("title") ? screens.showMenu() : Promise.resolve()).then(() => {
  addEventListener("resize", wake);
  newGame();
});
