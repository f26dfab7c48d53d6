"""Users' programs: what following costs, and the window meanwhile."""

from random import Random
from statistics import median
from time import perf_counter, sleep

import numpy as np

from explorer.features.your_code.recording import Recording
from explorer.features.your_code.runner import giving_way
from explorer.formats.files import asset
from explorer.programs.choosing import built
from explorer.programs.diagnosis.diagnoser import Diagnoser
from explorer.programs.scenario import Scenario
from explorer.programs.source import read_source
from tests.benchmarks.timing import row, seconds, shown
from tests.programs.library import BFS, MAZE, saved
from tests.user import WatchingUser

SIDE = 300
KNIGHT = Scenario(SIDE, (0, 0), (SIDE - 1, SIDE - 1))


def _grid(signs, first, last):
    chance = Random(1)
    cells = [first, *".."[: first == "S"], *(chance.choice(signs) for _ in range(SIDE * SIDE))][
        : SIDE * SIDE - 2
    ]
    text = "".join([*cells, signs[0], last])
    return "\n".join([f"{SIDE} {SIDE}", *(text[at : at + SIDE] for at in range(0, len(text), SIDE)), ""])


OPEN_MAZE = _grid(".........#", "S", "E")


def following(folder, rounds=5):
    """From the program's first run to a search that is ready to draw, against that run alone."""
    programs = {
        "a knight's BFS": (saved(folder, BFS, "knight.py"), None),
        "a maze's BFS": (asset("assignments/maze/solution.py"), OPEN_MAZE),
        "Dijkstra": (asset("assignments/cheapest-route/solution.py"), _grid("123456789", "1", "1")),
        "a flood fill": (asset("assignments/islands/solution.py"), _grid("###..", "#", "#")),
    }
    for name, (path, text) in programs.items():
        with built(read_source(path)) as solver:

            def follow(solver=solver, text=text):
                with giving_way():
                    diagnoser = Diagnoser(solver)
                    assert Recording(diagnoser.on_input(text) if text else diagnoser.on_board(KNIGHT)).steps

            given = text or solver.text_of((KNIGHT,))
            pairs = [
                (seconds(lambda given=given: solver.run_on(given)), seconds(follow)) for _ in range(rounds)
            ]
        own, ours = map(median, zip(*pairs, strict=True))
        row(
            f"following {name}, {SIDE} × {SIDE}",
            f"{shown(ours)}, {ours / own:.1f}× its own run",
            "at most 12×: " + ("met" if ours <= 12 * own else "MISSED"),
        )


def watching(folder):
    user = WatchingUser()
    user.drop(saved(folder, MAZE))
    user.click("Run")
    user.settle()
    user.drop(saved(folder, OPEN_MAZE, "maze.txt"))
    frames = []
    while user.app.screen.your_code.state.is_busy:
        began = perf_counter()
        user.frame()
        sleep(0.01)
        frames.append(max(0, perf_counter() - began - 0.01))  # the wait for the interpreter counts too
    typical = np.percentile(frames, 90)
    row("the frames meanwhile: 90th percentile, and longest", f"{shown(typical)}, {shown(max(frames))}", "")
    user.close()
