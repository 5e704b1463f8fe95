"""What a report says, as the data that report.js shows."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from tenwater_bot.translation import as_sentence, tr, translatable
from tenwater_bot.ui import scoreboard
from tenwater_bot.ui.advice import strategy_text
from tenwater_bot.ui.report.grades import Grades, grade_totals
from tenwater_bot.ui.report.parts import Level, Part, Step
from tenwater_bot.ui.scoreboard import duration_cell, number_cell
from tenwater_bot.ui.verdicts import SCENES

LEVEL_HEADINGS = (
    translatable("Level"),
    translatable("Tank before"),
    translatable("Tank after"),
    translatable("Clicks"),
    translatable("Time"),
    translatable("Score"),
    translatable("Ended"),
)


def report_content(title: str, parts: Sequence[Part]) -> dict[str, Any]:
    """Return a report's content. Moves that left the advice are searched, which can take some seconds."""
    grades = [Grades.of(part) for part in parts]
    starts = list(itertools.accumulate((len(part.steps) for part in parts), initial=0))
    return {
        "title": title,
        "grades": list(grade_totals(grades).items()),
        "totals": list(_totals(parts).items()),
        "runs": [_run(*it) for it in zip(parts, grades, starts, strict=False) if it[0].is_recording],
        "steps": list(_steps(parts)),
        "mistakes": [data for it, start in zip(grades, starts, strict=False) for data in it.mistake_data(start)],
    }


def _totals(parts: Sequence[Part]) -> dict[str, object]:
    """Return the figures of all parts together."""
    runs, totals = [part for part in parts if part.is_recording], dict[str, object]()
    if runs:
        levels = [level for run in runs for level in run.levels]
        totals[tr("Levels cleared")] = sum(level.outcome == "cleared" for level in levels)
        totals[tr("Clicks")] = sum(
            run.ended.clicks if run.ended else sum(it.clicks for it in run.levels) for run in runs
        )
        totals[tr("Time")] = duration_cell(sum(map(_duration_s, runs)))
        totals[tr("Surprises")] = sum(step.is_surprise for run in runs for step in run.steps)
    if len(runs) < len(parts):
        totals[tr("Screenshots")] = sum(len(part.steps) for part in parts if not part.is_recording)
    steps = [step for part in parts for step in part.steps]
    faults = {
        tr("Without a board"): sum(not step.seen.board for step in steps),
        tr("Frames missing"): sum(not step.picture for run in runs for step in run.steps),
        tr("Clicks ignored"): sum(step.was_ignored for step in steps),
        tr("Unlike the rules"): sum(bool(step.unfit_rules) for step in steps),
        tr("Differences"): sum(bool(step.seen.differs) for step in steps),
    }
    return totals | {name: count for name, count in faults.items() if count}


def _duration_s(run: Part) -> float:
    if run.games and all(game.duration is not None for game in run.games):
        return sum(game.duration or 0 for game in run.games)
    return run.levels[-1].ended_s - run.levels[0].began_s if run.levels else 0


def _run(part: Part, grades: Grades, first_step: int) -> dict[str, Any]:
    """Return a recording's tables, and what is said above them."""
    games = [scoreboard.game_row(game) for game in part.games]
    levels = [(first_step + level.first_step, level.game, _level_row(level)) for level in part.levels]
    has_hints = any(step.seen.board and step.seen.is_advice for step in part.steps)
    ending = tr("Stopped: {reason}.", reason=part.ended.reason) if part.ended else ""
    if not part.ended and part.is_whole:
        ending = tr("The recording is cut off, so it does not say how the run ended.")
    return {
        "name": part.name,
        "summary": f"{tr('You played, with hints.') if has_hints else tr('The bot played.')} {ending}".strip(),
        "basis": grades.basis if any(step.results for step in part.steps) else "",
        "gameHeadings": scoreboard.headings(),
        "games": games,
        "levelHeadings": list(map(tr, LEVEL_HEADINGS)),
        "levels": levels,
        "legend": scoreboard.legend([cell for row in (*games, *(row for *_, row in levels)) for cell in row]),
    }


def _level_row(level: Level) -> tuple[str, ...]:
    outcomes = {str(name): text for name, text in scoreboard.ENDINGS.items()}
    outcomes |= {"cleared": translatable("cleared"), "": translatable("cut off")}
    return (
        number_cell(*level.number),
        number_cell(*level.tank_before),
        number_cell(*level.tank_after),
        str(level.clicks),
        duration_cell(level.ended_s - level.began_s),
        number_cell(level.score, "read"),
        tr(outcomes[level.outcome]),
    )


def _steps(parts: Sequence[Part]) -> Iterator[dict[str, Any]]:
    """Yield what the page's script needs of each step."""
    for number, part in enumerate(parts):
        last = part.levels[-1] if part.levels else None
        for step in part.steps:
            seen, is_last = step.seen, last and step is last.steps[-1]
            yield seen.model_dump(mode="json", include={"board", "click", "predicted"}) | {
                "name": f"{part.name}/{seen.file or ''}" if part.is_recording and len(parts) > 1 else seen.file,
                "series": [number, step.game],
                "tank": (seen.count if seen.board else None) if part.is_recording else seen.tank,
                "isRead": seen.tank is not None,
                "finalTank": last.tank_after if last and is_last and step.clicks else None,
                "facts": _facts(step, part.is_recording),
                "alarm": _alarm(step, part.is_recording),
                "isSurprise": step.is_surprise or bool(seen.differs or step.unfit_rules),
                "made": step.clicks,
                "outcome": step.outcome,
                "maxSize": seen.board and seen.board.shape.max_size,
                "after": str(step.results[-1].move.after) if step.results else None,
                "picture": step.picture,
                "notes": step.notes,
            }


def _facts(step: Step, is_recording: bool) -> str:
    """Describe a step. A screenshot's numbers are given only where they were read."""
    seen, facts = step.seen, list[str]()
    if not seen.board:
        return (
            "" if is_recording else as_sentence(tr(SCENES.get(seen.scene, translatable("The picture shows no board"))))
        )
    if seen.level is not None and (is_recording or seen.level_source == "read"):
        facts.append(scoreboard.level_text(seen.level, seen.level_source, names_source=True))
    if seen.tank is not None and seen.tank_source != "given":
        facts.append(scoreboard.tank_text(seen.tank, "read"))
    elif not step.is_tank_assumed:
        facts.append(scoreboard.tank_text(seen.count, seen.tank_source))
    elif is_recording:
        facts.append(tr("tank {drops} (estimated: a new game's is assumed at the start)", drops=seen.count))
    else:
        facts.append(tr("tank {drops} (assumed, since none was read)", drops=seen.count))
    if seen.score is not None:
        facts.append(tr("score {score}", score=seen.score))
    if seen.strategy:
        facts.append(strategy_text(seen.strategy))
    elif seen.plan:
        plan = " → ".join(f"{row},{column}" for row, column in seen.plan)
        facts.append(
            tr("plan {plan}", plan=plan) if seen.clears else tr("plan {plan} (does not clear the board)", plan=plan)
        )
    return " · ".join(facts)


def _alarm(step: Step, is_recording: bool) -> str:
    seen = step.seen
    alarms = {
        tr("No board: {why}.", why=seen.why.rstrip(".")): not seen.board,
        tr("The frame is missing or damaged. This is what the log holds."): is_recording and not step.picture,
        tr("Differs from the recording: {differs}.", differs=seen.differs): bool(seen.differs),
        tr("The game ignored this click: the board did not change."): step.was_ignored,
        tr("Surprise: the game did not do what was predicted."): step.is_surprise,
        tr("Under the rules {rules}, this click makes another board than the game did.", rules=step.unfit_rules): bool(
            step.unfit_rules
        ),
    }
    return " ".join(text for text, holds in alarms.items() if holds)
