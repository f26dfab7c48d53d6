"""The largest puzzles: the par beside a plain search, and the window while it is being found."""

import gc

from explorer.puzzles.answer import answer_to
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import puzzle_from
from tests.benchmarks.timing import median_times, row, seconds, shown, versus
from tests.puzzle_oracle import Reference
from tests.user import WatchingUser

STARS = ["a3", "b7", "c2", "c5", "d8", "e4", "f1", "f6", "g3", "g7", "h2", "h5"]
QUEEN = {"goal": "stars", "piece": "queen", "start": "a1", "stars": STARS}


def plain_par():
    reference = Reference(QUEEN)
    del reference.following  # the tests cache it, which would slow a single search fivefold
    return reference.solve()[0]


def pars():
    puzzle, answers = puzzle_from(QUEEN), set()
    ours, theirs = median_times(
        3, lambda: answers.add(answer_to(puzzle).moves), lambda: answers.add(plain_par())
    )
    assert len(answers) == 1
    versus("a queen’s par for 12 stars, with its routes counted", ours, "a plain BFS on python-chess", theirs)


def playing():
    gc.collect()  # what the rows before it have left
    user, puzzle_set = WatchingUser(window_size=(1920, 1080)), PuzzleSet("Twelve", (puzzle_from(QUEEN),))
    frames = [seconds(lambda: (user.app.screen.bring_up(puzzle_set, from_file=True), user.frame()))]
    while not user.app.screen.puzzles.state.attempt.par.is_known:
        frames.append(seconds(lambda: user.frame(1 / 60)))
    rest = f"{shown(frames[0])}, then {len(frames) - 1} of up to {shown(max(frames[1:]))}"
    row("the frames from opening that puzzle to its par", rest, "")
