"""How much memory a running program holds.

It is watched, not limited: a limit on address space keeps Java, Go and sanitisers from starting.
"""

from contextlib import suppress
from mmap import PAGESIZE
from pathlib import Path


def resident_bytes(pid: int) -> int:
    """The memory of a process and its descendants. It is 0 on systems without Linux's /proc."""
    total = 0
    with suppress(OSError):  # a process may end at any moment
        total += int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * PAGESIZE
        for thread in Path(f"/proc/{pid}/task").iterdir():
            total += sum(resident_bytes(int(child)) for child in (thread / "children").read_text().split())
    return total
