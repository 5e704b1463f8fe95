// The app's frame: its pages, and the address that says which one shows.
import { showAnalyse } from "./analyse.js";
import { about, reporting, tell } from "./api.js";
import { fill, h } from "./dom.js";
import { showFrame } from "./frame.js";
import { showReview } from "./games.js";
import { live } from "./live.js";
import { showPlay } from "./play.js";
import { openScreenshot } from "./sources.js";
import { tr } from "./translation.js";

const PAGES = { analyse: [tr("Analyse"), showAnalyse], review: [tr("Review"), showReview], play: [tr("Play"), showPlay] };
const main = document.querySelector("main"), nav = document.querySelector("nav");
const links = Object.fromEntries(about.pages.map(name => [name, h("a", { href: `#${name}` }, PAGES[name][0])]));
let leaving = new AbortController(), shown = null;

// While the bot searches this screen, it could take another page's board for the game.
const isConfined = () => Boolean(live.run?.sharesDesktop && !live.run.isOver);

function route() {
  const [wanted, query] = location.hash.slice(1).split("?");
  const name = shown = isConfined() ? "play" : Object.hasOwn(links, wanted) ? wanted : "analyse";
  leaving.abort();
  leaving = new AbortController();
  for (const [other, link] of Object.entries(links)) link.setAttribute("aria-current", other === name ? "page" : "false");
  tell();
  scrollTo(0, 0);
  reporting(PAGES[name][1])(main, new URLSearchParams(query), leaving.signal);
}

const takeFile = reporting(async (event, files) => {
  if (!files.length) return;
  event.preventDefault();
  if (!isConfined()) await openScreenshot(files[0]);
});

fill(nav, Object.values(links));
// Analyse is come back to as it was left, and its own link begins afresh.
nav.addEventListener("click", event => {
  if (shown === "analyse") links.analyse.href = event.target === links.analyse ? "#analyse" : location.hash || "#analyse";
});
addEventListener("hashchange", route);
addEventListener("paste", event => takeFile(event, event.clipboardData.files));
addEventListener("drop", event => takeFile(event, event.dataTransfer.files));
addEventListener("input", event => event.target.type === "file" || tell());
addEventListener("dragover", event => event.preventDefault());
live.addEventListener("change", () => {
  nav.hidden = isConfined();
  links.play.classList.toggle("running", Boolean(live.run && !live.run.isOver));
  document.querySelector("#closed").hidden = !live.isClosed;
  if (isConfined() && shown !== "play") location.hash = "play";
});
if (links.play) live.connect();
showFrame();
route();
