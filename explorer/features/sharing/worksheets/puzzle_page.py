"""A page of a set's puzzles, for children. The key has the same layout, with a best route on each board."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from explorer.features.sharing.worksheets.paper import LABEL_ROOM, LEADING, TEXT, Paper, height_of, lines_of
from explorer.playback.picture import Picture
from explorer.puzzles.answer import Answer
from explorer.puzzles.puzzle import AIMS, Goal, Puzzle, conditions
from explorer.view.puzzle_pictures import figures_after, picture_of
from explorer.view.rect import Rect, columns, cut_left, cut_top
from explorer.view.text import Font
from explorer.words import say, shortened

HEADER, FOOTER = 92, 4  # their heights
AIM, UNDER_BOARD, BETWEEN = 23, 21, 8  # points: a puzzle's heading, the room below it, and that beside it
RULE = "Move only the piece with a frame around it. Use as few moves as you can, and draw them on the board."
LONGEST_WRITTEN = 30  # moves of a route


class Layout(NamedTuple):
    across: int
    board_share: float  # of a puzzle's width
    size: float  # of the type
    smallest: float  # for a long instruction


LAYOUTS = {6: Layout(2, 0.66, TEXT, 9), 12: Layout(3, 0.63, 8.5, 7)}


def draw_puzzles(paper: Paper, answers: Sequence[Answer], first: int, per_page: int) -> None:
    """The first of them has this number. The boards are of one size, which leaves room for instructions."""
    area, layout = paper.area.copy(), LAYOUTS[per_page]
    paper.write(area.x, cut_top(area, HEADER).y + 74, RULE, TEXT)
    area.w, area.h = area.w + BETWEEN, area.h - FOOTER
    across, width = layout.across, area.w / layout.across - BETWEEN
    rows = [answers[at : at + across] for at in range(0, len(answers), across)]
    bands = [max(_instruction(answer.rules.puzzle, width, layout)[1] for answer in row) for row in rows]
    usual = area.h / (per_page // across)
    side = min(usual, (area.h - sum(bands)) / len(rows)) - AIM - UNDER_BOARD
    side = min(side, width * layout.board_share)
    needs = [AIM + band + side + UNDER_BOARD for band in bands]
    spare = min(usual - AIM - side - UNDER_BOARD, (area.h - sum(needs)) / len(rows))
    numbers = count(first)
    for row, band, need in zip(rows, bands, needs, strict=True):
        for answer, rect in zip(row, columns(cut_top(area, need, spare), across), strict=False):
            puzzle, rect.w, top = answer.rules.puzzle, width, cut_top(rect, AIM).y
            after_number = paper.number(rect.x, top, next(numbers)) + 6
            paper.write(after_number, top + 13, _aim(puzzle), layout.size + 2, Font.BOLD)
            size, y = _instruction(puzzle, width, layout)[0], cut_top(rect, band).y
            paper.paragraph(rect.x, rect.right - BETWEEN, y + 0.75 * size, puzzle.instruction, size)
            left = cut_left(rect, LABEL_ROOM + side, gap=2).x - 3
            paper.board(left, rect.y, side, _picture(answer, paper.is_key), puzzle.flipped)
            rect.h = side + (12 if band else 0)  # a smaller board has less room beside it
            (_key if paper.is_key else _conditions)(paper, answer, rect, layout.size)


def _instruction(puzzle: Puzzle, width: float, layout: Layout) -> tuple[float, float]:
    """Return its size, and the height that it takes. It shrinks a little rather than take a fourth line."""
    text, size, width = puzzle.instruction, layout.size, width - BETWEEN
    while size > layout.smallest and len(lines_of(text, size, width)) > 3:
        size -= 0.5
    return size, height_of(text, size, width) + 2 * bool(text)


def _aim(puzzle: Puzzle) -> str:
    """A flag on a man is small on paper, so its square is named."""
    if flag := puzzle.scene.end:
        return f"Go to the flag on {puzzle.scene.name(flag)}"
    return "Visit 1, 2, 3… in order" if puzzle.goal is Goal.IN_ORDER else AIMS[puzzle.goal]


def _picture(answer: Answer, is_key: bool) -> Picture:
    rules, puzzle = answer.rules, answer.rules.puzzle
    figures = figures_after(rules, [rules.start])
    if puzzle.goal is Goal.IN_ORDER:  # on paper the flag cannot move on
        figures = replace(figures, flag=None, onward={star: n for n, star in enumerate(puzzle.stars, 1)})
    elif is_key and puzzle.goal is Goal.TOUR:
        figures = replace(figures, onward={square: n for n, square in enumerate(answer.squares[1:], 2)})
    elif is_key:
        figures = replace(figures, advice=answer.squares)
    return picture_of(puzzle, figures)


def _conditions(paper: Paper, answer: Answer, rect: Rect, size: float) -> None:
    puzzle = answer.rules.puzzle
    lines, room = conditions(puzzle), rect.h - 3.2 * size * (puzzle.goal is not Goal.TOUR)
    fitted = size
    while sum(height_of(line, fitted, rect.w) + 4 for line in lines) - 4 > room and fitted > size / 2:
        fitted -= 0.25
    y = rect.y + fitted
    for line in lines:
        y = paper.paragraph(rect.x, rect.right, y, line, fitted) + 4
    if puzzle.goal is not Goal.TOUR:
        paper.write(rect.x, rect.bottom - size * 2.2, "Moves", size)
        paper.rule(rect.x, rect.right - 4, rect.bottom)


def _key(paper: Paper, answer: Answer, rect: Rect, size: float) -> None:
    paper.write(
        rect.x, rect.y + size, say("{moves:# move|# moves}", moves=answer.moves), size + 0.5, Font.BOLD
    )
    y = rect.y + size * 2.5
    if answer.routes:
        ways = say("{count} best {routes:way|ways}", count=shortened(answer.routes), routes=answer.routes)
        y = paper.paragraph(rect.x, rect.right, y, ways, size - 1.5) + 3
    if len(answer.route) <= LONGEST_WRITTEN + 1:
        route = " ".join(map(answer.rules.puzzle.scene.name, answer.squares))
        rows = len(lines_of(route, size, rect.w))
        paper.paragraph(rect.x, rect.right, y, route, min(size, (rect.bottom - y + size) / (LEADING * rows)))
