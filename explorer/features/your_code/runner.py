"""Running a program and the checker in the background, so that the window keeps answering."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from threading import Event, Lock
from typing import Protocol, TypeVar

from explorer.programs.choosing import built, chosen_for
from explorer.programs.diagnosis.diagnoser import Diagnoser
from explorer.programs.exercise import Exercise, open_exercise
from explorer.programs.run import Stopped
from explorer.programs.solver import Solver
from explorer.programs.source import Program

Result = TypeVar("Result")
SWITCH_INTERVAL = 0.0002  # seconds
SHRINK_SECONDS = 6.0  # for making a failing input smaller
_working = Lock()  # a closed runner's last job may not have ended yet


@contextmanager
def giving_way() -> Iterator[None]:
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


class Built:
    """A program that is ready to run."""

    def __init__(self, solver: Solver, shrink_seconds: float = SHRINK_SECONDS) -> None:
        self.solver, self.shrink_seconds = solver, shrink_seconds
        self._diagnoser: Diagnoser | None = None  # which remembers how the program spells a square

    def for_the_knight(self) -> Diagnoser:
        self._diagnoser = self._diagnoser or Diagnoser(chosen_for(self.solver))
        self._diagnoser.solver = replace(self._diagnoser.solver, stop=self.solver.stop)
        return self._diagnoser


class Jobs(Protocol):
    """What runs one version of a program."""

    def start(self, job: Callable[[Built], Result]) -> Future[Result]: ...

    def close(self, wait: bool = False) -> None: ...


class Runner:
    """Runs one version of a program, a job at a time. A new job stops the one before."""

    def __init__(self, program: Program) -> None:
        self._program, self._thread, self._cleanup = program, ThreadPoolExecutor(1), ExitStack()
        self._closed, self._stop = Event(), Event()
        self._built = self._thread.submit(self._build)

    def _build(self) -> Built:
        return Built(self._cleanup.enter_context(built(self._program, stop=self._closed)))

    def start(self, job: Callable[[Built], Result]) -> Future[Result]:
        self.stop()
        stop = self._stop = Event()

        def work() -> Result:
            if stop.is_set():
                raise Stopped
            program = self._built.result()
            program.solver = replace(program.solver, stop=stop)
            with giving_way():
                return job(program)

        return self._thread.submit(work)

    def stop(self) -> None:
        self._stop.set()

    def close(self, wait: bool = False) -> None:
        self._closed.set()
        self.stop()
        self._thread.submit(self._cleanup.close)
        self._thread.shutdown(wait)


class Shelf:
    """The assignments that have been opened, which outlast a program's versions."""

    def __init__(self, **opened: Exercise) -> None:
        self.stop, self._cleanup, self._opened = Event(), ExitStack(), opened

    def exercise(self, name: str) -> Exercise:
        if name not in self._opened:
            self._opened[name] = open_exercise(name, self._cleanup, self.stop)
        return self._opened[name]

    def close(self) -> None:
        with _working:
            self._cleanup.close()
