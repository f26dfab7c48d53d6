"""Timing that is fair on a busy machine, and the rows of the table."""

from statistics import median
from time import perf_counter


def seconds(work):
    began = perf_counter()
    work()
    return perf_counter() - began


def median_times(rounds, *works):
    """The works take turns, so that a slow spell hits them all. Each has its median time."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def least_times(rounds, *works):
    """The same with the best times, for beside a C++ program that reports its own best."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [min(column) for column in zip(*times, strict=True)]


def shown(time):
    return f"{time:.2f} s" if time >= 1 else f"{time * 1000:.{0 if time >= 0.1 else 1}f} ms"


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def versus(work, ours, peer, theirs, needed=None):
    """`needed` is how many times as fast we must be: below 1, the peer is allowed to win."""

    def ratio(speed):
        return f"{speed:.1f}× as fast" if speed >= 1 else f"{1 / speed:.1f}× its time"

    target = (
        f"{ratio(needed).replace('.0', '')}: {'met' if theirs / ours >= needed else 'MISSED'}"
        if needed
        else ""
    )
    row(work, shown(ours), peer, shown(theirs), ratio(theirs / ours), target)


def growth(work, large, beside, small):
    target = f"at most 12×: {'met' if large <= 12 * small else 'MISSED'}"
    row(work, shown(large), beside, shown(small), f"{large / small:.1f}× the time", target)
