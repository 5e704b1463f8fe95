// The Play page's list of profiles.
import { about, apiAddress, get, post, reporting, tell, upload } from "./api.js";
import { fill, h } from "./dom.js";
import { tr, trPlural } from "./translation.js";

export class Profiles {
  // `order` is the form, whose source the wizard is opened on.
  constructor(order) {
    this.order = order;
    this.list = h("div");
    const file = h("input#import-file", { type: "file", accept: ".json,application/json", hidden: true });
    file.onchange = this.#changing(async () => {
      const [chosen] = file.files;
      file.value = "";
      if (chosen) tell(tr("Imported as {name}. The bot will ask before it first takes your mouse for it.", { name: await upload("profiles/import", chosen, "profile") }));
    });
    this.element = h(
      "section#profiles.card",
      h("div.row", h("h2.grow", tr("Profiles")), h("button#import", { onclick: () => file.click() }, tr("Import")), h("button#wizard", { onclick: () => this.#wizard("") }, tr("Open the wizard")), file),
      h("p.quiet.small", tr("A profile is what the bot remembers about one version of the game. If the bot misreads your game, choose where it is above, and open the wizard. An imported file may have {limit} MB.", { limit: about.maxBytes.profile >> 20 })),
      this.list,
    );
  }

  refresh = reporting(async () => {
    const profiles = await get("profiles");
    this.order.showProfiles(profiles.filter(it => !it.error).map(it => it.profile));
    fill(this.list, profiles.length ? profiles.map(it => this.#row(it)) : h("p", tr("None yet. The bot saves one for each new game that it plays.")));
  });

  #changing(work) {
    return reporting(async (...given) => {
      await work(...given);
      await this.refresh();
    });
  }

  #wizard = this.#changing(async profile => {
    const { where } = this.order;
    tell(tr("The wizard is opening in a window of its own."));
    tell(await post("wizard", { ...where, source: where.source === "practice" ? "screen" : where.source, profile }));
  });

  #row({ profile: name, rules, moves, error }) {
    const row = h("div.profile.row"), button = (text, onclick) => h("button", { onclick, "aria-label": `${text} ${name}` }, text);
    const cancel = () => h("button", { onclick: () => { show(); row.querySelector("button").focus(); } }, tr("Cancel"));
    const rename = () => {
      const input = h("input.grow", { value: name, maxlength: 64, "aria-label": tr("The new name") });
      const save = h("button.primary", { onclick: this.#changing(() => post("profiles/rename", { name, new_name: input.value })) }, tr("Save"));
      input.onkeydown = event => { if (event.key === "Enter") save.click(); };
      fill(row, input, save, cancel());
      input.select();
    };
    const remove = () => {
      const sure = h("button.danger", { onclick: this.#changing(() => post("profiles/remove", { name })) }, tr("Remove"));
      fill(row, h("p.grow", tr("Remove {name}? The bot will learn that game afresh.", { name })), sure, cancel()).lastChild.focus();
    };
    const address = apiAddress(`profiles/export?${new URLSearchParams({ name })}`);
    const show = () => fill(
      row,
      h("div.grow", h("b", name), error ? h("p.bad.small", error) : h("p.quiet.small", trPlural("Rules {rules}, {count} move seen", "Rules {rules}, {count} moves seen", moves, { rules }))),
      h(
        "div.row",
        !error && [button(tr("Wizard"), () => this.#wizard(name)), button(tr("Rename"), rename)],
        h("a.button", { href: address, download: `${name}.json`, "aria-label": tr("Export {name}", { name }) }, tr("Export")),
        button(tr("Remove"), remove),
      ),
    );
    return show();
  }
}
