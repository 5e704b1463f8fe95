"""The state at the start of a run."""

from tenwater_bot.devices.base import Capabilities
from tenwater_bot.play.decide.state import Settings
from tenwater_bot.play.decide.step import new_run
from tenwater_bot.play.players.bot import Bot
from tenwater_bot.play.players.person import Person


def run_of(hints=False, capabilities=Capabilities(), **settings):  # noqa: B008
    return new_run(Settings(**settings), Person() if hints else Bot(), capabilities)
