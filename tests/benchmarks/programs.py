"""Users' programs: the window while a program is followed."""

from time import perf_counter, sleep

import numpy as np

from tests.benchmarks.timing import row, seconds, shown
from tests.programs.library import BFS, saved
from tests.user import WatchingUser


def watching(folder):
    for size in (8, 300):
        user = WatchingUser(size=size, start="0,0", end=f"{size - 1},{size - 1}")
        user.drop(saved(folder, BFS))
        began, frames = perf_counter(), []
        user.click("Run")
        while user.app.screen.your_code.state.is_busy:
            frames.append(seconds(user.frame))
            frames[-1] += max(
                0, seconds(lambda: sleep(0.01)) - 0.01
            )  # the wait for the interpreter counts too
        took, typical = perf_counter() - began, np.percentile(frames, 90)
        row(f"from **Run** to a Python BFS's search, {size} × {size}", shown(took), "")
        if size > 8:
            row(
                "the frames meanwhile: 90th percentile, and longest",
                f"{shown(typical)}, {shown(max(frames))}",
                "",
            )
        user.close()
