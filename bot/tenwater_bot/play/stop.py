from tenwater_bot.play.events import Ending


class Stop(Exception):
    """Ends a run, with a reason for the user."""

    def __init__(self, ending: Ending, reason: str) -> None:
        super().__init__(reason)
        self.ending: Ending = ending
