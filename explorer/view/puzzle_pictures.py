"""A puzzle as a picture: some moves into a route, or all along its best one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.picture import Caption, Frame, Picture, PuzzlePicture
from explorer.puzzles.answer import Answer
from explorer.puzzles.puzzle import AIMS, Goal, Puzzle, conditions
from explorer.puzzles.rules import Rules, State
from explorer.words import say

TRAIL = 6  # moves; more would hide the board
MOST_FRAMES = 100


def numbered(squares: Sequence[Square], first: int) -> dict[Square, str]:
    """A square that a route comes back to has several numbers, as in 1,3."""
    numbers = defaultdict(list)
    for number, square in enumerate(squares, first):
        numbers[square].append(str(number))
    return {square: ",".join(texts) for square, texts in numbers.items()}


def picture_of(puzzle: Puzzle, figures: PuzzlePicture) -> Picture:
    scene = puzzle.scene
    return Picture(Scene(scene.size, scene.piece, scene.blocks), puzzle=figures)


def figures_after(rules: Rules, route: Sequence[State]) -> PuzzlePicture:
    puzzle, (square, left) = rules.puzzle, route[-1]
    squares = [state.square for state in route]
    first = max(0, len(route) - 1 - (1 if puzzle.goal is Goal.TOUR else TRAIL))
    counted = first or 1  # the start has no number, but in a tour
    numbers = numbered(squares, 1) if puzzle.goal is Goal.TOUR else numbered(squares[counted:], counted)
    return PuzzlePicture(
        mover=square,
        is_white=puzzle.is_white,
        men={at: man for at, man in puzzle.men.items() if rules.stands(at, left) and at != square},
        stars=left if puzzle.goal is Goal.STARS else (),
        flag=rules.next_target(left) if puzzle.goal is Goal.IN_ORDER else puzzle.scene.end,
        trail=squares[first:],
        numbers=numbers,
        moves_made=len(route) - 1,
        ticks=set(puzzle.stars) - left if puzzle.goal is Goal.IN_ORDER else (),
    )


def instructed(caption: Caption, puzzle: Puzzle) -> Caption:
    """Return the caption with the coach's own instruction, if there is one, as its first line."""
    return caption._replace(lines=(puzzle.instruction, *caption.lines)) if puzzle.instruction else caption


def film_of(answer: Answer) -> list[Frame]:
    """The puzzle as it is set, and then a move in each frame. A long route skips some."""
    rules, route = answer.rules, answer.route
    asking = instructed(Caption(AIMS[rules.puzzle.goal], tuple(conditions(rules.puzzle))), rules.puzzle)

    def frame(states: Sequence[State], caption: Caption, seconds: float) -> Frame:
        return Frame(picture_of(rules.puzzle, figures_after(rules, states)), caption, seconds)

    ends = range(2, len(route), 1 + len(route) // MOST_FRAMES)
    last = frame(route or [rules.start], answer_caption(answer), 4.0)
    return [frame([rules.start], asking, 2.0), *(frame(route[:end], asking, 0.7) for end in ends), last]


def solved(answer: Answer) -> Picture:
    """The puzzle as it is set, with a best route."""
    rules = answer.rules
    return picture_of(rules.puzzle, replace(figures_after(rules, [rules.start]), advice=answer.squares))


def answer_caption(answer: Answer) -> Caption:
    puzzle = answer.rules.puzzle
    aim, route = AIMS[puzzle.goal], " → ".join(map(puzzle.scene.name, answer.squares))
    if answer.moves is None:
        return Caption(f"{aim}: impossible")
    lines = [f"Route: {route}", *([f"Best routes: {answer.routes}"] if answer.routes else [])]
    return Caption(say("{aim}: {moves:# move|# moves}", aim=aim, moves=answer.moves), tuple(lines))
