"""Games in words, for the end of a run, `history` and the report."""

from tenwater_bot.play.events import Ending, GameResult

HEADINGS = ("Level", "Score", "Clicks", "Time", "Ended")
PLAYERS = {"bot": "bot", "person": "you"}
ENDINGS: dict[Ending, str] = {
    "levels": "level limit", "minutes": "time limit", "score": "score limit", "lost": "lost",
    "cleared": "no more levels", "planned": "dry run", "declined": "declined", "no-board": "no board",
    "no-score": "no score", "unreadable": "unreadable", "unsettled": "kept moving", "stuck": "stuck",
    "fail-safe": "stopped", "interrupted": "stopped", "desktop": "desktop fault", "error": "error",
    "browser": "browser gone", "navigated": "page left", "unsure": "unknown screen",
}  # fmt: skip
LEGEND = {
    "~": "~ estimated, since the game's own number could not be read",
    "+": "+ at least: the score was last read before the final chain",
}


def game_row(game: GameResult) -> tuple[str, ...]:
    """Return a game's cells, in the order of HEADINGS."""
    return level_cell(game), score_cell(game), str(game.clicks), duration_cell(game.duration), ENDINGS[game.ended]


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


def number_text(name: str, value: int | None, source: str) -> str:
    """Return a number with its source. People are told that one which was counted is estimated."""
    return f"{name} {value} ({'estimated' if source == 'counted' else source})"


def duration_cell(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{rest:02}"


def legend(cells: list[str]) -> list[str]:
    """Return what the signs in these cells mean."""
    return [text for sign, text in LEGEND.items() if any(sign in cell and cell.strip(sign).isdigit() for cell in cells)]
