"""The world of a program's own grid. What its signs mean, such as which are walls, the run tells."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

import numpy as np

from explorer.board.costs import MAX_COST, MAX_COSTS_SIZE, pack_costs
from explorer.board.pieces import STEP
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square
from explorer.programs.following.blocks import Block
from explorer.programs.following.costs import count, is_the_sum, summed_costs
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import ENOUGH, Entry, Search, tests_late
from explorer.programs.following.world import NEAR, Spelling, World, is_near, jump_between

FEW_SIGNS = 6  # among more, a letter or a number that is never entered may be a height, and no wall


class Ground(NamedTuple):
    block: Block
    spelling: Spelling  # that gives its rows and columns


class GridWorld(World):
    noun = "grid"

    def __init__(self, ground: Ground, search: Search, carried: list[int]) -> None:
        """The search has its squares. It gets to know which of them the program drops, and its costs."""
        self.block, self.spelling = ground
        self.size = Size(len(self.block.rows[0]), len(self.block.rows))
        self._signs, self._search = np.array(self.block.rows), search
        self.put_walls(self._walls())
        has_numbers = sum(map(str.isdecimal, np.unique(self._signs).tolist())) > 1
        self.has_costs = has_numbers and is_the_sum(search, carried, self.weight)
        if self.has_costs or (carried and not carried[0]):
            count(search, carried)
        elif has_numbers and len({entry.state for entry in search.entries}) < len(search.entries):
            costs, self.has_costs = summed_costs(search, self.weight)
            if self.has_costs:
                count(search, costs)

    def weight(self, parent: Entry, entry: Entry) -> int | None:
        """Returns the number on the square that a move enters."""
        sign = self.block.sign(entry.square) or ""
        return int(sign) if sign.isdecimal() and len(sign) < 5 else None

    def put_walls(self, signs: set[str]) -> None:
        self.walls = signs
        for entry in self._search.entries if self._tests_late else ():
            is_out = self.block.sign(entry.square) in (None, *self.walls)
            entry.is_dropped = is_out and entry not in self._parents and bool(entry.parent)

    @cached_property
    def _parents(self) -> set[Entry]:
        return self._search.parents

    @cached_property
    def _tests_late(self) -> bool:
        return tests_late(self._search)

    def _walls(self) -> set[str]:
        """Returns the signs that the search has come up against, and never gone on from."""
        search, sign = self._search, self.block.sign
        counts = Counter(self._signs.ravel().tolist())
        stood = [*self._parents] if self._tests_late else [entry for entry in search.entries if entry.parent]
        if stood and stood[0].others:  # then a wall is a sign that always costs it the third number
            free = [entry for entry in stood if entry.parent and entry.others == entry.parent.others]
            keys = [entry for entry in stood if (sign(entry.square) or "").isalpha()]
            stood = free + keys if free else stood
        unused = counts.keys() - set(map(sign, {entry.square for entry in stood}))
        starts = Counter(sign(entry.square) for entry in search.starts)
        unused -= {start for start, times in starts.items() if start and times == counts[start]}
        unused -= {each for each in unused if each.isalpha() and counts[each] == 1}
        if len(counts) > FEW_SIGNS:
            unused = {each for each in unused if each in ("0", "-1", "X", "x") or not each.isalnum()}
        gone_on = {step.taken.square for step in search.steps[: -1 if search.steps[1:] else None]}
        beside = np.zeros((self.size.height + 2 * NEAR, self.size.width + 2 * NEAR), np.bool_)
        if unused and (inside := [square for square in gone_on if self.holds(square)]):
            rows, columns = np.array(inside).T + NEAR
            for down, right in {*STEP.jumps, *filter(is_near, jumps_of(search))}:
                beside[rows + down, columns + right] = True
        walls = unused & set(self._signs[beside[NEAR:-NEAR, NEAR:-NEAR]].tolist())
        return walls if self._parents else walls & {"#"}

    @cached_property
    def scene(self) -> Scene:
        signs, costs = self._signs[::-1], np.ones(self._signs.shape, np.int16)
        is_shaded = self.has_costs and self.size.longest <= MAX_COSTS_SIZE
        for sign in np.unique(signs).tolist() if is_shaded else ():
            if sign.isdecimal():
                costs[signs == sign] = min(max(1, int(sign)), MAX_COST)
        blocks = np.isin(signs, [*self.walls])
        for x, y in (self.place(entry.square) for entry in self._search.starts):
            blocks[y, x] = False  # a program may have marked its start as it does a wall
        return Scene(self.size, STEP, pack_blocks(blocks, self.size), costs=pack_costs(costs))

    @cached_property
    def signs(self) -> tuple[tuple[str, ...], ...]:
        """What to write on the squares, by row from the top. Walls and plain floor need nothing."""
        counts = Counter(sign for row in self.block.rows for sign in row if sign not in self.walls)
        floor = [
            sign
            for sign, times in counts.most_common(1)
            if (len(counts) <= 3 and times > 1) or not sign.isalnum()
        ]
        plain = {*self.walls, *(floor if not self._search.counts_costs or floor == ["."] else ())}
        return tuple(tuple("" if sign in plain else sign for sign in row) for row in self.block.rows)

    @property
    def limits(self) -> str:
        return f"rows run from 0 to {self.size.height - 1}, and columns from 0 to {self.size.width - 1}"

    def place(self, square: Item) -> Square:
        return square[1], self.size.height - 1 - square[0]

    def name(self, square: Item) -> str:
        return f"({square[0]}, {square[1]})"

    def holds(self, square: Item) -> bool:
        return bool(0 <= square[0] < self.size.height and 0 <= square[1] < self.size.width)


def jumps_of(search: Search) -> Counter[Item]:
    moves = ((entry.parent.square, entry.square) for entry in search.entries[:ENOUGH] if entry.parent)
    return Counter(jump_between(source, to) for source, to in moves)
