// What is round every page: the language switch, the solver's progress, and the way to add the app to the launcher.
import { about, get, post, reporting, tell } from "./api.js";
import { fill, h } from "./dom.js";
import { tr } from "./translation.js";

const POLL_MS = 500;

export function showFrame() {
  const switches = Object.entries(about.languages ?? {}).filter(([code]) => code !== about.language).map(([language, name]) =>
    h("button#language.link", { lang: language, onclick: reporting(() => post("language", { language }).finally(() => location.reload())) }, name));
  document.querySelector("#top").append(...switches);
  const add = reporting(async () => tell(tr("The app is now among your programs. Its entry is {path}", { path: await post("launcher", {}) })));
  if (about.hasLauncher) fill(document.querySelector("footer"), h("button#launcher.link", { onclick: add }, tr("Add this app to my programs")));
  showProgress(about.progress);
}

// `share` is of the solver that is compiled, or null once all of it is.
function showProgress(share) {
  const banner = document.querySelector("#compiling");
  if ((banner.hidden = share === null)) return;
  banner.querySelector("progress").value = share;
  setTimeout(async () => showProgress(await get("about").then(it => it.progress, () => null)), POLL_MS);
}
