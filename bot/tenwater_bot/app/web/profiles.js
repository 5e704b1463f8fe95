// The Play page's list of profiles.
import { about, apiAddress, get, post, reporting, tell, upload } from "./api.js";
import { counted, fill, h } from "./dom.js";

export class Profiles {
  // `order` is the form, whose source the wizard is opened on.
  constructor(order) {
    this.order = order;
    this.list = h("div");
    const file = h("input#import-file", { type: "file", accept: ".json,application/json", hidden: true });
    file.onchange = this.#changing(async () => {
      const [chosen] = file.files;
      file.value = "";
      if (chosen) tell(`Imported as ${await upload("profiles/import", chosen, "profile")}. The bot will ask before it first takes your mouse for it.`);
    });
    this.element = h(
      "section#profiles.card",
      h("div.row", h("h2.grow", "Profiles"), h("button#import", { onclick: () => file.click() }, "Import"), h("button#wizard", { onclick: () => this.#wizard("") }, "Open the wizard"), file),
      h("p.quiet.small", "A profile is what the bot remembers about one version of the game. The wizard teaches it a game that it misreads, "
        + `where you have chosen above. An imported file may have ${about.maxBytes.profile >> 20} MB.`),
      this.list,
    );
  }

  refresh = reporting(async () => {
    const profiles = await get("profiles");
    this.order.showProfiles(profiles.filter(it => !it.error).map(it => it.profile));
    fill(this.list, profiles.length ? profiles.map(it => this.#row(it)) : h("p", "None yet. The bot saves one for each new game that it plays."));
  });

  #changing(work) {
    return reporting(async (...given) => {
      await work(...given);
      await this.refresh();
    });
  }

  #wizard = this.#changing(async profile => {
    const { where } = this.order;
    tell("The wizard is opening in a window of its own.");
    tell(await post("wizard", { ...where, source: where.source === "practice" ? "screen" : where.source, profile }));
  });

  #row({ profile: name, rules, moves, error }) {
    const row = h("div.profile.row"), button = (text, onclick) => h("button", { onclick, "aria-label": `${text} ${name}` }, text);
    const cancel = () => h("button", { onclick: () => { show(); row.querySelector("button").focus(); } }, "Cancel");
    const rename = () => {
      const input = h("input.grow", { value: name, maxlength: 64, "aria-label": "The new name" });
      const save = h("button.primary", { onclick: this.#changing(() => post("profiles/rename", { name, new_name: input.value })) }, "Save");
      input.onkeydown = event => { if (event.key === "Enter") save.click(); };
      fill(row, input, save, cancel());
      input.select();
    };
    const remove = () => {
      const sure = h("button.danger", { onclick: this.#changing(() => post("profiles/remove", { name })) }, "Remove");
      fill(row, h("p.grow", `Remove ${name}? The bot will learn that game afresh.`), sure, cancel()).lastChild.focus();
    };
    const address = apiAddress(`profiles/export?${new URLSearchParams({ name })}`);
    const show = () => fill(
      row,
      h("div.grow", h("b", name), error ? h("p.bad.small", error) : h("p.quiet.small", `Rules ${rules}, ${counted(moves, "move")} seen`)),
      h(
        "div.row",
        !error && [button("Wizard", () => this.#wizard(name)), button("Rename", rename)],
        h("a.button", { href: address, download: `${name}.json`, "aria-label": `Export ${name}` }, "Export"),
        button("Remove", remove),
      ),
    );
    return show();
  }
}
