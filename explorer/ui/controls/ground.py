"""The controls for what lies on the board: blocks, mazes and costs."""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from explorer.board.board import Mask
from explorer.board.costs import MAX_COST, check_room_for_costs
from explorer.formats.scenes import parse_cost
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.field import Field
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import Button, Command, Widget, label
from explorer.view.rect import Rect, columns, cut_left
from explorer.view.text import NOTE

with when_first_used():
    from explorer.board import generators


class GroundControls:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.editor, self.scene = workspace, workspace.editor, workspace.editor.scene
        self._scatter = Command(
            "scatter", "Scatter blocks at random", self._add_blocks, ("X",), short="Scatter"
        )
        self._marsh = Command("marsh", "Marsh, with costs", self._make_marsh, short="Marsh")
        self._clear_blocks = _clear("blocks", self.editor.clear_blocks, bool(self.scene.blocks))

    def menu(self) -> list[Command]:
        mazes = Command(
            "make-maze", "Make a maze on this board…", lambda: self.workspace.top_menu(self._mazes()), ("J",)
        )
        return [self._scatter, mazes, self._clear_blocks]

    def block_row(self, rect: Rect) -> list[Widget]:
        scatter, maze, clear = columns(rect, 3, gap=6)
        scatter.w -= 6
        cut_left(clear, 6)
        command = Command("mazes", "Make a maze", keys=("J",), short="Maze")
        mazes = self.workspace.menu_button(maze.inflate(12, 0), command, self._mazes)
        return [Button(scatter, self._scatter), mazes, Button(clear, self._clear_blocks)]

    def cost_row(self, rect: Rect) -> list[Widget]:
        name = label(cut_left(rect, 42, gap=4), "Brush", NOTE)
        typed = Command("brush", f"The cost to paint, 1 to {MAX_COST}", keys=("Y",))
        brush = Field(cut_left(rect, 54, gap=6), typed, str(self.editor.brush), self._type_brush)
        marsh, clear = columns(rect, 2, gap=6)
        clear_costs = _clear("costs", self.editor.clear_costs, bool(self.scene.costs))
        return [name, brush, Button(marsh, self._marsh), Button(clear, clear_costs)]

    def _type_brush(self, text: str) -> None:
        self.editor.brush = parse_cost(text)

    def _add_blocks(self) -> None:
        self.editor.scatter(np.random.default_rng())

    def _make_marsh(self) -> None:
        check_room_for_costs(self.scene.size)
        self.editor.replace_costs(generators.marsh(self.scene.size, np.random.default_rng()))

    def _mazes(self) -> list[Command]:
        corridors = Command("corridors", "Corridors", self._corridors)
        return [corridors, Command("rooms", "Rooms", self._rooms), self._marsh]

    def _corridors(self) -> None:
        blocks = self.scene.block_mask()
        work = generators.corridors(blocks, chance())
        self.workspace.work_on("Digging the corridors", work, partial(self._take_walls, blocks))

    def _rooms(self) -> None:
        blocks = self.scene.block_mask()
        generators.rooms(blocks, chance())
        self._take_walls(blocks)

    def _take_walls(self, blocks: Mask) -> None:
        scene = self.scene
        generators.dig_to(blocks, filter(None, (scene.start, scene.end)))
        self.editor.replace_blocks(blocks)
        if scene.piece.leaps:
            text = f"The {scene.piece.noun} jumps over walls. To walk the maze, choose the piece “One step”."
            self.workspace.notice = Notice(text)


def _clear(what: str, run: Callable[[], None], enabled: bool) -> Command:
    return Command(f"clear-{what}", f"Clear the {what}", run, ("C",), enabled, short="Clear")


def chance() -> Random:
    return Random(int(np.random.default_rng().integers(2**32)))
