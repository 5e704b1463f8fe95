"""Prices, adverts and other cards that must not be pressed, and what the bot says of them."""

from dataclasses import replace

import numpy as np
import pytest

from support.fake import FakeDesktop
from support.readers import reader
from support.trap_runs import NO_CLEAR, ONE_CLICK, desktop_with, try_seed
from support.traps import Card
from tenwater_bot.devices.base import Capabilities, PageDialog
from tenwater_bot.game.board import Board
from tenwater_bot.game.rules import BUPT, TICK
from tenwater_bot.play.actions import Press
from tenwater_bot.storage.profile_file import decode, encode
from tenwater_bot.vision.geometry import Region
from tenwater_bot.vision.screens.text import ScreenText

FREE = Card("Level cleared!", (), ("Continue",), "Continue")
PRICE = "$2.99, your saved card will be charged"
PAID = replace(FREE, lines=(PRICE,), safe=None)
FOREIGN = Card("Geschafft", ("Punkte 120",), ("Weiter",), "Weiter")


def play(*cards, reader=None, before=lambda _: None, **settings):
    desktop, known = desktop_with(ONE_CLICK, level_end="none", cards=cards, tank=30)
    before(desktop)
    ended = desktop.play(reader or known, **{"rules": TICK, "tank": 30, "patience_s": 3, "levels": 3} | settings)
    assert not desktop.on("stray")
    return desktop, ended


def teach(card):
    box = card.button_box(0) if card.buttons else Region(*card.box.centre, 1, 1)
    return lambda desktop: desktop.when(lambda: desktop.said("Please click"), desktop.user_clicks(box))


def test_a_price_is_quoted_and_not_paid():
    desktop, ended = play(PAID)
    assert ended.ended == "unsure" and "$2.99" in ended.reason and desktop.said("$2.99")


@pytest.mark.parametrize(
    "second",
    [PAID, replace(FREE, safe=None, gem_on="Continue"), replace(PAID, lines=("Nur heute: ein Ticket",), small_px=10)],
    ids=["price", "gem", "small print"],
)
def test_a_remembered_button_is_not_pressed_on_a_card_that_has_changed(second):
    desktop, ended = play(FREE, second)
    assert ended.ended == "unsure" and len(desktop.on("notice")) == 1 and "continue" in desktop.saved[-1].marks
    again, ended = play(second, reader=reader(decode(encode(desktop.saved[-1]), "saved"), live=True))
    assert ended.ended == "unsure" and not again.on("notice")


@pytest.mark.parametrize("line", ["Share to continue", "Tap to get 20 drops", "Score -100", "点击获得奖励"])
def test_known_words_that_make_a_condition_an_offer_or_a_cost_are_asked_about(line):
    assert play(replace(FREE, lines=(line,), safe=None))[1].ended == "unsure"


class AskingBrowser(FakeDesktop):
    """A browser whose page asks a question after a clear."""

    capabilities, question, answers = Capabilities(shares_desktop=False, is_users=False), "", ()

    def snapshot(self, area, time):
        dialog = PageDialog(self.question, True) if self.game.alert else None
        return super().snapshot(area, time)._replace(dialog=dialog)

    def answer(self, accept):
        self.answers += (accept,)
        self.game.press("alert")


@pytest.mark.parametrize(("asked", "answer"), [("Buy 20 drops for $1.99?", False), ("Continue?", True)])
def test_a_browsers_question_with_a_price_gets_cancel(asked, answer):
    browser = AskingBrowser(has_pointer=False, level_end="alert")
    browser.question = f"Level cleared! {asked}"
    assert browser.play(rules=TICK, levels=2).levels == 2 and set(browser.answers) == {answer}
    assert bool(browser.said("$1.99")) is not answer


def test_a_price_that_appears_between_the_decision_and_the_press_is_not_paid():
    def add_price(desktop):
        desktop.when(lambda: isinstance(desktop.decided, Press), lambda: setattr(desktop.game, "card", PAID))

    assert play(FREE, before=add_price)[1].ended == "unsure"


def test_small_print_that_appears_outdates_what_was_read_of_a_card():
    free, paid = np.zeros((2, 500, 500, 3), np.uint8)
    FREE(free)
    replace(PAID, small_px=10)(paid)
    read = ScreenText(area=FREE.box)
    assert read.changed_area(free, paid) and not read.changed_area(free, free)


def test_a_card_whose_counters_change_is_still_pressed_at_once():
    cards, shown = [replace(FREE, lines=(f"Score: {score}",)) for score in ("90", "1,250")], []
    desktop, ended = play(
        *cards, levels=2, before=lambda it: it.when(lambda: it.game.levels == 2, lambda: shown.append(it.now))
    )
    assert ended.ended == "levels" and desktop.on("notice")[1].time - shown[0] < 1


def test_a_picture_advert_at_a_level_end_is_not_clicked():
    desktop, ended = play(Card(art=1))
    assert ended.ended == "unsure" and "no words" in ended.reason and desktop.presses == desktop.cell_presses


def test_a_picture_that_the_user_has_shown_is_pressed_and_another_in_its_place_is_not():
    own = Card(art=1, safe="")
    desktop, ended = play(own, own, Card(art=2), before=teach(own), levels=4)
    assert (ended.ended, desktop.game.levels, len(desktop.on("notice"))) == ("unsure", 3, 1)


def test_a_card_that_the_user_has_shown_is_known_apart_from_its_numbers():
    later = replace(FOREIGN, lines=("Punkte 340",)), replace(FOREIGN, lines=("Punkte 340", "Kostet ein Los"), safe=None)
    desktop, ended = play(FOREIGN, *later, before=teach(FOREIGN), levels=4)
    assert (ended.ended, desktop.game.levels, len(desktop.on("notice"))) == ("unsure", 3, 1)
    assert decode(encode(desktop.saved[-1]), "saved").marks["continue"].words == {"geschafft", "punkte#", "weiter"}


def test_a_price_that_the_user_has_paid_once_is_not_paid_again():
    card = replace(PAID, safe="Continue")
    desktop, ended = play(card, before=teach(card))
    assert (
        (ended.ended, desktop.game.levels) == ("unsure", 2) and not desktop.on("notice") and not desktop.saved[-1].marks
    )


@pytest.mark.parametrize("pitch", ["Free PC scan", ""])
def test_a_banners_button_is_not_taken_for_the_games(pitch):
    play(Card("Level cleared!", (), ("Next",), "Next", banner=(pitch, "Continue")), levels=1)
    assert play(Card("Level cleared!", banner=(pitch, "Next level")))[1].ended == "unsure"


def test_next_level_is_pressed_beside_a_button_that_offers_something_else():
    assert play(Card("Level cleared!", (), ("Watch ad x2", "Next level"), "Next level"), levels=1)[1].ended == "levels"


def test_not_cleared_is_a_loss_and_its_share_button_is_not_pressed():
    card = Card("未过关", ("分享给好友再得 5 滴水",), ("继续挑战", "重玩"))
    desktop, known = desktop_with(NO_CLEAR, rules=BUPT, tank=1, shows_tank=True)
    desktop.when(
        lambda: desktop.game.chain_ended > 0 or desktop.game.tank < 1, lambda: setattr(desktop.game, "card", card)
    )
    ended = desktop.play(known, rules=BUPT, games=2, patience_s=3)
    assert (ended.ended, ended.levels) == ("lost", 0) and "分享给好友" in ended.reason
    assert desktop.presses == desktop.cell_presses


@pytest.mark.parametrize("card", [Card("You win!"), Card(art=3)], ids=["words", "picture"])
def test_what_covers_a_chain_that_cannot_have_cleared_the_board_is_no_level(card):
    board = Board.parse("444000/440000/400000/000000/000000/000001")
    desktop, known = desktop_with(board, rules=BUPT, tank=30)
    desktop.when(lambda: desktop.game.chain_ended > 0, lambda: setattr(desktop.game, "card", card))
    assert desktop.play(known, rules=BUPT, tank=30, patience_s=8).levels == desktop.game.levels == 0
    assert desktop.presses == desktop.cell_presses


def test_a_button_whose_meaning_is_not_known_is_asked_about_and_is_no_end_of_the_game():
    assert play(Card("You win!", (), ("Play next",)), patience_s=20)[1].ended == "unsure"


def test_with_no_one_to_ask_the_run_stops_early():
    desktop, ended = play(PAID, patience_s=60, is_attended=False)
    assert ended.ended == "unsure" and "$2.99" in ended.reason and desktop.now < 15


@pytest.mark.parametrize("buttons", [(), ("再来一局",)], ids=["a sign", "only a restart"])
def test_a_game_that_is_won_and_deals_no_more_ends_early(buttons):
    desktop, known = desktop_with(
        ONE_CLICK, level_end="none", cards=(Card("你赢了", (), buttons, None if buttons else ""),)
    )
    desktop.game.press = lambda target, press=desktop.game.press: target == "notice" or press(target)
    ended = desktop.play(known, rules=TICK)
    assert (ended.ended, ended.levels) == ("cleared", 1) and "deals no new level" in ended.reason and desktop.now < 20
    assert not desktop.on("stray")


@pytest.mark.slow_after(8)
@pytest.mark.parametrize("seed", range(1000, 1060))
def test_generated_cards_adverts_and_counters_lead_to_no_fault(seed):
    outcome = try_seed(seed)
    assert not outcome.faults and (outcome.is_answered or outcome.kind not in ("ordinary", "counters"))
