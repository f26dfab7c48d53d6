"""The question for a maze with a 0 in it."""

from collections.abc import Callable
from functools import partial

from explorer.formats.mazes import Maze, Reading, Zero
from explorer.ui.dialogs import Question
from explorer.ui.widgets import Command

_OF_0_AND_1 = {Zero.FLOOR: "0 is floor, and 1 is a wall", Zero.WALL: "0 is a wall, and 1 is floor"}
_AMONG_COSTS = {Zero.WALL: "0 is a wall", Zero.FLOOR: "0 is plain floor, which costs 1"}


def maze_question(maze: Maze, show: Callable[[Reading], None]) -> Question:
    text, texts = "A cost is at least 1, so a 0 must stand for something else.", _AMONG_COSTS
    if maze.is_binary:
        text, texts = "This is a grid of 0 and 1, and people write those both ways round.", _OF_0_AND_1
    answers = [
        Command(f"zero-{zero}", said, partial(show, maze.readings[zero])) for zero, said in texts.items()
    ]
    return Question("What does 0 stand for?", text, answers)
