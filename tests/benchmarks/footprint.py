"""Start-up time, idle CPU and peak memory, each from the real program in a process of its own."""

import os
import subprocess
import sys
from functools import partial
from time import time

from explorer.formats.folders import new_name
from explorer.formats.recent import FOLDER, RecentScene, write_recent
from explorer.formats.scenes import scene_from
from explorer.formats.settings import Settings, home, save_settings
from tests.benchmarks.timing import median_times, row, shown
from tests.support import ROOT

# Runs the window, and prints a figure and leaves as soon as `probe` gives one.
HARNESS = """
import os, sys, time
from explorer.cli import main
from explorer.cli.loading import load
load("explorer.ui")
Loop = load("explorer.app.window").Loop
{probe}
def frame(loop, dt, real=Loop.frame):
    real(loop, dt)
    if (figure := probe(loop.app)) is not None:
        print(figure, flush=True)
        os._exit(0)
Loop.frame = frame
main(sys.argv[1:])
"""
BARE = """
import os
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")  # as ours does: OpenGL would be slower to start
import numpy, pygame
pygame.display.init()
window = pygame.Window("Bare", (1280, 800))
window.get_surface().fill("white")
window.flip()
print(0, flush=True)
os._exit(0)
"""
MOST_TIMES_BARE = 1.7
FIRST_FRAME = "def probe(app): return 0"
IDLE = """
marks = []
def probe(app):
    marks.append((time.perf_counter(), time.process_time()))
    if len(marks) == 660:
        return (marks[-1][1] - marks[60][1]) / (marks[-1][0] - marks[60][0])
"""
MEMORY = """
def probe(app):
    playback = app.screen.explore.state.solo
    playback.at_end or playback.skip()
    if playback.routes and playback.routes.count:
        return open("/proc/self/status").read().split("VmHWM:")[1].split()[0]
"""


def figure_of(script, *arguments):
    environment = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
    command = [sys.executable, "-c", script, *arguments]
    return float(
        subprocess.check_output(command, cwd=ROOT, env=environment if "DISPLAY" in environment else None)
    )


def measure(probe, *arguments):
    return figure_of(HARNESS.format(probe=probe), *arguments)


def run():
    # As on any start but the very first, there are settings and recent work to read.
    save_settings(Settings())
    write_recent(home() / FOLDER / new_name(), RecentScene(scene_from({"start": "a1", "end": "h8"}), time()))
    ours, bare = median_times(9, partial(measure, FIRST_FRAME), partial(figure_of, BARE))
    row("time to the first frame", shown(ours), "under 1 s")
    verdict = "met" if ours <= MOST_TIMES_BARE * bare else "MISSED"
    row(
        f"the same, beside a bare program that imports pygame and NumPy and opens a window ({shown(bare)})",
        f"{ours / bare:.2f}× its time",
        f"at most {MOST_TIMES_BARE}×: {verdict}",
    )
    row("CPU when idle, over 10 s", f"{measure(IDLE):.1%}", "under 2%")
    if sys.platform == "linux":
        kilobytes = measure(MEMORY, "--size=2000", "--start=0,0", "--end=1999,1999")
        row(
            "peak memory, 2000 × 2000 searched and its routes counted",
            f"{kilobytes * 1024 / 1e6:.0f} MB",
            "under 400 MB",
        )
