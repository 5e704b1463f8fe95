"""Games in words, for the end of a run, `history` and the report."""

from tenwater_bot.play.events import Ending, GameResult, PressEvent
from tenwater_bot.translation import tr, translatable
from tenwater_bot.vision.screens.table import PressName

PLAYERS = {"bot": translatable("bot"), "person": translatable("you")}
ENDINGS: dict[Ending, str] = {
    "levels": translatable("level limit"),
    "minutes": translatable("time limit"),
    "score": translatable("score limit"),
    "lost": translatable("lost"),
    "cleared": translatable("no more levels"),
    "planned": translatable("dry run"),
    "declined": translatable("declined"),
    "no-board": translatable("no board"),
    "no-score": translatable("no score"),
    "unreadable": translatable("unreadable"),
    "unsettled": translatable("kept moving"),
    "unsure": translatable("unknown screen"),
    "stuck": translatable("stuck"),
    "fail-safe": translatable("stopped"),
    "interrupted": translatable("stopped"),
    "desktop": translatable("desktop fault"),
    "browser": translatable("browser gone"),
    "navigated": translatable("page left"),
    "phone": translatable("phone gone"),
    "error": translatable("error"),
}
LEGEND = {
    "~": translatable("~ estimated, since the game's own number could not be read"),
    "+": translatable("+ at least: the score was last read before the final chain"),
}
TANKS = {  # by the number's source
    "read": translatable("tank {drops} (read)"),
    "given": translatable("tank {drops} (given)"),
    "counted": translatable("tank {drops} (estimated)"),
    "assumed": translatable("tank {drops} (assumed)"),
}
PRESSES: dict[PressName, str] = {
    "notice": translatable("clicked the notice"),
    "alert": translatable("clicked the alert"),
    "restart": translatable("clicked the restart button"),
    "start": translatable("clicked the start button"),
    "consent": translatable("declined the cookies"),
}
NAMES = (
    translatable("(demo)"),
    translatable("learnt"),
    translatable("unknown"),
)  # that the bot gives a profile or rules


def name_text(name: str | None) -> str:
    """Return the name of a profile or of some rules. Only one that the bot has made up is translated."""
    return tr("(none)") if not name else tr(name) if name in NAMES else name


def headings() -> tuple[str, ...]:
    """Return the headings of `game_row`."""
    return tr("Level"), tr("Score"), tr("Clicks"), tr("Time"), tr("Ended")


def game_row(game: GameResult) -> tuple[str, ...]:
    """Return a game's cells, in the order of HEADINGS."""
    return level_cell(game), score_cell(game), str(game.clicks), duration_cell(game.duration), tr(ENDINGS[game.ended])


def level_cell(game: GameResult) -> str:
    return number_cell(game.level, game.level_source)


def score_cell(game: GameResult) -> str:
    if game.score is None:
        return "-"
    return str(game.score) if game.score_is_final else f"{game.score}+"


def number_cell(value: int | None, source: str) -> str:
    if value is None:
        return "-"
    return f"~{value}" if source == "counted" else str(value)


def tank_text(drops: int, source: str) -> str:
    return tr(TANKS[source], drops=drops)


def level_text(level: int | None, source: str, names_source: bool = False) -> str:
    """Return a level's number in words. One that is estimated always says so."""
    if source != "read":
        return tr("level {level} (estimated)", level=level)
    return tr("level {level} (read)", level=level) if names_source else tr("level {level}", level=level)


def press_text(event: PressEvent) -> str:
    return tr('clicked "{label}"', label=event.label) if event.label else tr(PRESSES[event.what])


def duration_cell(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def legend(cells: list[str]) -> list[str]:
    """Return what the signs in these cells mean."""
    return [
        tr(text) for sign, text in LEGEND.items() if any(sign in cell and cell.strip(sign).isdigit() for cell in cells)
    ]
