"""Records chains from a real game's own code, as the truth that named and fitted rules are tested against.

python scripts/record_chains.py ten-drops fixtures/chains/ten-drops.txt
python scripts/record_chains.py FOLDER fixtures/chains/bupt.txt      # a copy of BUPT-HJM/ten-drop
python scripts/record_chains.py FOLDER fixtures/chains/tenwater.txt  # a copy of dxalh/tenWater; it takes 15 minutes
python scripts/record_chains.py FOLDER fixtures/chains/sds.txt       # a copy of games/sds in Funnyrz/H5-Games
Each line is a board, a click and the board that the game made of it.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from support.clones import questions
from support.desk import Desk, wait_until
from support.games import WebGame
from support.ten_drops_chains import play_in_ten_drops
from tenwater_bot.game.board import CLASSIC, Board
from tenwater_bot.game.rules import SDS
from tenwater_bot.storage.files import write_atomically

# Runs in the page: sets each board, clicks, and steps the game's own frame function until the droplets are gone.
PLAY_IN_BUPT = """
window.EvenCompEllipse = () => {};
for (const [cells, [row, column]] of %s) {
  const drops = game.dropCollection, at = drop => Math.floor(drop.y / 100) * 6 + Math.floor(drop.x / 100);
  for (const drop of drops.dropArr) drop.generation = cells[at(drop)] || 6;
  drops.brokenArr = [];
  leftDropNum = 10;
  canvas.onclick({ preventDefault() {}, offsetX: column * 100 - 50, offsetY: row * 100 - 50 });
  while (drops.brokenArr.some(droplet => droplet.generation !== 6)) { drops.fly(); drops.process(); }
  for (const drop of drops.dropArr) cells[at(drop)] = drop.generation %% 6;
  (window.results ??= []).push(cells);
}
fetch("/referee", { method: "POST", body: JSON.stringify({ on: "results", results }) });"""
# Each droplet of this game has a timer of its own, so it is played in real time, in a few frames at once.
PLAY_IN_TENWATER = """
const asked = [...%s.entries()], results = [], pause = () => new Promise(done => setTimeout(done, 50));
async function play() {
  const frame = document.createElement("iframe");
  frame.style = "position: fixed; width: 1200px; height: 800px; visibility: hidden";
  frame.srcdoc = (await (await fetch("/index.html")).text()).split("</html>")[0];
  await new Promise(loaded => document.body.appendChild(frame).onload = loaded);
  const game = (await frame.contentWindow.eval(`import("${location.origin}/js/Game.js")`)).default;
  game.start = frame.contentWindow.alert = () => {};
  Object.defineProperty(game.wrap, "innerHTML", { set() {} });
  while (asked.length) {
    const [index, [cells, [row, column]]] = asked.shift();
    game.waterPolos.forEach((drop, at) => drop.level = cells[at]);
    game.water = 10;
    game.waterPolos[row * 6 + column - 7].div.click();
    while (game.bullets.length) await pause();
    results[index] = game.waterPolos.map(drop => drop.level);
  }
}
Promise.all(Array.from({ length: 5 }, play))
  .then(() => fetch("/referee", { method: "POST", body: JSON.stringify({ on: "results", results }) }));"""


# This game is stepped by its own scheduler, about a sixtieth of a second at a time, as a browser does.
PLAY_IN_SDS = """
const layer = cc.director.getRunningScene().children.find(child => child.tileNode), results = [];
const model = at => [at %% 6, 6 - Math.floor(at / 6)];
cc.director.pause();
layer.check = () => {};
for (const [cells, [row, column]] of %s) {
  cells.forEach((size, at) => { BoardModel._board[model(at)[0]][model(at)[1]] = size; });
  layer.bubbleLocker = 0;
  BoardModel.powerUp(column - 1, 7 - row);
  while (layer.bubbleLocker) cc.director.getScheduler().update(1 / 60 * (1 + 0.02 * (Math.random() - 0.5)));
  results.push(cells.map((_, at) => BoardModel._board[model(at)[0]][model(at)[1]]));
}
fetch("/referee", { method: "POST", body: JSON.stringify({ on: "results", results }) });"""


def play_in_browser(folder, asked):
    script = PLAY_IN_TENWATER if Path(folder, "js", "Game.js").exists() else PLAY_IN_BUPT
    script = PLAY_IN_SDS if shape == SDS.shape else script
    with tempfile.TemporaryDirectory() as home, Desk(home) as desk:
        game = WebGame(desk, folder)
        wait_until(lambda: not game.state()["busy"], what="the first deal")
        game.order(script % json.dumps([(board.cells, cell) for board, cell in asked]))
        return [Board.of(it, shape) for it in wait_until(lambda: game.presses, 30 + 3 * len(asked))[0]["results"]]


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("game", help="ten-drops, or a folder")
parser.add_argument("out", type=Path)
parser.add_argument("--count", type=int, default=1000)
given = parser.parse_args()
shape = SDS.shape if Path(given.game, "src", "app.js").exists() else CLASSIC
asked = list(questions(given.count, shape))
results = play_in_ten_drops(asked) if given.game == "ten-drops" else play_in_browser(given.game, asked)
lines = (f"{board} {cell} {after}\n" for (board, cell), after in zip(asked, results, strict=True))
write_atomically(given.out, "".join(lines).encode())
