"""Start-up time, idle CPU and peak memory, each from the real program in a process of its own."""

import os
import subprocess
import sys
from statistics import median
from time import perf_counter

from tests.benchmarks.timing import row, shown
from tests.support import ROOT

# Runs the window, and prints a figure and leaves as soon as `probe` gives one.
HARNESS = """
import os, sys, time
from explorer.cli import main
from explorer.cli.loading import load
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


def measure(probe, *arguments):
    environment = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
    command = [sys.executable, "-c", HARNESS.format(probe=probe), *arguments]
    began = perf_counter()
    figure = subprocess.check_output(command, cwd=ROOT, env=environment if "DISPLAY" in environment else None)
    return float(figure), perf_counter() - began


def run():
    row("time to the first frame", shown(median(measure(FIRST_FRAME)[1] for _ in range(5))), "under 1 s")
    row("CPU when idle, over 10 s", f"{measure(IDLE)[0]:.1%}", "under 2%")
    if sys.platform == "linux":
        kilobytes = measure(MEMORY, "--size=2000", "--start=0,0", "--end=1999,1999")[0]
        row(
            "peak memory, 2000 × 2000 searched and its routes counted",
            f"{kilobytes * 1024 / 1e6:.0f} MB",
            "under 400 MB",
        )
