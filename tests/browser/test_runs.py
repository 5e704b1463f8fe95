"""Whole runs in the bot's own browser, with no display, and the game's own state as the referee."""

import os
import signal
from pathlib import Path

import pytest

from support import browsers
from support.desk import Log, wait_until
from support.games import ServedGame, assert_clean
from tenwater_bot import api
from tenwater_bot.practice.server import pages
from tenwater_bot.storage import profiles

ARTICLE = '<h1>Ten Drops</h1><div style="height: {}px">The game is further down.</div>'
FOOTER = '<div style="height: 900px"></div>'
FRAME = '<iframe src="{}" width="1000" height="720" style="border: 0"></iframe>'


def play(cli, address, *options):
    result = cli("run", "--url", address, "--yes", "--json", *options)
    return result.status, Log(result.lines)


@pytest.mark.slow
def test_a_level_is_cleared(game, machine):
    bot = machine.bot("run", "--url", game.url, "--headless", "--levels", 1)
    assert bot.finish()["tank"] == game.state()["tank"] and assert_clean(game, bot)["levels"] == 1


@pytest.mark.slow
def test_a_numbered_game_of_another_shape_is_played_with_no_set_up(machine, cli):
    game = ServedGame(machine, seed=2, speed=20, skin="tiles", size="8x5")
    status, log = play(cli, game.url, "--levels", 1)
    assert (status, assert_clean(game, log)["levels"]) == (0, 1) and log.of("seen")[0]["board"].count("/") == 7


@pytest.mark.slow
def test_a_game_in_another_sites_frame_below_the_fold(game, cli):
    frame = FRAME.format(game.url.replace("127.0.0.1", "localhost"))
    status, log = play(cli, game.page("portal.html", ARTICLE.format(1100) + frame + FOOTER), "--levels", 1)
    verdict = assert_clean(game, log)
    assert (status, verdict["levels"], verdict["tanks read"]) == (0, 1, verdict["clicks"])
    assert (log.events[-1]["tank"], log.events[-1]["tank_source"]) == (game.state()["tank"], "read")


@pytest.mark.slow
def test_a_title_below_the_fold_and_a_game_that_an_advert_pushes_out_of_sight(machine):
    game, log = ServedGame(machine, seed=2, speed=20, title=True), Log()
    url = game.page(
        "portal.html", "<body style='overflow-anchor: none'>" + ARTICLE.format(1000) + FRAME.format(game.url) + FOOTER
    )
    for event in api.play(api.Browser(url), levels=2):
        log.events.append(event.model_dump(mode="json"))
        if event.event == "seen" and len(log.of("seen")) == 2:
            game.order("parent.document.querySelector('div').style.height = '2200px'")
    assert assert_clean(game, log)["levels"] == 2 and log.said("the game has moved")


@pytest.mark.slow
def test_a_slow_page_with_a_greeting_questions_and_pop_ups(game, cli):
    game.server.delays |= {"/": 2, "/game.js": 3, "/rules.json": 2}
    game.add_script("""alert("Welcome"); let clicks = 0;
        onclick = () => { open("/style.css"); if (++clicks === 2 && confirm("Pay?")) location = "/pay"; };
        window.alert = text => confirm(`${text} Go on?`) || (location = "/");""")
    status, log = play(cli, game.url, "--levels", 2)
    assert status == 0 and assert_clean(game, log)["levels"] == 2 and log.said("another tab")
    assert [event["label"] for event in log.of("dismissed")] == ["OK", "Cancel", "OK", "OK"]


@pytest.mark.slow
def test_an_alert_that_says_game_over_is_no_clear_though_a_new_deal_follows(machine, cli):
    game = ServedGame(machine, seed=2, speed=20, tank=1, counter="none")
    game.add_script("""setInterval(() => {
        if (window.game?.notice === "lost") { alert("游戏结束"); document.querySelector("#restart").click(); }
    }, 1);""")
    status, log = play(cli, game.url, "--games", 2)
    assert status == 0 and [(it["ended"], it["levels"]) for it in log.events[-1]["games"]] == [("lost", 0)] * 2


def test_a_folder_is_played_and_a_page_that_leaves_ends_the_run(machine, cli, tmp_path):
    folder = tmp_path / "十滴水 #1"
    folder.mkdir()
    for name, content in pages().items():
        (folder / name[1:]).write_bytes(content)
    (folder / "other.html").write_bytes(pages()["/index.html"])
    with (folder / "index.html").open("a") as page:
        page.write("<script>onclick = () => location = 'other.html'</script>")
    status, log = play(cli, folder)
    ended = log.events[-1]
    assert (status, ended["ended"], ended["clicks"]) == (1, "navigated", 1) and "/other.html" in ended["reason"]
    assert (Path(ended["recording"]) / "report.html").exists()


def test_leaving_the_events_closes_the_browser_and_keeps_the_profile(game, browser_folder):
    for event in api.play(api.Browser(game.url)):
        if event.event == "moved" and event.move.bursts:
            assert browsers.processes(browser_folder)
            break
    browsers.assert_none_left(browser_folder)
    assert len(profiles.saved()) == 1


@pytest.mark.slow_after(1)
@pytest.mark.linux
@pytest.mark.parametrize(
    ("name", "send", "moment"),
    [
        ("SIGINT", "killpg", "playing"),
        ("SIGKILL", "kill", "loading"),
        ("SIGINT", "kill", "starting"),
        ("SIGTERM", "killpg", "loading"),
        ("SIGTERM", "kill", "playing"),
        ("SIGHUP", "killpg", "starting"),
        ("SIGHUP", "kill", "loading"),
        ("SIGKILL", "killpg", "playing"),
        ("SIGKILL", "killpg", "starting"),
    ],
)
def test_a_signal_leaves_no_browser(name, send, moment, game, machine, browser_folder):
    game.server.delays["/"] = 60 if moment == "loading" else 0
    bot = machine.bot("run", "--url", game.url, start_new_session=True)
    if moment == "playing":
        bot.until_clicks(1)
    else:
        bot.until(lambda: browsers.of_type(browser_folder, "renderer" if moment == "loading" else None))
    getattr(os, send)(bot.process.pid, getattr(signal, name))
    ended = bot.finish(-signal.SIGKILL if name == "SIGKILL" else 130, 30)
    if name == "SIGKILL":
        wait_until(lambda: not browsers.processes(browser_folder), 15, "the browser to end")
    elif moment == "playing":
        assert ended["ended"] == "interrupted"


@pytest.mark.linux
@pytest.mark.slow
def test_under_nohup_it_plays_on_when_the_terminal_closes(game, machine):
    options = {"start_new_session": True, "preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN)}
    bot = machine.bot("run", "--url", game.url, "--levels", 1, **options)
    bot.until_clicks(1)
    os.killpg(bot.process.pid, signal.SIGHUP)
    assert bot.finish()["ended"] == "levels"


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["browser", "playwright"])
def test_a_killed_browser_ends_the_run_with_a_reason(victim, game, machine, browser_folder):
    bot = machine.bot("run", "--url", game.url, "--patience", 10)
    bot.until_clicks(1)
    (browser,) = browsers.of_type(browser_folder, None)
    (browser if victim == "browser" else browser.parent()).kill()
    assert bot.finish(2, 40)["ended"] == "browser"
    for profile in browser_folder.glob("playwright*") if victim == "playwright" else ():
        profile.rename(profile.with_name(f"left-{profile.name}"))


@pytest.mark.slow
def test_a_program_that_ends_in_mid_run_leaves_no_browser(game, machine):
    program = f"from tenwater_bot.api import *; events = play(Browser({game.url!r})); next(events); raise SystemExit(7)"
    machine.bot(prelude=program).finish(7, 60)


@pytest.mark.slow
@pytest.mark.parametrize("skins", [("pond", "garden"), ("neon", "neon")])
def test_two_runs_at_once(skins, machine, cli):
    games = [ServedGame(machine, seed=seed, speed=20, skin=skin) for seed, skin in enumerate(skins, 2)]
    if is_shared := skins[0] == skins[1]:
        assert play(cli, ServedGame(machine, speed=20, skin=skins[0]).url, "--levels", 1)[0] == 0
    bots = [machine.bot("run", "--url", game.url, "--yes", "--levels", 3) for game in games]
    endings = [bot.finish() for bot in bots]
    assert [assert_clean(game, bot)["levels"] for game, bot in zip(games, bots, strict=True)] == [3, 3]
    assert [it["tank"] for it in endings] == [game.state()["tank"] for game in games]
    kept = [move.model_dump(mode="json") for path in profiles.saved() for move in profiles.load(path).play.moves]
    assert len(profiles.saved()) == 2 - is_shared
    assert all(event["move"] in kept for bot in bots for event in bot.of("moved") if not event["disturbed"])
    for bot, ended in zip(bots, endings, strict=True):
        replayed = cli("replay", ended["recording"], "--json").lines
        assert [line["board"] for line in replayed] == [seen["board"] for seen in bot.of("seen")]
    assert sum(line["kind"] == "game" for line in cli("history", "--json").lines) == 2 + is_shared


@pytest.mark.slow
def test_with_no_desktop_the_demo_plays_in_its_own_browser(machine, cli):
    result = cli("demo", "--levels", 1, "--speed", 20, "--picture", "demo.png", "--json")
    assert (result.status, result.lines[-1]["levels"]) == (0, 1) and "there is no display" in result.err
    assert api.read_image("demo.png").tank == result.lines[-1]["tank"] and not profiles.saved()


@pytest.mark.slow
def test_doctor_tries_the_browser_with_no_display(machine):
    doctor = machine.bot("doctor", "--browser")
    assert doctor.finish()["check"] == "browser" and [it["ok"] for it in doctor.events] == [True, True]


@pytest.mark.parametrize(("options", "is_warning"), [([], True), (["--browser"], False)])
def test_a_missing_browser_fails_only_the_doctor_that_asks_for_it(options, is_warning, cli, monkeypatch):
    monkeypatch.setenv("TENWATER_BROWSER", "no-such-browser")
    monkeypatch.setattr("tenwater_bot.cli.doctor._check_desktop", lambda *_: None)
    result = cli("doctor", "--json", *options)
    assert (result.status, result.lines[-1]["warning"]) == (0 if is_warning else 2, is_warning)
    assert "TENWATER_BROWSER" in result.lines[-1]["detail"]
