// The Review page: the records, the past games, and one game's review.
import { addressOf } from "./address.js";
import { get } from "./api.js";
import { fill, h, table } from "./dom.js";
import { showReport } from "./report.js";
import { tr } from "./translation.js";

const puzzleAddress = ({ board, maxSize, tank, rules, better }) =>
  addressOf({ board, max: maxSize, tank, tankFrom: "game", rules, rulesFrom: "game", goal: better.at(-1).tank });

export async function showReview(root, query, signal) {
  if (!query.has("game")) return fill(root, history(await get("games", signal)));
  const report = h("div", h("p.card.waiting", tr("Reviewing the moves. A game of your own can take half a minute.")));
  fill(root, h("p", h("a", { href: "#review" }, tr("← All games"))), report);
  const content = await get(`games/${encodeURIComponent(query.get("game"))}`, signal).finally(() => fill(report));
  showReport(report, content, { puzzleAddress, signal });
}

function history({ games, total, records, legend, faults }) {
  const when = ({ key, when }) => key ? h("a", { href: `#review?game=${key}` }, when) : h("span", { title: tr("Its recording is not kept") }, when);
  const problems = faults.map(fault => h("p.bad", fault));
  if (!total) return h("section.card.empty", h("h1", tr("No games yet")), h("p", tr("Play a game with hints, and its mistakes will be shown here.")), problems, h("a.button.primary", { href: "#play" }, tr("Go to Play")));
  return h(
    "div.report.history",
    h("h1", tr("Your games")),
    h("section.card", h("h2", tr("Records")), table("records", [tr("Profile"), tr("By"), tr("Games"), tr("Level"), tr("Score")], records.map(it => [it.profile, it.player, it.games, it.level, it.score]))),
    h(
      "section.card",
      h("h2", games.length < total ? tr("The last {count} of {total} games", { count: games.length, total }) : tr("Games")),
      table("past", [tr("When"), tr("Profile"), tr("By"), tr("Level"), tr("Score"), tr("Clicks"), tr("Time"), tr("Ended")], games.map(it => [when(it), it.profile, it.player, it.level, it.score, it.clicks, it.time, it.ended])),
      h("p.quiet.small", tr("Choose a game's date to review it. One with no link has no recording left."), legend.map(text => [h("br"), text])),
      problems,
    ),
  );
}
