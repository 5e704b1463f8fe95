import ctypes
import plistlib
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from support.samples import FORMATS
from tenwater_bot import translation
from tenwater_bot.translation import as_sentence, choice_path, language, sentences, tr, tr_plural
from tenwater_bot.ui.wrapping import width, wrap


@pytest.fixture
def unset(monkeypatch):
    for name in (translation.SETTING, *translation.LOCALE_SETTINGS):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(translation, "_default_locale", translation._default_locale.__wrapped__)


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "zh_TW.UTF-8"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "ja:zh_CN:en"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "TENWATER_LANGUAGE": "en"}, "en"),
        ({"LANG": "en_US.UTF-8", "TENWATER_LANGUAGE": "zh-Hans"}, "zh"),
    ],
)
def test_the_language_is_the_systems_unless_it_is_set(unset, monkeypatch, settings, expected):
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert language() == expected


def test_the_saved_choice_overrules_the_system_but_not_the_setting(unset, monkeypatch):
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    choice_path().parent.mkdir(parents=True)
    choice_path().write_bytes(b"\xff\xfe")
    assert language() == "en"
    shutil.copy(FORMATS / "language-1", choice_path())
    assert language() == "zh"
    monkeypatch.setenv("TENWATER_LANGUAGE", "en")
    assert language() == "en"


@pytest.mark.parametrize(("identifier", "expected"), [(0x0804, "zh"), (0x0404, "zh"), (0x0409, "en")])
def test_windows_is_asked_for_its_language(unset, monkeypatch, identifier, expected):
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    assert language() == expected


def test_a_mac_with_no_lang_has_its_preferences_read(unset, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert language() == "en"
    preferences = tmp_path / "Library/Preferences/.GlobalPreferences.plist"
    preferences.parent.mkdir(parents=True)
    preferences.write_bytes(plistlib.dumps({"AppleLanguages": ["zh-Hans-CN", "en"]}, fmt=plistlib.FMT_BINARY))
    assert language() == "zh"


def test_sentences_get_the_languages_own_stops(chinese):
    assert as_sentence(sentences(tr("the time is up"), "", tr("It is skipped"))) == "时间到了。已跳过。"
    assert tr_plural("cleared {count} level", "cleared {count} levels", 1) == "已通过 1 关"
    assert tr("") == "" and tr("Saved {path}", path="{0}.json") == "已保存 {0}.json"


def test_chinese_is_wrapped_by_its_width_and_no_line_begins_with_a_stop():
    text = "请先打开游戏，并让它完整可见。按 Ctrl-C，或把指针移到“屏幕角落”，就会停止。"
    for limit in range(10, 40):
        lines = wrap(text, limit)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "") and max(map(width, lines)) <= limit
        assert not any(line[0] in "，。”" or line[-1] == "“" for line in lines)
