"""The user's language, and messages in it. docs/developing.md says how to add a message."""

import contextlib
import functools
import gettext
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path

import platformdirs

SETTING = "TENWATER_LANGUAGE"
LANGUAGES = {"en": "English", "zh": "中文"}  # each by its own name
LOCALES = {"en": "en", "zh": "zh_CN"}
DOMAIN, CATALOGUES = "messages", Path(__file__).with_name("locale")
LOCALE_SETTINGS = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order
WINDOWS_CHINESE = 0x04  # LANG_CHINESE, in the low 10 bits of a language identifier


def language() -> str:
    """Return the key of LANGUAGES that is in use: TENWATER_LANGUAGE's, the app's saved choice, or the system's."""
    return _first_known(os.environ.get(SETTING) or _default_locale())


def choice_path() -> Path:
    """Return the file in which the app's switch keeps the user's choice."""
    return platformdirs.user_config_path("tenwater-bot", appauthor=False) / "language"


def tr(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its {placeholders}."""
    text = message and _catalogue(language()).gettext(message)
    return text.format(**values) if values else text


def tr_plural(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Translate a message whose words depend on a number, which fills in {count}."""
    return _catalogue(language()).ngettext(singular, plural, abs(count)).format(count=count, **values)


def page_messages() -> dict[str, str]:
    """Return the translations that the pages need. scripts/translations compiles them from the one catalogue."""
    path = CATALOGUES / LOCALES[language()] / "pages.json"
    return {} if language() == "en" else dict(json.loads(path.read_bytes()))


def translatable(message: str) -> str:
    """Mark a constant for the catalogue. Pass it to `tr` where it is shown, since the language can change."""
    return message


def sentences(*texts: str) -> str:
    """Join translated sentences that have no full stops. Empty ones are left out."""
    return functools.reduce(
        lambda first, second: tr("{first}. {second}", first=first, second=second), filter(None, texts)
    )


def as_sentence(text: str) -> str:
    """Give a translated message a capital and a full stop. A file's name at its start keeps its case."""
    if not text:
        return ""
    text = text[0].upper() + text[1:] if text.partition(" ")[0].isalpha() else text
    return text if text.endswith((*".?!", "\u3002", "\uff1f", "\uff01")) else tr("{sentence}.", sentence=text)


def listed(items: Iterable[object]) -> str:
    """Join the items of a list with the language's comma."""
    return tr("{first}, {second}", first="", second="").join(map(str, items))


@functools.cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGUES, [LOCALES[code]], fallback=True)


def _first_known(locales: str) -> str:
    """Return the first language that has a catalogue, of a list such as zh_TW.UTF-8:en."""
    return next((it[:2] for it in locales.lower().split(":") if it[:2] in LANGUAGES), "en")


@functools.cache
def _default_locale() -> str:
    with contextlib.suppress(OSError, ValueError):
        if (saved := choice_path().read_text("utf-8-sig").strip()) in LANGUAGES:
            return saved
    return next(filter(None, map(os.environ.get, LOCALE_SETTINGS)), None) or _desktop_locale()


def _desktop_locale() -> str:
    """Return the language of Windows or macOS, neither of which sets LANG for a program that is double-clicked."""
    if sys.platform == "win32":
        import ctypes

        return "zh" if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == WINDOWS_CHINESE else "en"
    if sys.platform == "darwin":
        import plistlib

        with contextlib.suppress(OSError, ValueError, KeyError):
            preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return ":".join(plistlib.loads(preferences)["AppleLanguages"])
    return "en"
