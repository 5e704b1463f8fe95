"""Linux packages that pip cannot install, and the command that installs them on this distribution.

scripts/environment.py reads this file before anything is installed, so it needs no library and no recent Python.
"""

from __future__ import annotations

import platform
from collections.abc import Iterable
from typing import NamedTuple


class Package(NamedTuple):
    """A package's name in each family of distributions."""

    debian: str
    fedora: str
    arch: str


COMMANDS = {"debian": "sudo apt install", "fedora": "sudo dnf install", "arch": "sudo pacman -S"}
CHROMIUM = Package("chromium", "chromium", "chromium")
CHINESE_FONT = Package("fonts-noto-cjk", "google-noto-sans-cjk-fonts", "noto-fonts-cjk")
PIPEWIRE = Package("pipewire", "pipewire", "pipewire")
PORTAL = Package(*["xdg-desktop-portal"] * 3)
PORTAL_BACKENDS = {  # by the name in XDG_CURRENT_DESKTOP. These two can move the pointer
    "GNOME": Package(*["xdg-desktop-portal-gnome"] * 3),
    "KDE": Package(*["xdg-desktop-portal-kde"] * 3),
}
OPENCV_LIBRARIES = {
    "libGL.so.1": Package("libgl1", "mesa-libGL", "libglvnd"),
    "libglib-2.0.so.0": Package("libglib2.0-0", "glib2", "glib2"),
    "libSM.so.6": Package("libsm6", "libSM", "libsm"),
}
QT_LIBRARIES = {
    **OPENCV_LIBRARIES,
    "libEGL.so.1": Package("libegl1", "mesa-libEGL", "libglvnd"),
    "libX11-xcb.so.1": Package("libx11-xcb1", "libX11-xcb", "libx11"),
    "libdbus-1.so.3": Package("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": Package("libfontconfig1", "fontconfig", "fontconfig"),
    "libxcb-cursor.so.0": Package("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
    "libxcb-icccm.so.4": Package("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
    "libxcb-image.so.0": Package("libxcb-image0", "xcb-util-image", "xcb-util-image"),
    "libxcb-keysyms.so.1": Package("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
    "libxcb-randr.so.0": Package("libxcb-randr0", "libxcb", "libxcb"),
    "libxcb-render-util.so.0": Package("libxcb-render-util0", "xcb-util-renderutil", "xcb-util-renderutil"),
    "libxcb-render.so.0": Package("libxcb-render0", "libxcb", "libxcb"),
    "libxcb-shape.so.0": Package("libxcb-shape0", "libxcb", "libxcb"),
    "libxcb-shm.so.0": Package("libxcb-shm0", "libxcb", "libxcb"),
    "libxcb-sync.so.1": Package("libxcb-sync1", "libxcb", "libxcb"),
    "libxcb-util.so.1": Package("libxcb-util1", "xcb-util", "xcb-util"),
    "libxcb-xfixes.so.0": Package("libxcb-xfixes0", "libxcb", "libxcb"),
    "libxcb-xkb.so.1": Package("libxcb-xkb1", "libxcb", "libxcb"),
    "libxkbcommon-x11.so.0": Package("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    "libxkbcommon.so.0": Package("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
}


def how_to_install(packages: Iterable[Package]) -> str:
    """Return a sentence that says how to install some packages here. An unknown distribution gets Debian's names."""
    from tenwater_bot.translation import tr

    try:
        release = platform.freedesktop_os_release()
    except OSError:
        release = {}
    family = next((it for it in f"{release.get('ID')} {release.get('ID_LIKE')}".split() if it in COMMANDS), None)
    names = " ".join(dict.fromkeys(getattr(package, family or "debian") for package in packages))
    if family:
        return tr("Run: {command}", command=f"{COMMANDS[family]} {names}")
    return tr("Install what Debian calls {names}", names=names)
