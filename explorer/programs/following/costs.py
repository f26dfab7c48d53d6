"""Costs in place of depths, where the run shows that the program counts them."""

from collections.abc import Callable
from contextlib import suppress

from explorer.programs.following.notes import Item
from explorer.programs.following.steps import ENOUGH, Entry, Search
from explorer.trace.snapshot import NEVER

Weight = Callable[[Entry, Entry], int | None]  # of the move from a parent to its child


def carried_costs(search: Search, state: tuple[int, ...]) -> list[int]:
    """Returns, for each entry, the least number in its item that never falls and is no count of moves."""
    length, found = len(search.entries[0].item), []
    for place in set(range(length)) - {place % length for place in state}:
        with suppress(IndexError, TypeError):
            costs = [entry.item[place] for entry in search.entries]
            rises = {entry.item[place] - entry.parent.item[place] for entry in search.entries if entry.parent}
            are_whole = {int}.issuperset(map(type, costs)) and 0 <= min(costs) < max(costs) < NEVER
            if are_whole and min(rises, default=-1) >= 0 and rises != {1}:
                found.append(costs)
    return min(found, key=sum, default=[])


def summed_costs(search: Search, weight: Weight, first: int = 0) -> tuple[list[int], bool]:
    """Returns the cost of each entry's way, and whether it adds squares again, each time for less."""
    costs, best, again, is_lower = dict[Entry, int](), dict[Item, int](), 0, True
    for entry in search.entries:
        cost = first
        if parent := entry.parent:
            cost = (costs[parent] if search.is_recursive else best[parent.state]) + (
                weight(parent, entry) or 0
            )
        if entry.state in best:
            again, is_lower = again + 1, is_lower and cost < best[entry.state]
        costs[entry], best[entry.state] = cost, min(cost, best.get(entry.state, NEVER))
    return list(costs.values()), again > 0 and is_lower


def is_the_sum(search: Search, costs: list[int], weight: Weight) -> bool:
    """Returns whether each move adds its weight to these costs."""
    by_entry = dict(zip(search.entries[:ENOUGH], costs, strict=False))
    rises = (
        (cost - by_entry[entry.parent], weight(entry.parent, entry))
        for entry, cost in by_entry.items()
        if entry.parent
    )
    return bool(costs) and all(wanted in (rise, None) for rise, wanted in rises)


def count(search: Search, costs: list[int]) -> None:
    search.counts_costs = True
    for entry, cost in zip(search.entries, costs, strict=True):
        entry.depth = cost
