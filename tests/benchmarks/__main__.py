import os
import tempfile
from pathlib import Path

import explorer.ui  # noqa: F401  (it keeps pygame's banner out of the table)
from tests.benchmarks import classes, footprint, frames, graphs, ground, live, programs, puzzles, searches
from tests.benchmarks.timing import row


def heading(*names):
    row(*names)
    row(*["---"] * len(names))


with tempfile.TemporaryDirectory() as folder:
    os.environ.update(SDL_VIDEODRIVER="dummy", KNIGHT_EXPLORER_HOME=folder)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # users run from cached bytecode
    heading("work", "ours", "beside", "theirs", "ratio", "target")
    searches.run(Path(folder))
    ground.run(Path(folder))
    classes.run(Path(folder))
    puzzles.pars()
    frames.run()
    graphs.run()
    print()
    heading("figure", "measured", "target")
    footprint.run()
    programs.following(Path(folder))
    programs.watching(Path(folder))
    puzzles.playing()
    live.run(Path(folder))
