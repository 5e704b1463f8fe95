from support.fake_game import GRID, PLAIN_SKIN, draw
from tenwater_bot.learning.counters import CounterLearner
from tenwater_bot.vision.text.counters import Counters
from tenwater_bot.vision.text.survey import survey_counters


def picture(tank):
    return draw(PLAIN_SKIN, (1, 2, 3, 4, 0, 2) * 6, tank=tank, level=9)


def test_a_click_that_costs_one_drop_shows_which_number_is_the_tank():
    level_as_tank = Counters(tank=survey_counters(picture(9), GRID).counters.level)
    for guess in (Counters(), level_as_tank):
        counters = CounterLearner().step(guess, picture(9), picture(8), GRID)
        assert counters.confirmed and counters.read("tank", picture(23), GRID).value == 23


def test_a_number_that_goes_up_with_a_click_is_no_tank():
    assert CounterLearner().step(Counters(), picture(8), picture(9), GRID) == Counters()


def test_one_reading_that_fails_does_not_cost_a_tank_its_place():
    learner, counters = CounterLearner(), survey_counters(picture(9), GRID).counters
    for before, after in (9, 8), (8, ""), ("", 6):
        counters = learner.step(counters, picture(before), picture(after), GRID)
    assert counters.confirmed and counters.read("tank", picture(5), GRID).value == 5
