"""Runs one version of a program in the background, so that the window keeps answering."""

import gc
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from threading import Event, Lock
from typing import TypeVar

from explorer.programs.choosing import built
from explorer.programs.following.follower import Follower
from explorer.programs.run import Stopped
from explorer.programs.source import Program

Result = TypeVar("Result")
SWITCH_INTERVAL = 0.0002  # seconds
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
    """One job at a time: a new one stops the one before. The program is built for the first."""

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
