// The Review page: the records, the past games, and one game's review.
import { addressOf } from "./address.js";
import { get } from "./api.js";
import { fill, h, table } from "./dom.js";
import { showReport } from "./report.js";

const puzzleAddress = ({ board, maxSize, tank, rules, better }) =>
  addressOf({ board, max: maxSize, tank, tankFrom: "game", rules, rulesFrom: "game", goal: better.at(-1).tank });

export async function showReview(root, query, signal) {
  if (!query.has("game")) return fill(root, history(await get("games", signal)));
  const report = h("div", h("p.card.waiting", "Reviewing the moves. A game of your own can take half a minute."));
  fill(root, h("p", h("a", { href: "#review" }, "← All games")), report);
  const content = await get(`games/${encodeURIComponent(query.get("game"))}`, signal).finally(() => fill(report));
  showReport(report, content, { puzzleAddress, signal });
}

function history({ games, total, records, legend, faults }) {
  const when = ({ key, when }) => key ? h("a", { href: `#review?game=${key}` }, when) : h("span", { title: "Its recording is not kept" }, when);
  const problems = faults.map(fault => h("p.bad", fault));
  if (!total) return h("section.card.empty", h("h1", "No games yet"), h("p", "Play a game with hints, and its mistakes will be shown here."), problems, h("a.button.primary", { href: "#play" }, "Go to Play"));
  return h(
    "div.report.history",
    h("h1", "Your games"),
    h("section.card", h("h2", "Records"), table("records", ["Profile", "By", "Games", "Level", "Score"], records.map(it => [it.profile, it.player, it.games, it.level, it.score]))),
    h(
      "section.card",
      h("h2", games.length < total ? `The last ${games.length} of ${total} games` : "Games"),
      table("past", ["When", "Profile", "By", "Level", "Score", "Clicks", "Time", "Ended"], games.map(it => [when(it), it.profile, it.player, it.level, it.score, it.clicks, it.time, it.ended])),
      h("p.quiet.small", "Choose a game's date to review it. One with no link has no recording left.", legend.map(text => [h("br"), text])),
      problems,
    ),
  );
}
