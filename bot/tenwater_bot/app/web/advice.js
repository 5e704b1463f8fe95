// What the search has found, in words and as marks on the board.
import { isCell } from "./board.js";
import { counted, h, sentence } from "./dom.js";

const signed = number => `${number < 0 ? "−" : "+"}${counted(Math.abs(number), "drop")}`;

// Returns how a cell shows its cost.
export function costOf({ costs, proven, bounds, disputed }, cell, at) {
  if (bounds[at] === null) return { marks: ["costly", "proven"], badge: "✕", says: "The board cannot be cleared after this click" };
  if (costs[at] === null) return { marks: [], badge: "?", says: "No way to clear the board has been found after this click" };
  const cost = costs[at], isDisputed = disputed.some(it => isCell(it, cell)), isProven = proven[at] && !isDisputed;
  const basis = isDisputed ? "at worst, since this chain differs between games" : isProven ? "proven" : "not proven";
  return {
    marks: [["free", "cheap"][cost] ?? "costly", isProven && "proven"],
    badge: (isDisputed ? "~" : "") + (cost ? `−${cost}` : "0"),
    says: `Costs ${cost ? counted(cost, "drop") : "nothing"} (${basis})`,
  };
}

export function planText({ plan, net, verdict, isDone }) {
  const [first] = plan, times = plan.findIndex(cell => !isCell(cell, first)), repeats = times < 0 ? plan.length : times;
  return [
    h("h2#next-tap", first ? `Tap row ${first[0]}, column ${first[1]}${repeats > 1 ? `, ${repeats} times` : ""}` : "There is no move"),
    h("ol#plan", plan.map(cell => h("li", String(cell)))),
    h(`p#verdict${net === null ? ".bad" : ""}`, net !== null && h("b", `${counted(plan.length, "tap")}, ${signed(net)}. `), sentence(verdict)),
    h("p#depth.quiet.small", { "data-done": Boolean(isDone) }, isDone ? "The search has ended." : "Searching deeper…"),
  ];
}

// Says how a puzzle stands, without giving the answer away.
export function puzzleText({ goal, at }, { tank }, isCleared, found) {
  const reach = isCleared ? tank : found && found.net !== null ? tank + found.net : null;
  const isSure = isCleared || found?.bounds.every(bound => bound === null || tank + bound < goal);
  const [tone, text] =
    !at ? ["", `Clear the board with ${counted(goal, "drop")} in the tank.`]
    : reach !== null && reach >= goal ? [".good", isCleared ? "Solved." : "A best move. Go on."]
    : !isSure && !found?.isDone ? [".quiet", "Checking your move…"]
    : reach === null ? [".bad", "No way to clear the board was found from here. Undo, and try another move."]
    : [".bad", `That costs ${counted(goal - reach, "drop")}${isSure ? "" : ", by the best plan found"}. Undo, and try another move.`];
  return [h("h2", "Find the better move"), h(`p#puzzle.verdict${tone}`, text)];
}

export function costLegend() {
  const sign = (marks, badge, text) => h("span", h(`span.sign.${marks}`, h("span.badge", badge)), text);
  return h(
    "p#signs.quiet.small", "Drops that a tap costs against the best move:",
    sign("free.proven", "0", "proven"), sign("cheap", "−1", "not proven yet"), sign("cheap", "~", "differs between games"),
    sign("unknown", "?", "no win found"), sign("costly.proven", "✕", "loses"),
  );
}
