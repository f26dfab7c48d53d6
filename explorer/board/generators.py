"""Random ground: corridors, rooms and marsh. One step can reach every open square of a maze."""

from collections.abc import Iterable, Iterator
from random import Random

import numpy as np

from explorer.board.board import Mask
from explorer.board.costs import CostGrid
from explorer.board.square import Size, Square

PIECE_OF_WORK = 2500  # passages between two reports of progress
MARSH = {0.5: 3, 0.68: 5, 0.88: 9}  # above each share of the squares, from dry to wet: the cost

# A maze is planned on places: the squares whose x and y are both even. Walls run between them.


def corridors(blocks: Mask, chance: Random) -> Iterator[float]:
    """Fill in the blocks, and yield the progress. A depth-first search digs, and never meets its own way."""
    height, width = blocks.shape
    stride = width + 4  # the places in a margin count as dug
    rock = np.zeros((height + 4, stride), np.uint8)
    rock[2:-2, 2:-2] = True
    solid, steps = rock.ravel().data, (1, -1, stride, -stride)
    stack, places, dug = [2 * stride + 2], ((width + 1) // 2) * ((height + 1) // 2), 1
    solid[stack[0]] = False
    while stack:
        here = stack[-1]
        if ways := [step for step in steps if solid[here + 2 * step]]:
            step = chance.choice(ways)
            solid[here + step] = solid[here + 2 * step] = False
            stack.append(here + 2 * step)
            dug += 1
            if dug % PIECE_OF_WORK == 0:
                yield dug / (places + 1)
        else:
            stack.pop()
    blocks[:] = rock[2:-2, 2:-2]
    _fill_the_edges(blocks)


def rooms(blocks: Mask, chance: Random) -> None:
    """Fill in the blocks. A wall with doors splits the board, and then each half, until all are small."""
    height, width = blocks.shape
    blocks[:] = False
    least = max(2, max(height, width) // 40)  # places along a room
    halves = [blocks[: height - 1 + height % 2, : width - 1 + width % 2]]
    while halves:
        room = halves.pop()
        room = room.T if room.shape[1] > room.shape[0] else room
        along, across = ((side + 1) // 2 for side in room.shape)
        if along < 2 * least:
            continue
        wall = 2 * chance.randint(least, along - least) - 1
        room[wall] = True
        for _ in range(1 + (across > 2 * least)):
            door = 2 * chance.randrange(across)
            room[wall, door : door + max(1, least // 2)] = False
        halves += room[:wall], room[wall + 1 :]
    _fill_the_edges(blocks)


def _fill_the_edges(blocks: Mask) -> None:
    """An even side leaves a row over. It repeats the one before, so that all four corners are open."""
    if blocks.shape[0] % 2 == 0:
        blocks[-1] = blocks[-2]
    if blocks.shape[1] % 2 == 0:
        blocks[:, -1] = blocks[:, -2]


def dig_to(blocks: Mask, squares: Iterable[Square]) -> None:
    """Join squares that must stay open to the nearest place."""
    for x, y in squares:
        blocks[y, x] = blocks[y - y % 2, x] = False


def marsh(size: Size, rng: np.random.Generator) -> CostGrid:
    """Return patches of wet ground: random heights on a coarse grid, with smooth slopes between them."""
    patch = max(3, size.longest / 9)
    heights = rng.random((int(size.height / patch) + 2, int(size.width / patch) + 2), np.float32)
    for length in size:
        before, part = np.divmod(np.arange(length, dtype=np.float32) / patch, 1)
        first, eased = before.astype(np.intp), part * part * (3 - 2 * part)
        heights = (heights[:, first] * (1 - eased) + heights[:, first + 1] * eased).T
    costs, sample = np.ones(heights.shape, np.int16), heights.ravel()[:: 1 + size.area // 5000]
    for share, cost in MARSH.items():
        costs[heights > np.quantile(sample, share)] = cost
    return costs
