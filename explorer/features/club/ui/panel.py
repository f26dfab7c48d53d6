"""What a child reads beside the board: few words, and large."""

from functools import partial

from explorer.features.club.attempt import Attempt
from explorer.features.club.words import Words
from explorer.puzzles.progress import MOST_STARS
from explorer.puzzles.puzzle import Goal
from explorer.ui.widgets import Figure, Widget, label
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_bottom, cut_top
from explorer.view.text import BODY, HEADLINE
from explorer.words import say

AIM, LINE, COUNT = (
    HEADLINE._replace(size=40),
    BODY._replace(size=23, role="muted"),
    HEADLINE._replace(size=58),
)


def words_and_score(rect: Rect, attempt: Attempt, has_name: bool) -> list[Widget]:
    caption, rect = attempt.caption(), centred(rect, rect.w, min(rect.h, 400))
    widgets = [label(cut_top(rect, 54, gap=2), caption.headline, AIM, "centre")]
    style = LINE._replace(role="bad") if attempt.is_in_trouble else LINE
    lines = cut_top(rect, 62, gap=4)
    widgets += [label(cut_top(lines, 31), line, style, "centre") for line in caption.lines]
    if attempt.stars:
        if not has_name:
            reminder = "Pick your name to keep your stars."
            widgets.append(label(cut_bottom(rect, 28), reminder, LINE._replace(size=19), "centre"))
        return [*widgets, Figure(rect, partial(_paint_stars, rect, attempt))]
    if attempt.puzzle.goal in (Goal.STARS, Goal.CAPTURE_ALL) and attempt.puzzle.targets:
        row = cut_top(rect, rect.h * 0.42)
        widgets.append(Figure(row, partial(_paint_targets, row, attempt)))
    count, unit = _count(attempt)
    rect = centred(rect, rect.w, 88)
    return [
        *widgets,
        label(cut_top(rect, 64), count, COUNT, "centre"),
        label(rect, unit, LINE._replace(size=20), "centre"),
    ]


def _count(attempt: Attempt) -> tuple[str, str]:
    puzzle = attempt.puzzle
    if puzzle.goal is Goal.TOUR:
        return str(len(attempt.route)), say(Words.OF_SQUARES, squares=len(puzzle.squares))
    if puzzle.goal is Goal.IN_ORDER:
        flags, reached = len(puzzle.stars), len(puzzle.stars) - len(attempt.state.left)
        return str(reached), say(Words.OF_FLAGS, flags=flags, moves=attempt.moves)
    return str(attempt.moves), say(Words.MOVES, moves=attempt.moves)


def _paint_targets(rect: Rect, attempt: Attempt, drawing: Drawing) -> None:
    """Those that have been won come first."""
    puzzle = attempt.puzzle
    won = [it for it in dict.fromkeys(state.square for state in attempt.route) if it in puzzle.targets]
    side = min(72, rect.h, rect.w / len(puzzle.targets))
    for number, place in enumerate(
        columns(centred(rect, side * len(puzzle.targets), side), len(puzzle.targets))
    ):
        if puzzle.goal is Goal.STARS:
            drawing.stamp(
                symbols.star(drawing.px(side * 0.92), drawing.theme, number < len(won)), place.center
            )
        elif number < len(won):
            drawing.stamp(symbols.chessman(puzzle.men[won[number]], drawing.px(side * 0.92)), place.center)
        else:
            drawing.ring(centred(place, side * 0.6, side * 0.6), drawing.theme.outline, side, 2)


def _paint_stars(rect: Rect, attempt: Attempt, drawing: Drawing) -> None:
    """They swell into their places, one after another."""
    side = min(124, rect.h, rect.w / MOST_STARS)
    for number, place in enumerate(columns(centred(rect, side * MOST_STARS, side), MOST_STARS)):
        drawing.stamp(symbols.star(drawing.px(side * 0.86), drawing.theme, is_full=False), place.center)
        part = min(1.0, attempt.celebration * 5 - number)
        if number < attempt.stars and part > 0:
            swell = round(part * (1 + 1.6 * (1 - part)), 1)
            drawing.stamp(symbols.star(drawing.px(side * 0.86 * swell), drawing.theme), place.center)
