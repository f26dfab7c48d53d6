"""The CPU time and the memory that a program uses, together with every process that it has started."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

_LISTS_CHILDREN = Path("/proc/thread-self/children").exists()


def family_of(pid: int) -> list[psutil.Process]:
    """Returns a process and its descendants. Linux lists the children, where psutil reads every process."""
    try:
        family = [psutil.Process(pid)]
        if not _LISTS_CHILDREN:
            return family + family[0].children(recursive=True)
    except (psutil.Error, OSError):
        return []
    for process in family:
        threads, children = Path(f"/proc/{process.pid}/task"), list[str]()
        with suppress(OSError):  # a process or a thread may end at any moment
            for thread in threads.iterdir():
                with suppress(OSError):
                    children += (thread / "children").read_text().split()
        for child in children:
            with suppress(psutil.Error, OSError):
                family.append(psutil.Process(int(child)))
    return family


def cpu_seconds(family: list[psutil.Process]) -> float:
    """Returns their CPU time, with that of the children that have ended."""
    return _total(family, lambda process: sum(process.cpu_times()[:4]))


def holds_more_than(limit: int, family: list[psutil.Process]) -> bool:
    """Returns whether they hold more memory than this. Pages that they share count once."""
    # This sum is too high where pages are shared, but quick to read.
    if _total(family, lambda process: process.memory_info().rss) <= limit:
        return False
    # Twice, because a share grows when another process ends in the middle of a reading.
    return len(family) == 1 or all(_total(family, _share) > limit for _ in range(2))


def _total(family: list[psutil.Process], measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in family:
        with suppress(psutil.Error, OSError):  # a process may end at any moment
            total += measure(process)
    return total


def _share(process: psutil.Process) -> int:
    """Returns its share of its pages on Linux. Other systems tell only which pages are private."""
    try:
        memory = process.memory_full_info()
    except (psutil.AccessDenied, OSError):  # macOS tells only root
        return process.memory_info().rss
    return getattr(memory, "pss", memory.uss) or memory.rss
