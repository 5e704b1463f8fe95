// The Play page's form: where the game is, and how to play it.
import { about, post, reporting } from "./api.js";
import { fill, h } from "./dom.js";
import { live } from "./live.js";
import { tr } from "./translation.js";

// Each source's name, what it means, and the label and the example of its field.
const SOURCES = {
  practice: [tr("Practice game"), tr("Built in. Nothing to set up.")],
  screen: [tr("This screen"), tr("The game is open in another window. The bot takes your mouse.")],
  address: [tr("An address"), tr("The bot opens the page in a browser of its own."), tr("The game's address"), "https://example.com/ten-drops"],
  file: [tr("A file"), tr("An HTML file, a folder or a Flash file on this computer."), tr("The game's file or folder"), ""],
  phone: [tr("A phone"), tr("An Android phone or emulator, with USB debugging on."), tr("Its serial or address, if there are several"), "127.0.0.1:5555"],
};

export class Order {
  constructor() {
    this.places = {};
    this.place = h("input#place.grow", { spellcheck: "false", oninput: () => { this.places[this.source] = this.place.value; } });
    [this.label, this.asPhone] = [h("label", { for: "place" }), h("input#as-phone", { type: "checkbox" })];
    this.browse = h("button#browse", { onclick: () => this.#browse(this.place.value) }, tr("Browse…"));
    this.field = h("div", this.label, h("div.row", this.place, this.browse));
    this.phoneOption = h("label.check", this.asPhone, tr("Open it as a phone would"));
    this.levels = h("input#levels", { type: "number", min: 1, placeholder: tr("No limit") });
    this.rules = h("select#known-rules", h("option", { value: "" }, tr("Learn them")), about.rules.map(name => h("option", name)));
    this.profile = h("select#profile");
    this.own = [h("label", tr("Rules"), this.rules), h("label", tr("Profile"), this.profile)];
    this.chooser = h("dialog#chooser.card");
    const choices = Object.entries(SOURCES).map(([value, [name, text]], index) => h(
      "label.choice", h("input", { type: "radio", name: "source", value, checked: !index, onchange: () => this.#choose(value) }), h("b", name), h("span.quiet.small", text),
    ));
    const start = hint => () => this.levels.reportValidity() && live.send("start", { ...this.where, hint, levels: this.levels.valueAsNumber || null, rules: this.rules.value });
    this.element = h(
      "section#order.card",
      h("h1", tr("Where is the game?")),
      h("div.choices", { role: "radiogroup", "aria-label": tr("Where the game is") }, choices),
      this.field,
      this.phoneOption,
      h("div.options", h("label", tr("Levels to clear"), this.levels), this.own),
      h("div.row", h("button#start.primary", { onclick: start(false) }, tr("▶ Play")), h("button#hints", { onclick: start(true) }, tr("Hints")),
        h("span.quiet.small", tr("With Hints you play, and the bot only advises."))),
      this.chooser,
    );
    this.#choose("practice");
  }

  get where() {
    return { source: this.source, place: this.place.value, as_phone: this.asPhone.checked, profile: this.profile.value };
  }

  showProfiles(names) {
    const chosen = this.profile.value;
    fill(this.profile, h("option", { value: "" }, tr("Find it")), names.map(name => h("option", { value: name, selected: name === chosen }, name)));
  }

  #choose(source) {
    const [, , label = "", example = ""] = SOURCES[this.source = source];
    Object.assign(this.place, { placeholder: example, value: this.places[source] ?? "" });
    this.label.textContent = label;
    this.field.hidden = !label;
    this.browse.hidden = source !== "file";
    this.phoneOption.hidden = !["address", "file"].includes(source);
    for (const option of this.own) option.hidden = source === "practice";
  }

  #browse = reporting(async name => {
    const { path, parent, entries } = await post("folder", { name });
    const take = chosen => { this.place.value = this.places.file = chosen; this.chooser.close(); };
    const entry = it => h("button", { onclick: () => it.isFolder ? this.#browse(it.path) : take(it.path) }, it.isFolder ? `${it.name}/` : it.name);
    fill(
      this.chooser,
      h("h2", path),
      h("div.entries", parent !== path && entry({ name: "..", path: parent, isFolder: true }), entries.map(entry)),
      h("div.row", h("button.primary", { onclick: () => take(path) }, tr("Use this folder")), h("button", { onclick: () => this.chooser.close() }, tr("Cancel"))),
    );
    this.chooser.open ? this.chooser.querySelector("button").focus() : this.chooser.showModal();
  });
}
