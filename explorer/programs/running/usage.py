"""How much CPU time a running program has used, and how much memory it holds.

Memory is watched, not limited: a limit on address space keeps Java, Go and sanitisers from starting.
"""

from collections.abc import Callable
from contextlib import suppress

import psutil


def family_of(pid: int) -> list[psutil.Process]:
    try:
        root = psutil.Process(pid)
        return [root, *root.children(recursive=True)]
    except (psutil.Error, OSError):
        return []


def cpu_seconds(family: list[psutil.Process]) -> float:
    """With those of the children that have ended."""
    return _total(family, lambda process: sum(process.cpu_times()[:4]))


def holds_more_than(limit: int, family: list[psutil.Process]) -> bool:
    """Pages that they share count once."""
    if _total(family, _resident) <= limit:  # too high where pages are shared, but quick to read
        return False
    # Twice, because a share grows when another process ends in the middle of a reading.
    return len(family) == 1 or all(_total(family, _share) > limit for _ in range(2))


def _total(family: list[psutil.Process], measure: Callable[[psutil.Process], float]) -> float:
    total = 0.0
    for process in family:
        with suppress(psutil.Error, OSError):  # a process may end at any moment
            total += measure(process)
    return total


def _resident(process: psutil.Process) -> int:
    return process.memory_info().rss


def _share(process: psutil.Process) -> int:
    """Linux splits a shared page between its users. Other systems tell only which pages are private."""
    try:
        memory = process.memory_full_info()
    except (psutil.AccessDenied, OSError):  # macOS tells only root
        return _resident(process)
    return getattr(memory, "pss", memory.uss) or _resident(process)
