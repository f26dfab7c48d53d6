"""All the pictures of one page, drawn by the window's own view."""

from collections.abc import Hashable
from math import ceil

from pygame import FRect, Rect

from explorer.board.scene import Scene
from explorer.board.square import Size, has_names
from explorer.playback.picture import Picture
from explorer.ui.canvas import Canvas
from explorer.ui.theme import Theme
from explorer.ui.widgets import State
from explorer.view.board import Extras, draw_board
from explorer.view.camera import Camera, Viewport
from explorer.view.marks import MARKS_FROM
from explorer.view.pages.tiles import Tiles, data_url
from explorer.view.panes import layers_pane

# A board is drawn 480 units wide, so that its coordinates can be read on a phone.
AREA = FRect(0, 0, 488, 488)
SHARP, COARSE = 2.0, 1.4  # pixels a unit, for a board with and without room for marks
TILE, LARGEST_TILE = 40, 240  # pixels. Where squares have marks, each square is a tile.
CHART = Rect(0, 0, 880, 520)

Shot = tuple[int, int]  # which tiles, and which of their pictures


class Album:
    def __init__(self, theme: Theme, extras: Extras, most_frames: int) -> None:
        self.theme, self.extras = theme, extras
        self.most_frames = most_frames  # of a reel
        self.longest_reel = 0
        self.sprites: dict[str, str] = {}
        self._tiles: dict[Hashable, Tiles] = {}
        self._views: dict[tuple[Size, bool], Viewport] = {}

    def _shot(self, key: Hashable) -> Shot:
        return list(self._tiles).index(key), self._tiles[key].keep()

    def _view(self, size: Size, flipped: bool) -> Viewport:
        if (size, flipped) not in self._views:
            scale = SHARP if AREA.w * SHARP > 1.1 * MARKS_FROM * size.longest else COARSE
            view = self._views[size, flipped] = Viewport(AREA, scale, size, Camera(flipped=flipped))
            side = int(view.cell) if MARKS_FROM <= view.cell <= LARGEST_TILE else TILE
            left, below, edge = (round(units * scale) for units in (28 if has_names(size) else 42, 28, 12))
            view.rect.topleft = ceil(left / side) * side, ceil(edge / side) * side
            shown = Rect(
                view.rect.x - left, view.rect.y - edge, view.rect.w + left + edge, view.rect.h + edge + below
            )
            self._tiles[size, flipped] = Tiles(
                side, ceil(shown.right / side), ceil(shown.bottom / side), shown
            )
        return self._views[size, flipped]

    def board(self, picture: Picture, flipped: bool = False) -> Shot:
        key = picture.scene.size, flipped
        view = self._view(*key)
        canvas = Canvas(self._tiles[key].surface, view.scale, self.theme)
        canvas.clear(self.theme.page)
        draw_board(canvas, view, picture, self.extras)
        return self._shot(key)

    def chart(self, picture: Picture) -> Shot:
        """The layers' sizes, or the search tree."""
        if "chart" not in self._tiles:
            self._tiles["chart"] = Tiles(TILE, CHART.w // TILE, CHART.h // TILE, CHART)
        canvas = Canvas(self._tiles["chart"].surface, SHARP, self.theme)
        canvas.clear(self.theme.card)
        layers_pane(FRect(2, 4, CHART.w / SHARP - 4, CHART.h / SHARP - 8), picture).draw(canvas, State())
        return self._shot("chart")

    def grid(self, scene: Scene, flipped: bool = False) -> dict[str, object]:
        """Where the squares lie in a board's picture, and their names from the top left."""
        size, view = scene.size, self._view(scene.size, flipped)
        shown, rect = self._tiles[size, flipped].shown, view.rect
        names = [scene.name((x, y)) for y in reversed(range(size.height)) for x in range(size.width)]
        margins = (
            (rect.top - shown.top) / shown.h,
            (shown.right - rect.right) / shown.w,
            (shown.bottom - rect.bottom) / shown.h,
            (rect.left - shown.left) / shown.w,
        )
        inset = " ".join(f"{margin:.3%}" for margin in margins)
        return {"across": size.width, "names": names[::-1] if flipped else names, "inset": inset}

    def sprite(self, name: str, svg: str) -> str:
        """Keep a drawing that the page puts on the board itself."""
        self.sprites[name] = data_url("image/svg+xml", svg.encode())
        return name

    def finish(self) -> list[dict[str, object]]:
        return [tiles.finish() for tiles in self._tiles.values()]

    @property
    def sheets(self) -> int:
        return sum(len(tiles.sheets) for tiles in self._tiles.values())
