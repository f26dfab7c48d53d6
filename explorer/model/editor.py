"""Editing a scene, with undo and redo."""

from collections import deque
from contextlib import suppress
from dataclasses import replace

import numpy as np

from explorer.solver.board import Mask
from explorer.solver.chess import Position
from explorer.solver.errors import InputError
from explorer.solver.layer import Side
from explorer.solver.scene import Scene, pack_blocks
from explorer.solver.square import Square, checked_size

MOST_UNDOS = 200  # each may hold half a megabyte of blocks
SCATTERED = 0.2  # the share of the squares that a scatter blocks


class Editor:
    """A change that would make the scene invalid raises InputError and leaves it as it was."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.past: deque[Scene] = deque(maxlen=MOST_UNDOS)
        self.future: list[Scene] = []
        self.painting = False  # whether the pointer paints blocks or places the ends
        self.dragging = False
        self._drag_recorded = False

    def set(self, scene: Scene) -> None:
        if scene != self.scene:
            if not (self.dragging and self._drag_recorded):
                self.past.append(self.scene)
            self._drag_recorded = True
            self.scene, self.future = scene, []

    def begin_drag(self) -> None:
        """All changes until `dragging` is cleared are undone as one."""
        self.dragging, self._drag_recorded = True, False

    def is_adjusting(self, before: Scene) -> bool:
        """Whether the change since then is one whose result should follow at once, with no animation."""
        only_blocks = before.blocks != self.scene.blocks and replace(before, blocks=b"") == replace(
            self.scene, blocks=b""
        )
        return self.dragging or only_blocks

    def undo(self) -> None:
        if self.past:
            self.future.append(self.scene)
            self.scene, self._drag_recorded = self.past.pop(), False

    def redo(self) -> None:
        if self.future:
            self.past.append(self.scene)
            self.scene, self._drag_recorded = self.future.pop(), False

    def choose(self, square: Square) -> None:
        """A click: the start, then the end, then a new pair. In a chess position the knight stays."""
        scene = self.scene
        if scene.position and scene.start:
            man = scene.position.man_at(square)
            own_knight = "N" if scene.position.mover_is_white(scene.start) else "n"
            new_pair = man == own_knight
        else:
            new_pair = scene.start is None or scene.end is not None
        if new_pair:
            self.set(replace(scene, blocks=self._lifted(square), start=square, end=None))
        else:
            self.place(Side.END, square)

    def place(self, side: Side, square: Square | None) -> None:
        """Put one end on a square, lifting any block there."""
        scene, blocks = self.scene, self._lifted(square)
        if side is Side.END:
            self.set(replace(scene, blocks=blocks, end=square))
            return
        position = scene.position
        if position and scene.start and square and not position.man_at(square):
            men = frozenset((square if at == scene.start else at, man) for at, man in position.men)
            position = Position(men, position.white_to_move)
        end = None if position and scene.end == scene.start and position.man_at(scene.end) else scene.end
        self.set(replace(scene, blocks=blocks, start=square, end=end, position=position))

    def drag(self, side: Side, square: Square) -> None:
        """Like `place`, but an end that only passes over a block leaves it there."""
        trial = Editor(self.past[-1] if self._drag_recorded else self.scene)
        with suppress(InputError):  # the end waits on the last square that it could stand on
            trial.place(side, square)
            self.set(trial.scene)

    def _lifted(self, *squares: Square | None) -> bytes:
        if not any(square and self.scene.has_block(square) for square in squares):
            return self.scene.blocks
        return _without(self.scene.block_mask(), *squares)

    def resize(self, size: int) -> None:
        """Ends that fall off the board move to its edge. A chess position needs its 8 × 8, so it goes."""
        scene = self.scene
        if checked_size(size) != scene.size:
            start, end = (
                at and (min(at[0], size - 1), min(at[1], size - 1)) for at in (scene.start, scene.end)
            )
            if end == start and scene.end != scene.start:
                end = None
            blocks = _without(scene.block_mask(size), start, end)
            self.set(Scene(size, scene.piece, blocks, start, end, scene.search))

    def paint(self, first: Square, last: Square, blocked: bool) -> None:
        """Block or clear a line of squares, each sharing an edge with the next."""
        mask = self.scene.block_mask()
        count = max(abs(first[0] - last[0]), abs(first[1] - last[1])) + 1
        xs, ys = np.linspace(first, last, count).round().astype(int).T
        mask[ys, xs] = mask[ys[:-1], xs[1:]] = blocked
        self._set_blocks(mask)

    def scatter(self, rng: np.random.Generator) -> None:
        size = self.scene.size
        self._set_blocks(rng.integers(256, size=(size, size), dtype=np.uint8) < 256 * SCATTERED)

    def clear_blocks(self) -> None:
        self.set(replace(self.scene, blocks=b""))

    def _set_blocks(self, mask: Mask) -> None:
        scene = self.scene
        men = [square for square, _ in scene.position.men] if scene.position else []
        self.set(replace(scene, blocks=_without(mask, scene.start, scene.end, *men)))


def _without(mask: Mask, *squares: Square | None) -> bytes:
    for x, y in filter(None, squares):
        mask[y, x] = False
    return pack_blocks(mask, len(mask))
