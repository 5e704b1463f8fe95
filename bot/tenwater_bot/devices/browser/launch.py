"""Starting a browser through Playwright, with a throw-away profile."""

import re
from collections.abc import Sequence
from pathlib import Path

from playwright.async_api import Browser, Error, Playwright

from tenwater_bot.devices.browser.chromium import FLAGS, SETTING, can_use_sandbox, find_chromium
from tenwater_bot.errors import BrowserError
from tenwater_bot.translation import tr

PROFILE_FLAG = re.compile(r"--user-data-dir=(.+playwright_\w+_profile-\w+)")  # by its name, never the user's own


async def launch(playwright: Playwright, flags: Sequence[str]) -> Browser:
    """Start the installed browser. Playwright ends it and removes its profile, even if this process is killed."""
    program = find_chromium()
    try:
        return await playwright.chromium.launch(
            executable_path=program,
            headless=True,
            args=[*FLAGS, *flags, "--enable-automation"],  # the last lets `temporary_profiles` ask for them
            chromium_sandbox=can_use_sandbox(),
            handle_sigint=False,  # what Ctrl-C does is for this process to say
        )
    except Error as error:
        if re.search("sandboxing failed|No usable sandbox|SUID sandbox|move to new namespace", error.message):
            raise BrowserError(
                tr(
                    "{program}: its sandbox cannot start here, and no page is opened without it. "
                    "Allow user namespaces, or install the sandbox's helper (on Debian: chromium-sandbox)",
                    program=program,
                )
            ) from None
        said = re.findall(r"\]\[err\] (.+)", error.message) or [cause_of(error)]
        raise BrowserError(
            tr(
                "{program}: did not start ({cause}). Set {setting} to another Chrome, Edge or Chromium",
                program=program,
                cause=said[-1][:200],
                setting=SETTING,
            )
        ) from None


async def temporary_profiles(browser: Browser) -> list[Path]:
    """Return the profile folders that Playwright made for a browser."""
    session = await browser.new_browser_cdp_session()
    flags = (await session.send("Browser.getBrowserCommandLine"))["arguments"]
    return [Path(match[1]) for flag in flags if (match := PROFILE_FLAG.fullmatch(flag))]


def cause_of(error: Exception) -> str:
    """Return the first line of one of Playwright's errors, without the name of the call."""
    return re.sub(r"^\w+\.\w+: ", "", str(error).partition("\n")[0])
