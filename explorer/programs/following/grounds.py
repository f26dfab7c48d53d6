"""Which grid a search is on. A reading is drawn only if the run bears it out.

The best evidence is a table in which the program looks up its squares. Failing that, the signs of a block
in the input must explain each move that it makes or leaves out, and no other block may do so.
"""

from collections.abc import Iterator
from itertools import product
from typing import Any

from explorer.board.square import MAX_SIZE, Square
from explorer.programs.following.blocks import Block, Cells, as_block, cells_of, likeness
from explorer.programs.following.grids import Ground, jumps_of
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import ENOUGH, Search, tests_late
from explorer.programs.following.world import NEAR, Spelling, is_near


def _fits(ground: Ground, search: Search) -> bool:
    """Gives the search its squares. Returns whether it begins inside, and moves as one does on a grid."""
    rows = ground.block.rows
    if max(len(rows), len(rows[0])) > MAX_SIZE or not ground.spelling.spell_out(search):
        return False
    jumps = jumps_of(search)
    is_regular = (is_near(jump) or 0 in jump or abs(jump[0]) == abs(jump[1]) for jump in jumps.elements())
    starts = (entry.square for entry in search.starts)
    beyond = any(  # a faulty bound gets only so far
        entry.parent.square[0] > len(rows) + NEAR or entry.parent.square[1] > len(rows[0]) + NEAR
        for entry in search.entries[:ENOUGH]
        if entry.parent
    )
    return (
        sum(is_regular) >= 0.8 * jumps.total() and None not in map(ground.block.sign, starts) and not beyond
    )


def looked_up(search: Search, tables: list[tuple[list[Any], Spelling]], blocks: list[Block]) -> Ground | None:
    """Returns the block that one of its tables is a copy of, or else the table that has most to show."""
    own = []
    for copy, spelling in tables:
        cells, has_pairs = cells_of(copy), len(copy[0][0]) == 2
        starts = {spelling.square(entry.item) or () for entry in search.starts}
        signs = {sign for key, sign in cells.items() if key not in starts}
        if not signs:
            continue
        # One that is all alike can only be a copy of a block that is.
        likely = [
            block
            for block in blocks
            if len(signs) > 1 or len(cells) < ENOUGH or has_pairs or block.rows[-1][-1] in signs
        ]
        if copies := _copies(cells, spelling, likely, starts):
            # Rows are seldom stored as columns, but pairs for keys are as often (x, y) as not.
            is_sure = len(copies) == 1 or not has_pairs
            return copies[0] if is_sure and _fits(copies[0], search) else None
        # One that is made from a picture in the input, but not as a copy, would show that turned about.
        sizes = {len(block.rows) * len(block.rows[0]) for block in blocks if block.is_a_picture}
        if (len(signs) > 1 or has_pairs) and not (sizes and has_pairs) and len(cells) not in sizes:
            own.append((len(signs), cells, spelling))
    for _, cells, spelling in sorted(own, key=lambda table: -table[0]):
        parents = {spelling.square(parent.item) or (0, 0) for parent in search.parents}
        table = as_block(cells, [square for square in parents if min(square) >= 0])
        if table and _fits(ground := _without_row_0(Ground(table, spelling), parents), search):
            return ground
    return None


def _copies(cells: Cells, spelling: Spelling, blocks: list[Block], starts: set[Item]) -> list[Ground]:
    """Returns the likeliest ways in which the table holds the first block that it can hold."""
    for block in blocks:
        scores = {way: likeness(cells, block, *way, starts) for way in product((False, True), (0, 1, 2))}
        if best := max(scores.values()):
            ways = [
                (swapped, spelling._replace(offset=spelling.offset + padding))
                for (swapped, padding), score in scores.items()
                if score == best
            ]
            return [Ground(block, way.swapped if swapped else way) for swapped, way in ways]
    return []


def _without_row_0(ground: Ground, stood: set[Square]) -> Ground:
    """A table that counts from 1 has a first row and column of floor that the search never enters."""
    (rows, _), spelling = ground
    unused = {*rows[0], *(row[0] for row in rows)}
    is_shunned = stood and min(map(min, stood)) == 1 and len(unused) == 1
    if is_shunned and sum(ground.block.sign(square) in unused for square in stood) > len(stood) / 2:
        return Ground(
            Block(tuple(row[1:] for row in rows[1:]), True), spelling._replace(offset=spelling.offset + 1)
        )
    return ground


def _explains(ground: Ground, search: Search) -> bool:
    """Returns whether it enters some signs and passes over others, and never both for one sign."""
    first = [ground.spelling.square(entry.item) for entry in search.entries[:20] if entry.parent]
    if not all(first) or (None in map(ground.block.sign, filter(None, first)) and not tests_late(search)):
        return False
    if not _fits(ground, search):
        return False
    sign, jumps = ground.block.sign, list(filter(is_near, jumps_of(search)))
    parents = {parent.square for parent in search.parents}
    every = {entry.square for entry in search.entries}
    starts = {entry.square for entry in search.starts}
    stood = parents if tests_late(search) else every
    unfinished = {entry.square for entry in search.in_hand}
    around = {(row + down, column + right) for row, column in parents - unfinished for down, right in jumps}
    entered = set(map(sign, stood - starts))
    refused = set(map(sign, around - stood - unfinished)) - {None}
    rows, columns = (len({square[axis] for square in stood}) for axis in (0, 1))
    is_filled = (rows, columns) == (len(ground.block.rows), len(ground.block.rows[0]))
    has_met = min(rows, columns) > 1 and (
        (0 < len(refused) <= 3 and ground.block.has_few_signs) or (is_filled and not refused)
    )
    return None not in entered and not entered & refused and has_met


def _spellings(state: tuple[int, ...], block: Block, is_printed: bool) -> Iterator[Spelling]:
    if len(state) == 2 or (is_printed and len(state) > 2):
        for offset in (0, 1):
            yield from (Spelling(state[0], state[1], offset), Spelling(state[1], state[0], offset))
    elif len(state) == 1 and not is_printed and block.has_few_signs:
        width = len(block.rows[0])
        for offset, base in ((0, width), (0, width + 1), (1, width + 2), (0, 100), (0, 1000)):
            yield Spelling(0, 1, offset, base, state[0])


def explaining(
    search: Search, state: tuple[int, ...], blocks: list[Block], is_printed: bool
) -> Ground | None:
    """Returns the one block and spelling that explain the search. A printed line has its row first."""
    grounds = [Ground(block, way) for block in blocks for way in _spellings(state, block, is_printed)]
    grounds = [ground for ground in grounds if ground.block.is_whole and _explains(ground, search)]
    plain = [ground for ground in grounds if ground.spelling.first < ground.spelling.second]
    rows = grounds[0].block.rows if grounds else ()
    if is_printed or rows == tuple(zip(*rows, strict=True)):
        grounds = plain or grounds
    pictures = {(ground.block.rows, ground.spelling): ground for ground in grounds}
    return grounds[0] if len(pictures) == 1 and _fits(grounds[0], search) else None


def bare(search: Search, spelling: Spelling) -> Ground | None:
    """Returns an empty grid as large as the search, if nothing on it is passed over."""
    block = as_block({}, [spelling.square(entry.item) or (-1, -1) for entry in search.entries])
    return Ground(block, spelling) if block and _explains(Ground(block, spelling), search) else None
