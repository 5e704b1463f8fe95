// The ways to bring a board to Analyse: a screenshot, typed text, an empty board, or a phone.
import { addressOf } from "./address.js";
import { about, get, post, reporting, tell, upload } from "./api.js";
import { h } from "./dom.js";
import { tr } from "./translation.js";

const EMPTY = Array(6).fill("000000").join("/");
let latest = null;  // screenshot, which then need not be fetched again

export async function openScreenshot(file) {
  tell(tr("Reading the screenshot…"));
  const { key, board, maxSize, rules, profile, doubts, why } = latest = await upload("screenshots", file, "screenshot");
  location.hash = addressOf({ shot: key, board, max: maxSize, rules, rulesFrom: rules && profile, doubts: why && !doubts?.length ? "all" : doubts });
}

export const screenshotOf = async (key, signal) => latest?.key === key ? latest : get(`screenshots/${encodeURIComponent(key)}`, signal);

const openText = reporting(async text => { location.hash = addressOf(await post("board", { text })); });

// A big invitation when there is no board yet, and else a card beside it.
export function sources(isFirst) {
  const file = h("input#file", { type: "file", accept: "image/*", hidden: true });
  file.onchange = reporting(async () => {
    const [chosen] = file.files;
    file.value = "";
    if (chosen) await openScreenshot(chosen);
  });
  const text = h("textarea#typed.grow", { rows: 1, placeholder: "043003/413323/312324/…", "aria-label": tr("A board as text"), spellcheck: "false" });
  text.onkeydown = event => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    openText(text.value);
  };
  const choose = h(`button#choose${isFirst ? ".primary" : ""}`, { onclick: () => file.click() }, tr("Choose a screenshot"));
  const limit = tr("Up to {limit} MB. It is read on this app's computer, and is not saved.", { limit: about.maxBytes.screenshot >> 20 });
  return h(
    `section#sources.card${isFirst ? ".first" : ""}`,
    isFirst
      ? h("div.zone", h("h1", tr("Which drop should you tap?")), h("p", tr("Paste or drop a screenshot of your game here.")), choose, h("p.quiet.small", limit))
      : h("h2", tr("Another board")),
    h(
      "div.row", !isFirst && choose, file,
      h("a#draw.button", { href: addressOf({ board: EMPTY, isEditing: true }) }, tr("Draw a board")),
      isFirst && h("button#example", { onclick: () => openText("preset1") }, tr("Try an example")),
    ),
    h("div.row", text, h("button#open", { onclick: () => openText(text.value) }, tr("Open"))),
    h("p.quiet.small", tr("Type the drops' sizes row by row, with 0 for an empty cell and / between rows.")),
    isFirst && about.phone && h(
      "div#phone.row",
      h("img", { src: about.phone.qrCode, alt: tr("A QR code of the phone's address") }),
      h("div.grow", h("h2", tr("On your phone")), h("p", tr("Scan this on the same Wi-Fi. The phone gets Analyse, and nothing else.")), h("p.quiet.small", about.phone.url)),
    ),
  );
}
