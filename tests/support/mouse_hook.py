"""Prints each press and release of a mouse button on a Windows desktop."""

import ctypes
from ctypes import wintypes

LOW_LEVEL_MOUSE = 14
MESSAGES = {0x201: "Press", 0x202: "Release", 0x204: "Press", 0x205: "Release"}


@ctypes.WINFUNCTYPE(wintypes.LPARAM, ctypes.c_int, wintypes.WPARAM, wintypes.LPARAM)
def hook(_code, message, _data):
    if message in MESSAGES:
        print(MESSAGES[message], flush=True)
    return 0


assert ctypes.windll.user32.SetWindowsHookExW(LOW_LEVEL_MOUSE, hook, None, 0)
print("ready", flush=True)
ctypes.windll.user32.GetMessageW(ctypes.byref(wintypes.MSG()), None, 0, 0)
