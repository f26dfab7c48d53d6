"""A page of exercises, one under another. The key has the same layout, filled in."""

from collections.abc import Sequence

from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.features.sharing.worksheets.exercises import Exercise
from explorer.features.sharing.worksheets.graph_page import draw_graph_exercise, needs_a_page
from explorer.features.sharing.worksheets.options import ExerciseKind
from explorer.features.sharing.worksheets.paper import GAP, LABEL_ROOM, TEXT, Paper, height_of, lines_of
from explorer.features.sharing.worksheets.wording import BLOCK_RULE, RULE, Blank, Wording, rules_of, wording
from explorer.playback.picture import Picture
from explorer.trace.routes import Routes
from explorer.view import symbols
from explorer.view.rect import Rect, cut_bottom, cut_left, cut_top, grid
from explorer.view.text import Font
from explorer.view.theme import PAPER

ROWS = 2  # exercises on a page
HEADER, FOOTER = 94, 10  # their heights
WRITING = 26  # from one line to write on to the next, where there is room
NARROW_WRITING = 17  # the same, where there is little
SMALLEST = 8  # size of instructions


def picture_for(exercise: Exercise, is_key: bool) -> Picture:
    """Return its board, bare for the pupil or filled in for the key."""
    scene, guesses, estimates = exercise.scene, exercise.snapshot.estimates, {}
    if guesses is not None:
        estimates = {scene.board.square(cell): int(guesses[cell]) for cell in scene.board.nodes()}
    if not is_key:
        return Picture(scene, estimates=estimates)
    if exercise.kind is ExerciseKind.QUEUE:  # the step in which each square is first taken
        takes = list(enumerate(exercise.steps, 1))[:0:-1]
        numbers = {
            step.current: number for number, step in takes if step.current and step.current != scene.end
        }
        return Picture(scene, numbers=numbers, estimates=estimates)
    if exercise.kind is not ExerciseKind.ROUTE:
        return Picture(scene, exercise.snapshot)
    routes, board = Routes(exercise.snapshot).finish(), scene.board
    on_routes = routes.stages.nonzero()[0].tolist() if routes.are_all else ()
    moves = {board.square(cell): int(routes.stages[cell]) - 1 for cell in on_routes}
    others = {square: move for square, move in moves.items() if square not in routes.route}
    return Picture(scene, route=routes.route, numbers=others)


def pages_of(exercises: Sequence[Exercise]) -> list[range]:
    """Return which of them are on each page. A large graph has one to itself."""
    pages: list[range] = []
    for number, exercise in enumerate(exercises):
        has_room = pages and len(pages[-1]) < ROWS and not needs_a_page(exercises[number - 1].scene)
        first = pages.pop().start if has_room and not needs_a_page(exercise.scene) else number
        pages.append(range(first, number + 1))
    return pages


def draw_exercises(paper: Paper, exercises: Sequence[Exercise], page: range, is_exam: bool) -> None:
    """In an exam, each has rules of its own."""
    area, scenes = paper.area.copy(), [exercises[number].scene for number in page]
    if all(scene.own_graph for scene in scenes):
        cut_top(area, HEADER - 26)
    else:
        has_blocks = any(exercise.scene.blocks for exercise in exercises)
        _legend(paper, cut_top(area, HEADER).y + 78, scenes, has_blocks, is_exam)
    cut_bottom(area, FOOTER)
    for number, rect in enumerate(
        grid(area, 1, len(page) if scenes[0].own_graph else ROWS)[: len(page)], page.start + 1
    ):
        exercise = exercises[number - 1]
        paper.rule(rect.x, rect.right, cut_top(rect, 12).y)
        if exercise.kind is ExerciseKind.GRAPH:
            draw_graph_exercise(paper, rect, number, exercise.snapshot)
            continue
        side, words = rect.h - 26, wording(exercise)
        paper.board(
            cut_left(rect, LABEL_ROOM + side, GAP - 3).x - 3,
            rect.y,
            side,
            picture_for(exercise, paper.is_key),
        )
        paper.write(paper.number(rect.x, rect.y, number) + 6, rect.y + 13, words.heading, 12, Font.BOLD)
        if is_exam:
            _text(paper, words._replace(steps=[rules_of(exercise.scene), *words.steps]), rect, size=10, gap=3)
        else:
            _text(paper, words, rect, size=TEXT, gap=6)


def _legend(paper: Paper, y: float, scenes: Sequence[Scene], has_blocks: bool, is_exam: bool) -> None:
    drawing, x = paper.drawing, paper.area.x
    start, end = (symbols.side_shape(side, drawing.px(16), PAPER.card, PAPER.ink) for side in Side)
    movers = dict.fromkeys((scene.piece.name, scene.is_white) for scene in scenes if not scene.own_graph)
    entries = [
        *(
            ("start", [start, symbols.piece(name, drawing.px(12), is_white, True)])
            for name, is_white in movers
        ),
        ("end", [end, symbols.icon("flag", drawing.px(17), PAPER.ink)]),
        *[("block", [symbols.block(drawing.px(20), PAPER)])] * has_blocks,
    ]
    for word, parts in entries:
        for symbol in parts:
            drawing.stamp(symbol, (x + 10, y - 3))
        x = paper.write(x + 25, y, word, 10) + 14
    lines = [(RULE, y - 6), (BLOCK_RULE, y + 6)] if has_blocks else [(RULE, y)]
    for line, baseline in () if is_exam else lines:
        paper.write(paper.area.right, baseline, line, 10, align=1)


def _text(paper: Paper, words: Wording, rect: Rect, size: float, gap: float) -> None:
    """Long instructions shrink, to leave room to write."""
    y, lines = rect.y + 35, sum(blank.lines or 1 for blank in words.blanks) + 2 * bool(words.note)
    room = rect.bottom - y - NARROW_WRITING * lines
    while size > SMALLEST and sum(height_of(step, size, rect.w) + gap for step in words.steps) > room:
        size -= 0.5
    for step in words.steps:
        y = paper.paragraph(rect.x, rect.right, y, step, size) + gap
    y += 10
    for blank in words.blanks:
        spacing = min(WRITING, (rect.bottom - y + 8) / lines)
        _blank(paper, blank, rect.x, y, spacing)
        y, lines = y + spacing * (blank.lines or 1), lines - (blank.lines or 1)
    if paper.is_key:
        paper.paragraph(rect.x, rect.right, y, words.note, 10)


def _blank(paper: Paper, blank: Blank, left: float, y: float, spacing: float) -> None:
    """Write a label and its lines."""
    right, after_label = paper.area.right, paper.write(left, y, blank.label, TEXT) + 6
    if not blank.lines:
        paper.rule(max(after_label, right - 56), right, y + 3)
        if paper.is_key:
            paper.write(right - 28, y, blank.answer, 13, Font.BOLD, align=0.5)
    for line in range(blank.lines):
        paper.rule(left if line else after_label, right, y + 3 + line * spacing)
    if blank.lines and paper.is_key:
        _long_answer(paper, blank, after_label, y, spacing)


def _long_answer(paper: Paper, blank: Blank, left: float, y: float, spacing: float) -> None:
    """It stands on the lines, or else is smaller and has several rows to a line."""
    for size, per_line in ((TEXT, 1), (9, 1), (8, 2), (7, 1), (6, 2), (5, 3)):
        rows = lines_of(blank.answer, size, paper.area.right - left, Font.BOLD)
        if len(rows) <= blank.lines * per_line and (size + 1) * per_line <= spacing:
            break
    for number, text in enumerate(rows):
        line, row = divmod(number, per_line)
        paper.write(left, y + line * spacing - (per_line - 1 - row) * (size + 1), text, size, Font.BOLD)
