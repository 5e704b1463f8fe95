"""Writing the report: one HTML file with everything in it."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from typing import Any

import jinja2

from tenwater_bot.storage.outputs import Output
from tenwater_bot.ui import scoreboard
from tenwater_bot.ui.advice import cost_text
from tenwater_bot.ui.report.parts import Level, Part, Step
from tenwater_bot.ui.scoreboard import duration_cell, number_cell

LEVEL_HEADINGS = ("Level", "Tank before", "Tank after", "Clicks", "Time", "Score", "Ended")


def write_report(output: Output, title: str, parts: Sequence[Part]) -> None:
    pages = files(__package__)
    loader = jinja2.FunctionLoader(lambda name: pages.joinpath(name).read_text("utf-8"))
    template = jinja2.Environment(autoescape=True, loader=loader).get_template("page.html")
    with output.open() as file:
        for text in template.generate(title=title, totals=_totals(parts), runs=list(_runs(parts)), steps=_steps(parts)):
            file.write(text.encode(errors="replace"))


def _totals(parts: Sequence[Part]) -> dict[str, object]:
    """Return the figures that the report opens with, over all parts."""
    runs, totals = [part for part in parts if part.is_recording], dict[str, object]()
    if runs:
        levels = [level for run in runs for level in run.levels]
        totals["Levels cleared"] = sum(level.outcome == "cleared" for level in levels)
        totals["Clicks"] = sum(run.ended.clicks if run.ended else sum(it.clicks for it in run.levels) for run in runs)
        totals["Time"] = duration_cell(sum(map(_duration_s, runs)))
        totals["Surprises"] = sum(step.is_surprise for run in runs for step in run.steps)
    if len(runs) < len(parts):
        totals["Screenshots"] = sum(len(part.steps) for part in parts if not part.is_recording)
    steps = [step for part in parts for step in part.steps]
    faults = {
        "Without a board": sum(not step.seen.board for step in steps),
        "Frames missing": sum(not step.picture for run in runs for step in run.steps),
        "Clicks ignored": sum(step.was_ignored for step in steps),
        "Differences": sum(bool(step.seen.differs) for step in steps),
    }
    return totals | {name: count for name, count in faults.items() if count}


def _duration_s(run: Part) -> float:
    if run.games and all(game.duration is not None for game in run.games):
        return sum(game.duration or 0 for game in run.games)
    return run.levels[-1].ended_s - run.levels[0].began_s if run.levels else 0


def _runs(parts: Sequence[Part]) -> Iterator[dict[str, Any]]:
    """Yield each recording's tables."""
    first_step = 0
    for part in parts:
        games = [scoreboard.game_row(game) for game in part.games]
        levels = [(first_step + level.first_step, level.game, _level_row(level)) for level in part.levels]
        cells = [cell for row in (*games, *(row for *_, row in levels)) for cell in row]
        if part.is_recording:
            yield {
                "name": part.name,
                "reason": part.ended and part.ended.reason,
                "has_hints": any(step.seen.board and step.seen.is_advice for step in part.steps),
                "game_headings": scoreboard.HEADINGS,
                "games": games,
                "level_headings": LEVEL_HEADINGS,
                "levels": levels,
                "legend": scoreboard.legend(cells),
            }
        first_step += len(part.steps)


def _level_row(level: Level) -> tuple[str, ...]:
    outcomes = {str(name): text for name, text in scoreboard.ENDINGS.items()} | {"cleared": "cleared", "": "cut off"}
    return (
        number_cell(*level.number),
        number_cell(*level.tank_before),
        number_cell(*level.tank_after),
        str(level.clicks),
        duration_cell(level.ended_s - level.began_s),
        number_cell(level.score, "read"),
        outcomes[level.outcome],
    )


def _steps(parts: Sequence[Part]) -> Iterator[dict[str, Any]]:
    """Yield what the page's script needs of each step."""
    for number, part in enumerate(parts):
        last = part.levels[-1] if part.levels else None
        for index, step in enumerate(part.steps):
            following = part.steps[index + 1].seen if index + 1 < len(part.steps) else None
            seen, is_last = step.seen, last and step is last.steps[-1]
            cost = (
                following and following.cost is not None and cost_text(following.cost, following.followed, "This move")
            )
            yield seen.model_dump(mode="json", include={"board", "click", "predicted"}) | {
                "name": f"{part.name}/{seen.file or ''}" if part.is_recording and len(parts) > 1 else seen.file,
                "series": [number, step.game],
                "tank": (seen.count if seen.board else None) if part.is_recording else seen.tank,
                "isRead": seen.tank is not None,
                "finalTank": last.tank_after if last and is_last and step.clicks else None,
                "facts": _facts(step, part.is_recording),
                "alarm": _alarm(step, part.is_recording),
                "isSurprise": step.is_surprise or bool(seen.differs),
                "made": step.clicks,
                "after": str(step.results[-1].move.after) if step.results else None,
                "picture": step.picture,
                "notes": [*([cost] if cost else []), *step.notes],
            }


def _facts(step: Step, is_recording: bool) -> str:
    """Describe a step. A screenshot's numbers are given only where they were read."""
    seen, facts = step.seen, list[str]()
    if not seen.board:
        return ""
    if seen.level is not None and (is_recording or seen.level_source == "read"):
        facts.append(f"level {seen.level} ({seen.level_source})")
    if seen.tank is not None:
        facts.append(f"tank {seen.tank} (read)")
    elif is_recording:
        facts.append(f"tank {seen.count} ({seen.tank_source})")
    else:
        facts.append("no tank was read")
    if seen.score is not None:
        facts.append(f"score {seen.score}")
    if seen.plan:
        plan = " → ".join(f"{row},{column}" for row, column in seen.plan)
        facts.append(f"plan {plan}" if seen.clears else f"plan {plan} (does not clear the board)")
    return " · ".join(facts)


def _alarm(step: Step, is_recording: bool) -> str:
    seen = step.seen
    alarms = {
        f"No board: {seen.why}.": not seen.board,
        "The frame is missing or damaged. This is what the log holds.": is_recording and not step.picture,
        f"Differs from the recording: {seen.differs}.": bool(seen.differs),
        "The game ignored this click: the board did not change.": step.was_ignored,
        "Surprise: the game did not do what was predicted.": step.is_surprise,
    }
    return " ".join(text for text, holds in alarms.items() if holds)
