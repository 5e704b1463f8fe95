// The tank and the rules that a position rests on, each with its source, and the way to change them.
import { about } from "./api.js";
import { fill, h } from "./dom.js";
import { tr } from "./translation.js";

const TANKS = { read: tr("read from the screenshot"), game: tr("from your game"), "": tr("given by you") };

export class Basis {
  constructor(change) {
    this.tank = h("input#tank", { type: "number", min: 0, max: 9999, inputmode: "numeric", required: true });
    this.tank.onchange = () => this.tank.reportValidity() && change({ tank: this.tank.valueAsNumber, tankFrom: "" });
    this.rules = h("select#rules");
    this.rules.onchange = () => change({ rules: this.rules.value, rulesFrom: this.rules.value === this.own?.rules ? this.own.rulesFrom : "" });
    [this.tankSource, this.rulesSource] = [h("span#tank-source.source"), h("span#rules-source.source")];
    this.element = h("section#basis.card", h("label", tr("Tank at the start"), this.tank, this.tankSource), h("label", tr("Rules"), this.rules, this.rulesSource));
  }

  show({ tank, tankFrom, rules, rulesFrom }, startTank, isReading) {
    if (document.activeElement !== this.tank) this.tank.value = startTank;
    this.tankSource.textContent = tank !== null ? TANKS[tankFrom] ?? TANKS[""] : isReading ? tr("assumed, while the screenshot is read") : tr("assumed");
    this.rulesSource.textContent = !rules ? tr("assumed: naming them may gain more") : rulesFrom === "game" ? tr("from your game")
      : rulesFrom ? tr("from the profile {name}", { name: rulesFrom }) : tr("given by you");
    this.tankSource.classList.toggle("assumed", tank === null);
    this.rulesSource.classList.toggle("assumed", !rules);
    if (rules && !about.rules.includes(rules)) this.own = { rules, rulesFrom };
    const choices = [["", tr("Any known game")], ...this.own ? [[this.own.rules, tr("This game's own")]] : [], ...about.rules.map(name => [name, name])];
    if (choices.length !== this.rules.length) fill(this.rules, choices.map(([value, name]) => h("option", { value }, name)));
    if (document.activeElement !== this.rules) this.rules.value = rules;
  }
}
