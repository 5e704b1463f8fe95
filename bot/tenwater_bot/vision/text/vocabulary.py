"""What a game's words mean, in English and Chinese. Patterns match text that `squash` has been through."""

import re
import unicodedata
from enum import Enum
from typing import Literal

Role = Literal["tank", "level", "score", "other"]

_SPELLED = {
    word: value
    for words in (
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
        "seventeen eighteen nineteen twenty",
        "零 一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九 二十",
    )
    for value, word in enumerate(words.split())
} | {"none": 0, "两": 2}
_NUMBER = rf"(\d{{1,7}}|{'|'.join(sorted(_SPELLED, key=len, reverse=True))})(?:/\d+)?"
_DROPS = r"(?:water)?drop(?:let)?s?|water|clicks|moves"
# For each kind of counter: the labels that stand before its number, and those that stand after it.
_LABELS: dict[Role, tuple[str, str]] = {
    "other": (
        r"(?:best|top|high(?:est)?|max)[a-z]{0,5}|record|time|combo|bonus|最[高佳]\D{0,2}|[记纪]录|时间|连击",
        "秒",
    ),
    "level": (r"(?:curr?(?:ent)?)?(?:level|lvl?|stage|round)|(?:当前)?关[卡数]|等级|第", "关"),
    "score": (r"(?:your|total)?score|points|[得积总]分|分数", "points|pts|分"),
    "tank": (
        rf"(?:remaining)?(?:{_DROPS})(?:left|remaining)?x?|tank|left|remaining|(?:剩[余下]?|还[有剩])(?:水滴|水量|次数)?数?"
        "|水滴数?量?|水量",
        rf"(?:{_DROPS})(?:left|remaining)?|left|滴水?|个?水滴",
    ),
}
_ANY_COUNTER = "|".join(
    f"(?:{before}){_NUMBER}(?:{after})??|{_NUMBER}(?:{after})" for before, after in _LABELS.values()
)


class Phrase(Enum):
    """A kind of phrase. A button's pattern must be the whole line; the others may be part of one."""

    NAME = r"(?:ten|10)(?:water)?(?:drop|water(?!bot))|^splash(?:back)?$|splashback|^waterdrops?$|十滴水|10滴水"
    TITLE = rf"^(?:{NAME}).{{0,5}}$"
    DROPS = r"drop(?!box|down)|splash|tenwater(?!bot)|水滴|滴水"
    INSTRUCTIONS = r"^(?:howtoplay|instructions|(?:game)?rules|(?:游戏)?(?:说明|规则|玩法))$"
    WON = (
        r"welldone|you(?:have)?w[io]n|^win$|victory|congratulations|(?:level|stage|round|board)\d*(?:is)?(?:clear|complete|up)"
        r"|^cleared$|[通过]关(?!失败)|恭喜|胜利|你赢了|挑战成功"
    )
    LOST = (
        r"gameover|you(?:have)?los[et]|(?:outof|nomore|no)(?:drops|water|moves)|^failed$|levelfailed"
        r"|游戏结束|失败|你输了|水滴?已?[用耗][完尽光]"
    )
    START = (
        r"^(?:(?:click|tap|press)(?:here)?(?:to)?)?(?:start|play|begin)(?:game|now)?$|^newgame$"
        r"|^(?:游戏开始|开始(?:游戏)?|进入游戏|新游戏)$"
    )
    NEXT = r"^(?:goto)?next(?:level|stage|round)$|^(?:进入|挑战)?下一关$"
    CONTINUE = r"^(?:(?:click|tap)(?:anywhere)?to)?(?:continue|next|ok|goon)$|^(?:点击)?(?:继续(?:游戏|挑战)?|确定)$"
    RESTART = (
        r"^(?:restart(?:game)?|newgame|(?:play|try|start)again|retry|replay|startover)$"
        r"|^(?:重新(?:开始|游戏|挑战)|再[来玩试]一[次局]|重[玩试来]|新游戏)$"
    )
    EXIT = r"^(?:exit|quit|close|cancel|back|home|(?:main)?menu)(?:game)?$|^(?:退出|返回|关闭|取消|主?菜单)"

    def is_in(self, text: str) -> bool:
        return re.search(self.value, squash(text)) is not None


def squash(text: str) -> str:
    """Return text in lower case with no spaces or punctuation, but for one mark between two digits, and a plus."""
    text = unicodedata.normalize("NFKC", text).lower()
    return re.sub(r"(?<=\d)([^\w+])[^\w+]*(?=\d)|[^\w+]|_", lambda found: found[1] or "", text)


def bare_number(text: str) -> int | None:
    """Return the number that is all of a text. The letter O passes for a zero beside a digit."""
    squashed = squash(text).replace(" ", "")
    found = re.fullmatch(r"x?([0-9oq]{1,7})(?:/\d+)?", squashed)
    return int(re.sub("[oq]", "0", found[1])) if found and re.search(r"\d", found[1]) else None


def label_role(text: str) -> Role | None:
    """Return what a label with no number names."""
    squashed = squash(text)
    return next((role for role, labels in _LABELS.items() if re.fullmatch("|".join(labels), squashed)), None)


def is_counter(text: str) -> bool:
    """Return whether a line holds labelled numbers and nothing else, unlike "You can use ten drop"."""
    return re.fullmatch(f"(?:(?:{_ANY_COUNTER}) ?)+", squash(text)) is not None


def labelled_number(text: str, role: Role) -> int | None:
    """Return the number that has this kind of label. "BEST: Level 2" holds no level."""
    squashed = re.sub(f"(?:{_LABELS['other'][0]}){_NUMBER}", " ", squash(text))
    before, after = _LABELS[role]
    found = re.search(f"(?:{before}){_NUMBER}", squashed) or re.search(f"{_NUMBER}(?:{after})", squashed)
    if not found:
        return None
    return _SPELLED[found[1]] if found[1] in _SPELLED else int(found[1])


def is_title(text: str) -> bool:
    """Return whether a text spells out the game's name, which reads as a tank of ten."""
    return re.search(r"ten(?:water)?drop|tenwater|(?<!二)十滴水", squash(text)) is not None
