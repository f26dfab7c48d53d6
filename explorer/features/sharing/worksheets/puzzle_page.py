"""A page of a set's puzzles, for children. The key has the same layout, with a best route on each board."""

from collections.abc import Sequence
from dataclasses import replace

from explorer.features.sharing.worksheets.paper import LABEL_ROOM, LEADING, TEXT, Paper, lines_of
from explorer.playback.picture import Picture
from explorer.puzzles.answer import Answer
from explorer.puzzles.puzzle import AIMS, Goal, Puzzle, conditions
from explorer.view.puzzle_pictures import figures_after, picture_of
from explorer.view.rect import Rect, cut_left, cut_top, grid
from explorer.view.text import Font
from explorer.words import say, shortened

HEADER, FOOTER = 92, 4  # their heights
RULE = "Move only the piece in the frame. Draw its way, with as few moves as you can."
LONGEST_WRITTEN = 30  # moves of a route


def draw_puzzles(paper: Paper, answers: Sequence[Answer], first: int, per_page: int) -> None:
    """The first of them has this number."""
    area, (across, size) = paper.area.copy(), (2, TEXT) if per_page == 6 else (3, 8.5)
    paper.write(area.x, cut_top(area, HEADER).y + 74, RULE, 12)
    area.w, area.h = area.w + 8, area.h - FOOTER
    for number, (answer, rect) in enumerate(
        zip(answers, grid(area, across, per_page // across), strict=False), first
    ):
        puzzle, rect.w = answer.rules.puzzle, rect.w - 8
        side = min(rect.h - 44, rect.w * (0.66 if per_page == 6 else 0.63))
        top = cut_top(rect, 23).y
        paper.write(paper.number(rect.x, top, number) + 6, top + 13, _aim(puzzle), size + 2, Font.BOLD)
        left = cut_left(rect, LABEL_ROOM + side, gap=2).x - 3
        paper.board(left, rect.y, side, _picture(answer, paper.is_key), puzzle.flipped)
        (_key if paper.is_key else _conditions)(paper, answer, cut_top(rect, side), size)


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
    puzzle, y = answer.rules.puzzle, rect.y + size
    for line in conditions(puzzle):
        y = paper.paragraph(rect.x, rect.right, y, line, size) + 4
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
