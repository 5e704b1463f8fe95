"""The font of the overlay and of saved pictures. Pillow's own has no Chinese, so that comes from the system."""

import contextlib
import functools
import subprocess
import sys

from PIL import ImageFont

from tenwater_bot.errors import InstallError
from tenwater_bot.packages import CHINESE_FONT, how_to_install
from tenwater_bot.translation import SETTING, language, sentences, tr

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
SYSTEM_FONTS = (  # of Windows, of macOS, and the one to install. Pillow looks in the system's folders
    "msyh.ttc", "simhei.ttf", "simsun.ttc", "PingFang.ttc", "Hiragino Sans GB.ttc", "STHeiti Light.ttc",
    "NotoSansCJK-Regular.ttc", "NotoSansCJKsc-Regular.otf",
)  # fmt: skip


def font(size: float) -> Font:
    """Return a font for the user's language."""
    check_font()
    found = None if language() == "en" else chinese_font()
    return ImageFont.truetype(found[0], size, found[1]) if found else ImageFont.load_default(size)


def check_font() -> None:
    """Raise InstallError if the user's language needs a font that is missing."""
    if language() == "en" or chinese_font():
        return
    # These words cannot be read without the font, so the English ones follow.
    problem = tr("no Chinese font was found") + " (no Chinese font was found)"
    fix = how_to_install([CHINESE_FONT]) if sys.platform == "linux" else tr("Install Noto Sans CJK")
    raise InstallError(sentences(problem, fix, tr("Or set {setting}=en", setting=SETTING)))


@functools.cache
def chinese_font() -> tuple[str, int] | None:
    """Return the file of a font with Simplified Chinese, and the font's index in it."""
    if sys.platform == "linux":
        return _from_fontconfig()
    for name in SYSTEM_FONTS:
        with contextlib.suppress(OSError):
            return str(ImageFont.truetype(name).path), 0
    return None


def _from_fontconfig() -> tuple[str, int] | None:
    command = ["fc-match", "--sort", "--format", "|%{lang}|\t%{index}\t%{file}\n", "sans-serif:lang=zh-cn"]
    with contextlib.suppress(OSError):
        for line in subprocess.run(command, capture_output=True, text=True, errors="replace").stdout.splitlines():
            languages, index, path = line.split("\t", 2)
            if "|zh-cn|" in languages:
                return path, int(index)
    return None
