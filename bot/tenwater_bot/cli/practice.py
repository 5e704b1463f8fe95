"""The `practice` command."""

import time

from tenwater_bot.cli import options
from tenwater_bot.cli.output import print_json, say
from tenwater_bot.cli.practice_options import with_game_options
from tenwater_bot.translation import tr


@with_game_options
def practice(game: dict[str, object], port: options.Port = 0, as_json: options.Json = False) -> None:
    """Play the practice game yourself.

    The game is served on this computer only. Open its address in a browser.
    Play with the mouse, by touch, or with the arrow keys and Enter.

    \b
      tenwater-bot practice --skin garden --language zh
    """
    from tenwater_bot.practice.server import Server

    with Server(port) as server:
        url = server.url(**game)
        if as_json:
            print_json(url=url)
        else:
            say(tr("Play at {url}", url=url))
            say(tr("Ctrl-C stops the server."))
        while True:
            time.sleep(3600)
