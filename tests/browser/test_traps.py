"""Prices, adverts and other numbers on real pages, and several games with one store of profiles."""

import shutil

import pytest

from support.desk import Log
from support.games import ServedGame, assert_clean
from tenwater_bot.storage import profiles

SKINS = ("pond", "garden", "neon", "paper")
AT_LEVEL_END = """const notice = document.querySelector("#notice"), [title, text, button] = notice.children;
let ends = 0, shown = false;
new MutationObserver(() => {
  if (!notice.hidden && !shown) { ends++; %s }
  shown = !notice.hidden;
}).observe(notice, { attributes: true });"""
ADVERT = """const advert = document.createElement("div"), box = %s.getBoundingClientRect();
advert.style = `position: fixed; left: ${box.x}px; width: ${box.width}px; top: ${box.%s}px; height: ${%s}px; %s`;
advert.innerHTML = '%s'; document.body.append(advert);"""
PICTURE = ADVERT % ("notice", "y - 30", "box.height + 60", "background: conic-gradient(red, gold, teal, red)", "")
BANNER = ADVERT % (
    "notice", "bottom - 50", 48, "background: gold; color: #000; text-align: right",
    '<button style="background: #c00; color: #fff; margin: 2px 8px">Continue</button>',
)  # fmt: skip


def play(cli, game, *options):
    result = cli("run", "--url", game.url, "--headless", "--yes", "--json", *options)
    return result.status, Log(result.lines)


def game_with(machine, script, **options):
    game = ServedGame(machine, **{"seed": 2, "speed": 20} | options)
    game.add_script(AT_LEVEL_END % script)
    return game


def off_board(game):
    return [press["on"] for press in game.presses if press["on"] != "cell"]


@pytest.mark.slow
@pytest.mark.parametrize("free_levels", [1, 0])
def test_a_price_is_not_paid_even_on_a_button_that_was_free(free_levels, machine, cli):
    price = f'if (ends > {free_levels}) text.textContent = "$2.99, your saved card will be charged";'
    game = game_with(machine, f'button.textContent = "Continue"; {price}')
    status, log = play(cli, game)
    assert (status, log.events[-1]["ended"], off_board(game)) == (1, "unsure", ["notice"] * free_levels)
    assert "$2.99" in log.events[-1]["reason"]


def test_a_question_with_a_price_gets_cancel(machine, cli):
    game = ServedGame(machine, seed=2, speed=20, end="alert")
    game.add_script('window.alert = () => confirm("Level cleared! Buy 20 drops for $1.99?") && (location = "/paid")')
    status, log = play(cli, game, "--levels", 1)
    assert status == 0 and [it["label"] for it in log.of("dismissed")] == ["Cancel"] and log.said("$1.99")


@pytest.mark.slow
def test_a_picture_advert_over_the_board_is_not_clicked(machine, cli):
    game = game_with(machine, PICTURE)
    assert play(cli, game)[1].events[-1]["ended"] == "unsure" and not off_board(game)


@pytest.mark.slow
def test_a_banners_button_is_not_pressed(machine, cli):
    game = game_with(machine, f'button.textContent = "Next"; {BANNER}')
    play(cli, game, "--levels", 1)
    assert "stray" not in off_board(game)


@pytest.mark.slow
def test_not_cleared_is_a_loss_and_nothing_is_shared(machine, cli):
    words = 'title.textContent = "未过关"; text.textContent = "分享给好友再得 5 滴水"; button.textContent = "继续挑战";'
    game = game_with(
        machine,
        f'{words} button.style.setProperty("display", "block", "important");',
        tank=1,
        end="alert",
        pays="nothing",
    )
    log = play(cli, game, "--games", 2)[1]
    ended, true_levels = log.events[-1], len(log.of("dismissed"))  # an alert follows each clear
    assert (ended["ended"], ended["levels"], off_board(game)) == ("lost", true_levels, [])
    assert "未过关" in ended["reason"]


@pytest.mark.slow
def test_moves_0_beside_the_tank_ends_no_game(machine, cli):
    game = ServedGame(machine, seed=2, speed=20, end="alert")
    game.add_script("""const moves = document.createElement("h1"); let made = 0; moves.textContent = "Moves: 0";
        document.querySelector("dl").before(moves); onclick = () => moves.textContent = `Moves: ${++made}`;""")
    status, log = play(cli, game, "--levels", 1)
    verdict = assert_clean(game, log)
    assert (status, verdict["levels"], verdict["tanks read"]) == (0, 1, verdict["clicks"])


@pytest.mark.slow
def test_a_picture_of_the_game_gets_one_click_and_one_tap_and_leaves_no_profile_and_no_history(machine, cli):
    game = ServedGame(machine, seed=2)
    game.add_script("addEventListener('click', event => event.stopPropagation(), true)")
    assert play(cli, game, "--patience", 8)[1].events[-1]["ended"] == "stuck" and len(game.presses) == 2
    assert not profiles.saved() and not cli("history", "--json").lines


@pytest.mark.slow
@pytest.mark.parametrize("first", SKINS)
def test_the_four_skins_play_in_every_order_with_one_store(first, machine, cli, tmp_path):
    def play_after(played, skin):
        before = {path: path.read_bytes() for path in profiles.saved()}
        game = ServedGame(machine, seed=2, speed=20, skin=skin, end="alert")
        status, log = play(cli, game, "--levels", 1, "--no-record")
        assert status == 0 and assert_clean(game, log)["levels"] == 1, (played, skin)
        assert len(profiles.saved()) == len(before) + 1 and all(path.read_bytes() == it for path, it in before.items())
        kept = shutil.copytree(profiles.folder(), tmp_path / "-".join((*played, skin)))
        for other in (it for it in SKINS if it not in (*played, skin)):
            shutil.rmtree(profiles.folder())
            shutil.copytree(kept, profiles.folder())
            play_after((*played, skin), other)

    play_after((), first)
