"""The `app` command."""

import time
from typing import Annotated

import typer

from tenwater_bot.cli import options
from tenwater_bot.cli.output import print_json, say
from tenwater_bot.translation import tr


def app(
    port: options.Port = 0,
    opens: Annotated[bool, typer.Option("--open/--no-open", help="Open the app in your browser.")] = True,
    lan: Annotated[bool, typer.Option("--lan", help="Let a phone on your network use Analyse, by a QR code.")] = False,
    as_json: options.Json = False,
    verbose: options.Verbose = False,
) -> None:
    """Open the app: analyse a screenshot, review a game, or start the bot.

    The app is a page in your browser, served by this computer. Its address is new at each start. Keep it to yourself,
    since the app can move your mouse.

    \b
      tenwater-bot app --lan
    """
    from tenwater_bot.app.site import serve_app

    with serve_app(port, lan) as (server, phone):
        if as_json:
            print_json(url=server.url, lan_url=phone and phone.url)
        else:
            say(tr("The app is at {url}", url=server.url))
            if phone:
                say(tr("On a phone on the same network, scan this code or open {url}", url=phone.url))
                phone.qr_code.terminal(compact=True)
            say(tr("Leave this window open. Ctrl-C closes the app."))
        if opens:
            server.open_page()
        while True:
            time.sleep(3600)
