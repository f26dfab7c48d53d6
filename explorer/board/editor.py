"""Editing a scene, with undo and redo."""

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from explorer.board.board import Cells, Mask
from explorer.board.costs import CostGrid, check_room_for_costs, pack_costs
from explorer.board.graph import Side
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square
from explorer.errors import InputError

MOST_UNDOS = 200  # each may hold half a megabyte of blocks
SCATTERED = 0.2  # the share of the squares that a scatter blocks


class Tool(Enum):
    """What the pointer does on the board, or on the graph."""

    ENDS = auto()
    BLOCKS = auto()
    COSTS = auto()
    NODES = auto()
    EDGES = auto()


def tools_for(scene: Scene) -> tuple[Tool, ...]:
    return (Tool.ENDS, Tool.NODES, Tool.EDGES) if scene.own_graph else (Tool.ENDS, Tool.BLOCKS, Tool.COSTS)


@dataclass(frozen=True, eq=False)
class Work:
    """One scene and its edits. Recent work keeps the last version of each."""

    source: Scene | None = None  # as it came from a file, in which form it needs no keeping


class Version(NamedTuple):
    scene: Scene
    work: Work


class Editor:
    """A change that would make the scene invalid raises InputError and leaves it as it was."""

    def __init__(self, scene: Scene) -> None:
        self.version = Version(scene, Work())
        self.past: deque[Version] = deque(maxlen=MOST_UNDOS)
        self.future: list[Version] = []
        self._tool = Tool.ENDS
        self.brush = 5  # the cost that it paints
        self.dragging = False
        self._drag_recorded = False
        self._swept: Scene | None = None

    @property
    def scene(self) -> Scene:
        return self.version.scene

    @property
    def tool(self) -> Tool:
        """An undo can lead from a graph back to a board, which has other tools."""
        return self._tool if self._tool in tools_for(self.scene) else Tool.ENDS

    @tool.setter
    def tool(self, tool: Tool) -> None:
        self._tool = tool

    @property
    def painting(self) -> bool:
        return self.tool is not Tool.ENDS

    def set(self, scene: Scene) -> None:
        """An edit of the work on screen."""
        self._go_to(Version(scene, self.version.work))

    def begin_work(self, scene: Scene, from_file: bool = False) -> None:
        """A scene that replaces the one on screen, which recent work then keeps as it is."""
        self._go_to(Version(scene, Work(scene if from_file else None)))

    def _sweep(self, scene: Scene) -> None:
        """A change that wipes out work, and is made many times in a row. Only the first leaves a copy."""
        if self.scene is not self._swept and self.scene.has_own_work:
            self.begin_work(scene)
        else:
            self.set(scene)
        self._swept = self.scene

    def _go_to(self, version: Version) -> None:
        if version.scene != self.scene:
            if not (self.dragging and self._drag_recorded):
                self.past.append(self.version)
            self._drag_recorded = True
            self.version, self.future = version, []

    def begin_drag(self) -> None:
        """All changes until `dragging` is cleared are undone as one."""
        self.dragging, self._drag_recorded = True, False

    def is_adjusting(self, before: Scene) -> bool:
        """Return whether the result of the change since then should follow at once, with no animation."""
        scene = self.scene
        only_ground = before != scene and replace(before, blocks=b"", costs=()) == replace(
            scene, blocks=b"", costs=()
        )
        return self.dragging or only_ground or bool(scene.own_graph and self.painting)

    def undo(self) -> None:
        if self.past:
            self.future.append(self.version)
            self.version, self._drag_recorded = self.past.pop(), False

    def redo(self) -> None:
        if self.future:
            self.past.append(self.version)
            self.version, self._drag_recorded = self.future.pop(), False

    def choose(self, square: Square) -> None:
        """A click: the start, then the end, then a new pair. In a chess position the knight stays."""
        scene = self.scene
        if scene.position and scene.start:
            man = scene.position.man_at(square)
            white = scene.position.mover_is_white(scene.start)
            new_pair = man is not None and man.isupper() == white and scene.can_start(man)
        else:
            new_pair = scene.start is None or scene.end is not None
        if new_pair:
            self.set(replace(scene, blocks=self._lifted(square), start=square, end=None))
        else:
            self.place(Side.END, square)

    def place(self, side: Side, square: Square | None) -> None:
        """Put one end on a square, lifting any block there."""
        scene = replace(self.scene, blocks=self._lifted(square))
        self.set(replace(scene, end=square) if side is Side.END else scene.with_start(square))

    def drag(self, side: Side, square: Square) -> None:
        """Like `place`, but an end that only passes over a block leaves it there."""
        trial = Editor(self.past[-1].scene if self._drag_recorded else self.scene)
        with suppress(InputError):  # the end waits on the last square that it could stand on
            trial.place(side, square)
            self.set(trial.scene)

    def _lifted(self, *squares: Square | None) -> bytes:
        if not any(square and self.scene.has_block(square) for square in squares):
            return self.scene.blocks
        return _without(self.scene.block_mask(), *squares)

    def resize(self, size: Size) -> None:
        """Ends that fall off the board move to its edge. A chess position needs its 8 × 8, so it goes."""
        scene = self.scene
        if size != scene.size:
            start, end = (
                at and (min(at[0], size.width - 1), min(at[1], size.height - 1))
                for at in (scene.start, scene.end)
            )
            if end == start and scene.end != scene.start:
                end = None
            blocks = _without(scene.block_mask(size), start, end)
            costs = pack_costs(scene.cost_grid(size), scene.costs) if scene.costs else ()
            resized = Scene(size, scene.piece, blocks, start, end, scene.search, costs=costs)
            if size.width < scene.size.width or size.height < scene.size.height or scene.position:
                self._sweep(resized)
            else:
                self.set(resized)

    def paint(self, first: Square, last: Square, blocked: bool) -> None:
        """Block or clear a line of squares, each sharing an edge with the next."""
        mask = self.scene.block_mask()
        mask[_line(first, last)] = blocked
        self.set(self._with_blocks(mask))

    def paint_cost(self, first: Square, last: Square, cost: int, spread: int = 0) -> None:
        """The same for a cost, with so many squares more on each side of the line."""
        check_room_for_costs(self.scene.size)
        grid = self.scene.cost_grid()
        for y, x in zip(*_line(first, last), strict=True):
            grid[max(0, y - spread) : y + spread + 1, max(0, x - spread) : x + spread + 1] = cost
        self.set(replace(self.scene, costs=pack_costs(grid, self.scene.costs)))

    def scatter(self, rng: "np.random.Generator") -> None:  # quoted, or it would slow the start
        width, height = self.scene.size
        self.replace_blocks(rng.integers(256, size=(height, width), dtype=np.uint8) < 256 * SCATTERED)

    def replace_blocks(self, mask: Mask) -> None:
        self._sweep(self._with_blocks(mask))

    def replace_costs(self, grid: CostGrid) -> None:
        self._sweep(replace(self.scene, costs=pack_costs(grid)))

    def clear_costs(self) -> None:
        self.begin_work(replace(self.scene, costs=()))

    def clear_blocks(self) -> None:
        self.begin_work(replace(self.scene, blocks=b""))

    def take_men_off(self) -> None:
        self.begin_work(replace(self.scene, position=None, avoid_attacks=False, allow_protected=False))

    def _with_blocks(self, mask: Mask) -> Scene:
        scene = self.scene
        men = [square for square, _ in scene.position.men] if scene.position else []
        return replace(scene, blocks=_without(mask, scene.start, scene.end, *men))


def _line(first: Square, last: Square) -> tuple[Cells, Cells]:
    """Return the rows and the columns of a line of squares."""
    count = max(abs(first[0] - last[0]), abs(first[1] - last[1])) + 1
    xs, ys = np.linspace(first, last, count).round().astype(int).T
    return np.concatenate([ys, ys[:-1]]), np.concatenate([xs, xs[1:]])


def _without(mask: Mask, *squares: Square | None) -> bytes:
    for x, y in filter(None, squares):
        mask[y, x] = False
    return pack_blocks(mask, Size(*mask.shape[::-1]))
