"""Real games on a Desk. Each keeps `presses`: what the game's own state was at every press that it got."""

import json
import os
import queue
import statistics
import subprocess
import time
from pathlib import Path
from unittest import mock

from support.desk import HERE, collect, wait_until
from tenwater_bot.practice.server import Handler, Server
from tenwater_bot.practice.window import chromium

FAULTS = (
    "misreads",
    "missed",
    "early",
    "strays",
    "wrong tanks",
    "wrong levels",
    "wrong scores",
    "starts in play",
    "held",
)
SERVED_SUFFIXES = (".html", ".js", ".json", ".css", ".png", ".jpg")
PRACTICE = """
import { game } from "./game.js";
window.game = game;
referee(() => ({ ...game, busy: game.moving }), () => {
  const { x, y, width } = document.querySelector("canvas").getBoundingClientRect();
  const columns = Number(document.body.style.getPropertyValue("--columns")), cell = width / (columns + 2 / 3);
  return { x: x + cell / 3, y: y + cell / 3, width: cell * columns, columns };
});"""
BUPT = """
referee(() => {
  const cells = Array(36).fill(0), { dropArr, brokenArr } = game.dropCollection;
  for (const { x, y, generation } of dropArr)
    if (generation < 5) cells[Math.floor(y / 100) * 6 + Math.floor(x / 100)] = generation;
  return { cells, level: game.level, tank: leftDropNum, busy: brokenArr.some(it => it.generation !== 6) };
}, () => document.querySelector("canvas").getBoundingClientRect());"""

TENWATER = """
import game from "./js/Game.js";
let level = 1;
const say = window.alert;
window.alert = text => { level += text.includes("关"); say(text); };
referee(() => ({
  cells: game.waterPolos.slice(-36).map(drop => drop.level), level, tank: game.water, busy: game.bullets.length > 0,
}), () => document.querySelector("#wrap").getBoundingClientRect());"""
SHIDISHUI = """
const shows = id => getComputedStyle(document.getElementById(id)).display !== "none";
// A droplet flies on for a while beyond the board. It hits a drop within 50 px, and the drops lie from 10 to 510.
const canHit = ({ style }) => [style.left, style.top].every(at => parseInt(at) >= -40 && parseInt(at) <= 560);
referee(() => ({
  cells: [...document.querySelectorAll("#wrap .pic")].slice(-36).map(drop => drop.value), level,
  tank: Math.floor(count), busy: [...document.querySelectorAll(".lit")].some(canHit),
  notice: shows("mask") && "cleared",
}), () => {
  const { x, y } = document.querySelector("#wrap").getBoundingClientRect();
  return { x: x + 10, y: y + 10, width: 600 };
});"""
SDS = """
const layer = () => cc.director?.getRunningScene()?.children?.find(child => child.tileNode);
referee(() => {
  const { level, drops, score, bubbleLocker, isGameOver } = layer() ?? { bubbleLocker: 1 };
  const cells = Array.from({ length: 42 }, (_, at) => window.BoardModel?._board[at % 6]?.[6 - Math.floor(at / 6)] ?? 0);
  return { cells, level: level + 1, tank: drops, score, busy: bubbleLocker > 0, notice: isGameOver && "lost" };
}, () => {
  const { x, y, width } = document.querySelector("canvas").getBoundingClientRect(), unit = width / 720;
  return { x: x + 30 * unit, y: y + 330 * unit, width: 660 * unit };
});"""
SEEDED = """<script>{ let state = %d;
Math.random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32; }</script>"""


class RefereeHandler(Handler):
    def do_POST(self):
        data = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        {"report": self.server.reports, "site": self.server.site_presses}.get(
            str(data["on"]), self.server.presses
        ).append(data)
        self.send_response(204)
        self.end_headers()

    def do_GET(self):
        time.sleep(self.server.delays.get(self.path, 0))
        if self.path == "/orders":
            self.server.loaded = True
            try:
                self.server.pages["/orders"] = self.server.orders.get(timeout=1).encode()
            except queue.Empty:
                self.server.pages["/orders"] = b""
        super().do_GET()


class ServedGame:
    """The practice game, or a copy of a game that docs/benchmarks.md names in `folder`, served with a referee."""

    def __init__(self, desk, folder=None, **options):
        self.desk, self.server = desk, Server(handler=RefereeHandler)
        self.presses = self.server.presses = []
        self.server.site_presses = []
        self.server.reports, referee, self.size = [], PRACTICE, "960,840"
        self.server.orders, self.server.loaded, self.server.delays = queue.Queue(), False, {}
        self.url, pages = self.server.url(**options), self.server.pages
        if folder:
            files = [file for file in Path(folder).rglob("*") if file.suffix in SERVED_SUFFIXES]
            pages |= {f"/{file.relative_to(folder)}": file.read_bytes() for file in files}
            referee, self.size = (TENWATER, "1250,900") if "/js/Game.js" in pages else (BUPT, "900,990")
            referee, self.size = (SHIDISHUI, "1250,900") if "/main.js" in pages else (referee, self.size)
            referee, self.size = (SDS, "1000,1000") if "/src/app.js" in pages else (referee, self.size)
            seeding = SEEDED % (7919 * options.get("seed", 1))
            pages["/index.html"] = pages["/index.html"].replace(b"<head>", b"<head>" + seeding.encode())
        pages["/referee.js"] = (HERE / "referee.js").read_bytes()
        script = f'<script type="module">import {{ referee }} from "./referee.js";{referee}</script>'
        pages["/index.html"] += script.encode()
        desk.enter_context(self.server)

    def page(self, name, html):
        """Serve another page, and return its address."""
        self.server.pages[f"/{name}"] = f'<!doctype html><meta charset="utf-8">{html}'.encode()
        return self.server.url() + name

    def add_script(self, script):
        self.server.pages["/index.html"] += f"<script>{script}</script>".encode()

    def order(self, script):
        self.server.orders.put(script)

    def state(self):
        """The game's numbers when it was last at rest. The bot's own browser may have closed since."""
        return self.server.reports[-1]


class WebGame(ServedGame):
    """The same in a Chromium window on the desk."""

    def __init__(self, desk, folder=None, flags=(), **options):
        super().__init__(desk, folder, **options)
        place = [f"--window-size={self.size}", "--window-position=40,20"]
        with mock.patch.dict(os.environ, desk.env):
            self.browser = desk.enter_context(chromium([*place, *flags, self.url]))
        wait_until(lambda: self.server.loaded, what="the page")
        self.window = desk.window("Chromium|Chrome")
        time.sleep(0.5)

    def state(self):
        """The game's numbers now."""
        self.server.reports.clear()
        self.order("report()")
        return wait_until(lambda: self.server.reports, 10, "the game's state")[-1]

    def notice_button(self):
        """Where to click on the screen, if the practice game's card waits."""
        if self.state()["notice"] != "cleared":
            return None
        x, y, width, _ = self.presses[-1]["region"]
        return x + width // 2, y + round(width * 0.59)

    def keys(self, *keys):
        self.desk.xdotool("key", *keys)


class TenDrops:
    """The PyPI game. With `title` it is left at its title screen. `options` are a first board and a first tank."""

    def __init__(self, desk, seed=1, *options, title=False):
        env = desk.env | {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        process = self.process = desk.start(
            [*desk.python, HERE / "ten_drops_game.py", seed, *options], env=env, stdout=subprocess.PIPE
        )
        self.desk, self.presses, self._notice = desk, [], None
        collect(process.stdout, [], self._take)
        desk.window(process.pid, "--pid")
        time.sleep(1.5)
        self.window = desk.window(process.pid, "--pid")  # the first one may have been replaced
        if title:
            return
        x, y = desk.origin(self.window)
        desk.xdotool(
            "mousemove", x + 660, y + 425, "sleep", 0.2, "click", 1, "sleep", 0.2, "mousemove", x + 400, y + 590
        )
        wait_until(lambda: self.presses and desk.presses, what="the click on START")
        self.presses.clear()
        desk.forget_presses()

    def _take(self, line):
        data = json.loads(line)
        if "on" in data:
            self.presses.append(data)
        else:
            self._notice = data["notice"]

    def notice_button(self):
        """Where to click on the screen, if a notice waits."""
        notice = self._notice
        return notice and [at + corner for at, corner in zip(notice, self.desk.origin(self.window), strict=True)]

    def state(self):
        """The game's numbers at the last press. At a level's end, that is the one on the notice."""
        return self.presses[-1]


def level_ends(game, bot, landed, trials):
    """Each `cleared` event, with the game's numbers when the next level was dealt."""
    clicks = -trials
    for event in list(bot.events):
        clicks += event["event"] == "seen" and bool(event["waits"])
        if event["event"] == "cleared":
            yield event, landed[clicks] if clicks < len(landed) else game.state()


def judge(game, bot, on_site=()):
    """The bot's account of its clicks against the game's, and against every press that the display saw.

    A trial click on a thumbnail, which is among those `on_site`, never reaches the game.
    """
    time.sleep(0.3)
    trials = list(on_site).count("thumbnail")
    claimed = [seen for seen in bot.of("seen") if seen["waits"]][trials:]
    landed = [press for press in game.presses if press["on"] == "cell"]
    pairs = list(zip(claimed, landed, strict=False))
    on_alerts = sum(event["what"] == "alert" for event in bot.of("dismissed"))
    strays = sum(press["on"] == "stray" for press in game.presses)  # those outside the game never reach it
    ends = [event["seconds"] for event in bot.of("cleared")]
    cleared = list(level_ends(game, bot, landed, trials))
    return {
        "levels": len(ends),
        "clicks": len(claimed),
        "misreads": sum(seen["board"] != press["board"] for seen, press in pairs),
        "missed": abs(len(claimed) - len(landed)) + sum(seen["click"] != press["cell"] for seen, press in pairs),
        "early": sum(press["busy"] for press in landed),
        "strays": strays + (0 if type(game) is ServedGame else abs(game.desk.presses - on_alerts - len(game.presses))),
        "wrong tanks": sum(seen["tank"] not in (None, press["tank"]) for seen, press in pairs),
        "wrong levels": sum(
            seen["level_source"] == "read" and seen["level"] != press["level"] for seen, press in pairs
        ),
        "wrong scores": sum(it["score"] not in (None, true.get("score", it["score"])) for it, true in cleared),
        "scores read": sum(it["score"] is not None for it, _ in cleared),
        "level ends that differ": sum(
            (it["tank"], it["level"] + 1) != (true["tank"], true["level"]) for it, true in cleared
        ),
        "score": game.state().get("score"),
        "level ends read": sum(it["tank_source"] == "read" for it, _ in cleared),
        "starts in play": sum(press["on"] in ("start", "restart") and press["playing"] for press in game.presses),
        "held": int(type(game) is not ServedGame and game.desk.button_is_held),
        "questions": sum("not clear what to press" in note["text"] for note in bot.of("note")),
        "tanks read": sum(seen["tank"] is not None for seen in claimed),
        "surprises": sum(event["surprise"] for event in bot.of("moved")),
        "seconds per level": round((ends[-1] - claimed[0]["seconds"]) / len(ends), 1) if ends else None,
        "median wait": round(statistics.median(press["waited"] for press in landed), 3) if landed else None,
    }


def assert_clean(game, bot, on_site=()):
    verdict = judge(game, bot, on_site)
    assert not any(verdict[name] for name in FAULTS), (verdict, bot.events[-5:], game.presses[-3:])
    return verdict
