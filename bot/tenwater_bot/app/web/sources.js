// The ways to bring a board to Analyse: a screenshot, typed text, an empty board, or a phone.
import { addressOf } from "./address.js";
import { about, get, post, reporting, tell, upload } from "./api.js";
import { h } from "./dom.js";

const EMPTY = Array(6).fill("000000").join("/");
let latest = null;  // screenshot, which then need not be fetched again

export async function openScreenshot(file) {
  tell("Reading the screenshot…");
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
  const text = h("textarea#typed.grow", { rows: 1, placeholder: "043003/413323/312324/…", "aria-label": "A board as text", spellcheck: "false" });
  text.onkeydown = event => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    openText(text.value);
  };
  const choose = h(`button#choose${isFirst ? ".primary" : ""}`, { onclick: () => file.click() }, "Choose a screenshot");
  const limit = `Up to ${about.maxBytes.screenshot >> 20} MB. It is read on this app's computer, and is not saved.`;
  return h(
    `section#sources.card${isFirst ? ".first" : ""}`,
    isFirst
      ? h("div.zone", h("h1", "Which drop should you tap?"), h("p", "Paste or drop a screenshot of your game here."), choose, h("p.quiet.small", limit))
      : h("h2", "Another board"),
    h(
      "div.row", !isFirst && choose, file,
      h("a#draw.button", { href: addressOf({ board: EMPTY, isEditing: true }) }, "Draw a board"),
      isFirst && h("button#example", { onclick: () => openText("preset1") }, "Try an example"),
    ),
    h("div.row", text, h("button#open", { onclick: () => openText(text.value) }, "Open")),
    h("p.quiet.small", "Type the drops' sizes row by row, with 0 for an empty cell and / between rows."),
    isFirst && about.phone && h(
      "div#phone.row",
      h("img", { src: about.phone.qrCode, alt: "A QR code of the phone's address" }),
      h("div.grow", h("h2", "On your phone"), h("p", "Scan this on the same Wi-Fi. The phone gets Analyse, and nothing else."), h("p.quiet.small", about.phone.url)),
    ),
  );
}
