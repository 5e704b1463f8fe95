// What the search has found, in words and as marks on the board.
import { isCell } from "./board.js";
import { h } from "./dom.js";
import { listed, sentence, tr, trPlural } from "./translation.js";

// Returns how a cell shows its cost.
export function costOf({ costs, proven, bounds, disputed }, cell, at) {
  if (bounds[at] === null) return { marks: ["costly", "proven"], badge: "✕", says: tr("The board cannot be cleared after this click") };
  if (costs[at] === null) return { marks: [], badge: "?", says: tr("No way to clear the board has been found after this click") };
  const cost = costs[at], isDisputed = disputed.some(it => isCell(it, cell)), isProven = proven[at] && !isDisputed;
  const price = cost ? trPlural("Costs {count} drop", "Costs {count} drops", cost) : tr("Costs nothing");
  const basis = isDisputed ? tr("at worst, since this chain differs between games") : isProven ? tr("proven") : tr("not proven");
  return {
    marks: [["free", "cheap"][cost] ?? "costly", isProven && "proven"],
    badge: (isDisputed ? "~" : "") + (cost ? `−${cost}` : "0"),
    says: tr("{statement} ({remark})", { statement: price, remark: basis }),
  };
}

export function planText({ plan, net, verdict, isDone }) {
  const [first] = plan, times = plan.findIndex(cell => !isCell(cell, first)), repeats = times < 0 ? plan.length : times;
  const place = { row: first?.[0], column: first?.[1], times: repeats };
  const next = !first ? tr("There is no move") : repeats > 1 ? tr("Tap row {row}, column {column}, {times} times", place) : tr("Tap row {row}, column {column}", place);
  const drops = Math.abs(net), gain = net < 0 ? trPlural("−{count} drop", "−{count} drops", drops) : trPlural("+{count} drop", "+{count} drops", drops);
  const summary = sentence(listed([trPlural("{count} tap", "{count} taps", plan.length), gain]));
  return [
    h("h2#next-tap", next),
    h("ol#plan", plan.map(cell => h("li", String(cell)))),
    h(`p#verdict${net === null ? ".bad" : ""}`, net !== null && h("b", summary, " "), sentence(verdict)),
    h("p#depth.quiet.small", { "data-done": Boolean(isDone) }, isDone ? tr("The search has ended.") : tr("Searching deeper…")),
  ];
}

// Says how a puzzle stands, without giving the answer away.
export function puzzleText({ goal, at }, { tank }, isCleared, found) {
  const reach = isCleared ? tank : found && found.net !== null ? tank + found.net : null;
  const isSure = isCleared || found?.bounds.every(bound => bound === null || tank + bound < goal);
  const [tone, text] =
    !at ? ["", trPlural("Clear the board with {count} drop in the tank.", "Clear the board with {count} drops in the tank.", goal)]
    : reach !== null && reach >= goal ? [".good", isCleared ? tr("Solved.") : tr("A best move. Go on.")]
    : !isSure && !found?.isDone ? [".quiet", tr("Checking your move…")]
    : reach === null ? [".bad", tr("No way to clear the board was found from here. Undo, and try another move.")]
    : isSure ? [".bad", trPlural("That costs {count} drop. Undo, and try another move.", "That costs {count} drops. Undo, and try another move.", goal - reach)]
    : [".bad", trPlural("That costs {count} drop, by the best plan found. Undo, and try another move.", "That costs {count} drops, by the best plan found. Undo, and try another move.", goal - reach)];
  return [h("h2", tr("Find the better move")), h(`p#puzzle.verdict${tone}`, text)];
}

export function costLegend() {
  const sign = (marks, badge, text) => h("span", h(`span.sign.${marks}`, h("span.badge", badge)), text);
  return h(
    "p#signs.quiet.small", tr("Drops that a tap costs against the best move:"),
    sign("free.proven", "0", tr("proven")), sign("cheap", "−1", tr("not proven yet")), sign("cheap", "~", tr("differs between games")),
    sign("unknown", "?", tr("no win found")), sign("costly.proven", "✕", tr("loses")),
  );
}
