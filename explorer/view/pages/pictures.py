"""All the pictures of one page, as SVG. A tag that several of them share is stored once."""

from itertools import groupby

from explorer.board.scene import Scene
from explorer.board.square import Size, has_names
from explorer.playback.picture import Badge, Picture
from explorer.view import symbols
from explorer.view.board import Extras, draw_board
from explorer.view.camera import Camera, Viewport
from explorer.view.drawing import Drawing
from explorer.view.panes import draw_layers_pane
from explorer.view.pen import MARKS_FROM
from explorer.view.puzzle import marks_for
from explorer.view.rect import Rect, inset
from explorer.view.shapes import Stamps
from explorer.view.svg import NAMESPACES, STYLE, SvgPainter
from explorer.view.text import VECTOR_RULER
from explorer.view.theme import Theme

AREA = Rect(0, 0, 380, 380)  # about a phone's width, so that digits are sized for one
MOST_MARKED = 51  # squares a side that get marks, which a large screen or a pinch can then read
COARSE = 1.8  # pixels a unit, for a larger board
EDGE = 9  # units, for a pin that stands out over the board
CHART = Rect(0, 0, 380, 240)

Shown = tuple[str, str]  # a picture's view box, and the numbers of its tags, as in "0-7 12 9"


class Pictures:
    def __init__(self, theme: Theme, extras: Extras, most_frames: int) -> None:
        self.theme, self.extras = theme, extras
        self.most_frames = most_frames  # of a reel
        self.longest_reel = 0
        self._painter = SvgPainter()
        self._tags: dict[str, int] = {}
        self._sprites = {  # that the page puts on the board itself, where a square is 100 wide
            **marks_for(100, theme)._asdict(),
            **{f"badge.{badge.name.lower()}": symbols.badge(badge, 100, theme) for badge in Badge},
            "no star": symbols.star(80, theme, is_full=False),
        }

    def _keep(self, drawing: Drawing, frame: Rect) -> Shown:
        numbers = [self._tags.setdefault(tag, len(self._tags)) for tag in self._painter.tags(drawing.shapes)]
        runs = (
            [number for _, number in run]
            for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
        )
        listed = " ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
        return f"{frame.x:g} {frame.y:g} {frame.w:g} {frame.h:g}", listed

    def board(self, picture: Picture, flipped: bool = False) -> Shown:
        view = _view(picture.scene.size, flipped)
        drawing = Drawing(self.theme, VECTOR_RULER, view.scale)
        draw_board(drawing, view, picture, self.extras)
        return self._keep(drawing, _frame(view))

    def chart(self, picture: Picture) -> Shown:
        """Keep the layers' sizes, or the search tree."""
        drawing = Drawing(self.theme, VECTOR_RULER, 2)
        draw_layers_pane(drawing, inset(CHART, 2, 4), picture)
        return self._keep(drawing, CHART.scaled(2))

    def man(self, name: str, is_white: bool) -> str:
        """Return the name of its sprite."""
        sprite = f"white {name}" if is_white else f"black {name}"
        self._sprites[sprite] = symbols.piece(name, 90, is_white)
        return sprite

    def finish(self) -> dict[str, object]:
        stamps = {name: Stamps(symbol, [0], [0]) for name, symbol in self._sprites.items()}
        return {
            "svg": f"<svg {NAMESPACES} {STYLE}>",
            "tags": list(self._tags),
            "sprites": {name: next(self._painter.tags([stamp])) for name, stamp in stamps.items()},
            "definitions": self._painter.definitions,
        }


def _view(size: Size, flipped: bool) -> Viewport:
    scale = (
        max(1.0, (MARKS_FROM + 3) * size.longest / (AREA.w - 40)) if size.longest <= MOST_MARKED else COARSE
    )
    return Viewport(AREA, scale, size, Camera(flipped=flipped))


def _frame(view: Viewport) -> Rect:
    """Return the board with its coordinates."""
    left, area = 28 if has_names(view.size) else 42, view.area
    return Rect(area.x - left, area.y - EDGE, area.w + left + EDGE, area.h + EDGE + 28).in_pixels(view.scale)


def squares_of(scene: Scene, flipped: bool = False) -> dict[str, object]:
    """Return where the squares lie in a board's picture, and their names from the top left."""
    size, view = scene.size, _view(scene.size, flipped)
    frame, rect = _frame(view), view.rect
    names = [scene.name((x, y)) for y in reversed(range(size.height)) for x in range(size.width)]
    margins = (
        (rect.y - frame.y) / frame.h,
        (frame.right - rect.right) / frame.w,
        (frame.bottom - rect.bottom) / frame.h,
        (rect.x - frame.x) / frame.w,
    )
    inset = " ".join(f"{margin:.3%}" for margin in margins)
    return {"across": size.width, "names": names[::-1] if flipped else names, "inset": inset}
