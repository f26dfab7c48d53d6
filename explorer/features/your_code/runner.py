"""Running a program and the checker in the background, so that the window keeps answering."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from math import inf
from threading import Event, Lock
from typing import TypeVar

from explorer.programs.assignments.assignment import SECONDS_IF_STUCK, run_rounds
from explorer.programs.assignments.knight import KNIGHT_TASKS
from explorer.programs.checking.diagnosis import Finding, examine
from explorer.programs.choosing import built
from explorer.programs.following.follower import Follower
from explorer.programs.run import Stopped
from explorer.programs.scenario import Case
from explorer.programs.source import Program
from explorer.programs.verdict import Fault

Result = TypeVar("Result")
SWITCH_INTERVAL = 0.0002  # seconds
SHRINK_SECONDS = 6.0
# Someone is waiting, so small boards get less time than in `check`, and a hang is not waited out twice.
SMALL, SECONDS_IF_SMALL = 20, 5.0
_working = Lock()  # a closed runner's last job may not have ended yet


@contextmanager
def _giving_way() -> Iterator[None]:
    """A frame lets go of the interpreter hundreds of times, and must get it back at once each time.

    Nor may it wait for the garbage collector to look through a large search that is being built.
    """
    with _working:
        interval, collects = sys.getswitchinterval(), gc.isenabled()
        sys.setswitchinterval(SWITCH_INTERVAL)
        gc.disable()
        try:
            yield
        finally:
            sys.setswitchinterval(interval)
            if collects:
                gc.enable()


class Runner:
    """Runs one version of a program, a job at a time. A new job stops the one before."""

    def __init__(self, program: Program) -> None:
        self._program, self._thread, self._cleanup = program, ThreadPoolExecutor(1), ExitStack()
        self._closed, self._stop = Event(), Event()
        self._built = self._thread.submit(self._build)

    def _build(self) -> Follower:
        return Follower(self._cleanup.enter_context(built(self._program, stop=self._closed)))

    def start(self, job: Callable[[Follower], Result]) -> Future[Result]:
        self.stop()
        stop = self._stop = Event()

        def work() -> Result:
            if stop.is_set():
                raise Stopped
            follower = self._built.result()
            follower.solver = replace(follower.solver, stop=stop)
            with _giving_way():
                return job(follower)

        return self._thread.submit(work)

    def stop(self) -> None:
        self._stop.set()

    def close(self, wait: bool = False) -> None:
        self._closed.set()
        self.stop()
        self._thread.submit(self._cleanup.close)
        self._thread.shutdown(wait)


def _patience(case: Case) -> float:
    return SECONDS_IF_SMALL if max(scenario.size for scenario in case) <= SMALL else inf


class Hunt:
    """The checker, as a job whose progress the window can read."""

    def __init__(self) -> None:
        self.round, self.share = "", 0.0
        self.scenarios, self.has_labels = 0, False  # that have passed

    def run(self, follower: Follower) -> Finding | None:
        """Return the smallest failure, or None if the program passes every round."""
        solver, startup = follower.solver, 0.2
        for round_, verdict, _, share in run_rounds(KNIGHT_TASKS[solver.task], solver, _patience):
            self.round, self.share = round_.name, share
            if verdict.fault is Fault.HANG and _patience(verdict.case) < inf:
                solver = replace(solver, timeout=SECONDS_IF_STUCK)
            if verdict.fault:
                self.round = "making the failing input smaller"
                return examine(solver, verdict, startup, SHRINK_SECONDS)
            startup = min(startup, verdict.run.seconds)
            self.scenarios += len(verdict.case)
            self.has_labels |= bool(verdict.label)
        return None
