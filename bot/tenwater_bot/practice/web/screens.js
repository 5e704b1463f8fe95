// What the page shows around the board: the counters, the notices, and the pages before the game.
const $ = selector => document.querySelector(selector);

export class Screens {
  // `counter` is how the tank shows: label, inline, words, flask or none.
  constructor(words, counter, payouts) {
    Object.assign(this, { words, counter });
    $("#payouts").textContent = words.payouts(payouts);
    document.documentElement.lang = words.language;
    document.title = words.title;
    $("#board").ariaLabel = words.board;
    document.body.dataset.counter = counter;
    for (const element of document.querySelectorAll("[data-says]")) element.textContent = words[element.dataset.says];
  }

  showNumbers({ level, tank }) {
    $("#level").textContent = level;
    $("#tank").textContent = ["inline", "words"].includes(this.counter) ? this.words[this.counter](tank) : tank;
  }

  // `look` is card, sign, picture, banner or lost. With none, the notice closes.
  showNotice(look, title = "", text = "") {
    $("#notice").hidden = !look;
    $("#notice").className = look ?? "";
    $("#notice h2").textContent = title;
    $("#notice p").textContent = text;
    $("#notice button").textContent = look === "lost" ? this.words.again : this.words.next;
    if (look === "lost") $("#notice button").scrollIntoView({ block: "nearest" });
    if (look) this.announce(`${title} ${text}`);
  }

  // For a screen reader.
  announce(text) {
    $("#status").textContent = text;
  }

  // Shows the title and then the instructions, and resolves when the player has passed both.
  async showMenu() {
    const { name, start, instructions, help, play, left } = this.words;
    $("main").hidden = true;
    $("#menu").hidden = false;
    $("#exit").onclick = () => $("#menu").replaceChildren(left);
    for (const [title, text, button] of [[name, "", start], [instructions, `${help} ${$("#payouts").textContent}`, play]]) {
      $("#menu h1").textContent = title;
      $("#menu p").textContent = text;
      $("#start").textContent = button;
      await new Promise(resolve => { $("#start").onclick = resolve; });
    }
    $("main").hidden = false;
    $("#menu").hidden = true;
  }
}
