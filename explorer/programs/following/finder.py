"""Finds the world of each search, for a program on an input of its own."""

from collections.abc import Iterator
from typing import Any

from explorer.board.graph import Side
from explorer.programs.following import grounds
from explorer.programs.following.blocks import Block, cells_of
from explorer.programs.following.costs import carried_costs
from explorer.programs.following.graphs import GraphWorld, table_of_edges
from explorer.programs.following.grids import GridWorld, Ground
from explorer.programs.following.keys import Keys
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Search, tests_late
from explorer.programs.following.world import Followed

_Tables = dict[str, tuple[int, list[Any]]]  # by name: the id of each, and its copy


class Finder:
    def __init__(self, keys: dict[int, Keys], blocks: list[Block], is_printed: bool) -> None:
        self.keys, self.blocks, self.is_printed = keys, blocks, is_printed

    def joined(self, searches: list[Search]) -> Iterator[tuple[Search, _Tables]]:
        """Yields each with its tables. Floods of one table that share no square, such as islands, are one."""
        whole, own, latest, seen = None, _Tables(), _Tables(), set[Item]()
        searches = [search for search in searches if search.steps[0].site in self.keys]
        for search in searches:
            search.looks_late = self.keys[search.steps[0].site].tests_late
        always_calls = {search.steps[0].site for search in searches[:1000] if tests_late(search)}
        for search in searches:
            for _, (site, table, copy) in reversed(search.looks):
                latest[search.sites[site].name] = table, copy[0]
            first = search.steps[0]
            is_turned_away = first.taken.state in seen or (
                first.site in always_calls and self.keys[first.site].squares
            )
            if search.is_recursive and len(search.entries) == 1 and is_turned_away:
                continue  # such as the call for a square of water
            states = {entry.parent.state if entry.parent else entry.state for entry in search.entries}
            is_next = whole and whole.steps[0].site == search.steps[0].site and seen.isdisjoint(states)
            if whole and is_next and _is_the_same_ground(own, latest, len(whole.entries) + 1):
                whole.go_on_with(search)
                seen |= states
                continue
            if whole:
                yield whole, own
            whole, own, seen = search, dict(latest), states
        if whole:
            yield whole, own

    def followed(self, found: tuple[Search, _Tables]) -> Followed | None:
        search, tables = found
        keys = self.keys[search.steps[0].site]
        _tell_sides(search)
        copies, costs = {name: copy for name, (_, copy) in tables.items()}, carried_costs(search, keys.state)
        table = None if keys.squares else table_of_edges(copies, search)
        if not table and (ground := self._ground(search, keys, tables)):
            return Followed(search, GridWorld(ground, search, costs))
        if keys.is_packed:
            return None
        table = table_of_edges(copies, search) if keys.squares else table
        return Followed(search, GraphWorld(search, table, costs))

    def _ground(self, search: Search, keys: Keys, tables: _Tables) -> Ground | None:
        held = [
            (tables[name][1], way) for name, way in keys.squares.items() if name in tables and tables[name][1]
        ]
        ground = grounds.looked_up(search, held, self.blocks)
        if ground or any(len(copy[0][0]) == 1 and isinstance(copy[0][1], str) for copy, _ in held):
            return ground  # rows of the input that it holds in some other order must not be explained away
        ground = grounds.explaining(search, keys.state, self.blocks, self.is_printed)
        if ground or any(block.is_a_picture for block in self.blocks):
            return ground
        return next((grounds.bare(search, way) for copy, way in held if len(copy[0][0]) == 1), None)


def _is_the_same_ground(earlier: _Tables, later: _Tables, marks: int) -> bool:
    """Returns whether each table is the very same one, with no more changes than so many marks."""
    for name, (table, copy) in earlier.items():
        other, new = later[name]
        if len(copy) > 1 and other != table:
            return False
        if (
            len(copy) > 1
            and new
            and new is not copy
            and len(cells_of(new).items() - cells_of(copy).items()) > marks
        ):
            return False
    return True


def _tell_sides(search: Search) -> None:
    """Where two frontiers take turns, the second is the other side."""
    first = search.steps[0].site
    for entry in search.entries if any(step.site != first for step in search.steps) else ():
        is_other = entry.taken_at and search.steps[entry.taken_at - 1].site != first
        if entry.parent or is_other:
            entry.side = entry.parent.side if entry.parent else Side.END
