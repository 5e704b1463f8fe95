import re
from pathlib import Path

import pytest

import catalogue

ROOT = Path(__file__).parents[3]
PAGES = {path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}
GUIDE, CHINESE_GUIDE = PAGES[ROOT / "docs/guide.md"], PAGES[ROOT / "docs/guide.zh.md"]


def anchors(text):
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in re.findall(r"(?m)^#+ (.*)", text)}


def test_every_link_leads_somewhere():
    broken = []
    for page, text in PAGES.items():
        for name, anchor in re.findall(r"\]\((?!https:)([^#)]*)#?([^)]*)\)", text):
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append((page.name, name, anchor))
    assert broken == []


def test_both_guides_give_the_same_commands():
    commands = [re.findall(r"(?m)^    (.+)", guide) for guide in (GUIDE, CHINESE_GUIDE)]
    assert commands[0] and commands[0] == commands[1]


@pytest.mark.parametrize(("guide", "part"), [(GUIDE, "id"), (CHINESE_GUIDE, "string")], ids=["English", "Chinese"])
def test_each_button_that_a_guide_names_has_that_label(guide, part):
    labels = {str(getattr(it, part)).strip("▶ ") for it in catalogue.load()}
    named = re.findall(r"(?:[Pp]ress|[Oo]pen|\||点|打开) ?\*\*(.+?)\*\*", guide)
    assert len(named) > 10 and set(named) - labels == set()
