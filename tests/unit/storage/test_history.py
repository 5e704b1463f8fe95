import pytest

from support.samples import FORMATS
from tenwater_bot.errors import InputError
from tenwater_bot.storage import history

SAMPLE = (FORMATS / "history-1.jsonl").read_text(encoding="utf-8")


def write(text, encoding="utf-8"):
    history.history_path().parent.mkdir(parents=True)
    history.history_path().write_bytes(text.encode(encoding))


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n\r\n", "utf-8-sig")])
def test_past_games_and_the_best_of_each_profile_are_shown(cli, ending, encoding):
    write(SAMPLE.replace("\n", ending), encoding)
    result = cli("history")
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert result.status == 0 and "2026-12-27 11:00 十滴水 bot 3 1200+ 9 1:01:40 stopped" in lines
    assert "十滴水 bot 2 5 1200+" in lines and "(none) you 1 ~9 -" in lines and "~ estimated" in result.out
    chosen = cli("history", "--profile", "十滴水", "--last", 1, "--json").lines
    assert [(line["kind"], line["level"], line["score"]) for line in chosen] == [("game", 3, 1200), ("best", 5, 1200)]


def test_no_history_is_no_error(cli):
    assert "No games yet" in cli("history").out and cli("history", "--json").out == ""


def test_a_line_that_is_cut_off_or_newer_is_named_and_costs_no_other_game(cli):
    write(SAMPLE + '{"format": 2}\n' + SAMPLE[:40])
    history.append(history.load(lambda _: None)[0])
    result = cli("history", "--json")
    assert [line["clicks"] for line in result.lines if line["kind"] == "game"] == [21, 9, 40, 21]
    assert result.status == 1 and "line 4: has format 2" in result.err and "line 5: damaged" in result.err


def test_a_history_that_cannot_be_written_is_named():
    history.history_path().mkdir(parents=True)
    with pytest.raises(InputError, match=r"history\.jsonl: cannot be written"):
        history.append(history.Entry.model_validate_json(SAMPLE.splitlines()[0]))


@pytest.mark.parametrize("junk", [bytes(range(128, 256)), b"\xff\xfe\x81\x00\x8d", bytes(300), b"\x81\x30"])
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_line_of_bytes_that_are_not_text_costs_no_game(junk, place, cli):
    lines = SAMPLE.encode().splitlines()
    write("")
    history.history_path().write_bytes(b"\n".join([*lines[:place], junk, *lines[place:]]))
    result = cli("history", "--json")
    games = [(line["profile"], line["clicks"]) for line in result.lines if line["kind"] == "game"]
    assert games == [("十滴水", 21), ("十滴水", 9), (None, 40)] and f"line {place + 1}: damaged" in result.err
