"""The palette, and the carrying of things from it, across the board and off it."""

from dataclasses import replace
from functools import partial
from math import dist

from explorer.board.chess import man_name
from explorer.board.square import Square
from explorer.features.club.draft import Marker, Thing
from explorer.features.club.making import Maker
from explorer.ui.controls.board_control import BoardControl
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import RADIUS, SLIP, Command, Figure, State, Widget
from explorer.view import symbols
from explorer.view.camera import Viewport
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, grid
from explorer.view.shapes import Symbol
from explorer.view.theme import Theme, mix

THINGS: tuple[Thing, ...] = (*"NBRQKP", Marker.STAR, Marker.FLAG, *"nbrqkp", Marker.BLOCK, Marker.ERASER)


def _symbol(thing: Thing, size: int, theme: Theme) -> Symbol:
    match thing:
        case Marker.STAR:
            return symbols.star(size, theme)
        case Marker.FLAG:
            return symbols.flag(size, theme)
        case Marker.BLOCK:
            return symbols.block(max(6, size * 4 // 5), theme)
        case Marker.ERASER:
            return symbols.icon("bin", size, theme.ink)
    return symbols.chessman(thing, size)


class MakerControl(BoardControl):
    single_clicks = True

    def __init__(self, workspace: Workspace, maker: Maker) -> None:
        super().__init__(workspace, maker.click)
        self._maker = maker
        self._held: Thing | None = None
        self._source: Square | None = None  # of what is held, unless that came from the palette
        self._taken_at: Point = (0, 0)
        self._pixel: Point | None = None  # where it is, once it has been moved
        self._target: Square | None = None

    def flip(self) -> None:
        """Flip the draft, as a puzzle remembers from which side it is seen."""
        self._maker.change(replace(self._maker.draft, flipped=not self.camera.flipped))

    def hold(self, thing: Thing, pixel: Point, source: Square | None = None) -> None:
        self._held, self._source, self._taken_at = thing, source, pixel

    def press(self, view: Viewport, pixel: Point, button: int) -> None:
        square, draft = view.square_at(pixel), self._maker.draft
        thing = square and draft.thing_at(square)
        if square and thing and button == 1:
            self.hold(thing, pixel, square)
        elif square and thing and button == 3:
            self._maker.change(draft.lifted(square))
        else:
            super().press(view, pixel, button)

    def drag(self, view: Viewport, pixel: Point) -> None:
        if self._held is None:
            super().drag(view, pixel)
        elif self._pixel or dist(pixel, self._taken_at) > SLIP * view.scale:
            self._pixel, self._target = pixel, view.square_at(pixel)

    def release(self) -> None:
        maker, draft = self._maker, self._maker.draft
        held, source, target, was_moved = self._held, self._source, self._target, bool(self._pixel)
        super().release()
        if source and (target == source or not was_moved):
            maker.click(source)
        elif source:
            maker.change(draft.moved(source, target) if target else draft.lifted(source))
        elif held and target:
            maker.choose_brush(None)
            maker.change(draft.placed(held, target))
        elif held:
            maker.choose_brush(None if held == maker.brush else held)

    def cancel(self) -> None:
        super().cancel()
        self._held = self._source = self._pixel = self._target = None

    def carried(self, view: Viewport) -> list[Widget]:
        """Return what is being carried, to lie on top of everything."""
        if self._held is None or self._pixel is None:
            return []
        held, size, (x, y) = self._held, round(view.cell * 0.9), self._pixel
        point = x / view.scale, y / view.scale
        return [Figure(Rect(), lambda drawing: drawing.stamp(_symbol(held, size, drawing.theme), point))]


class _Swatch(Widget):
    single_clicks = True

    def __init__(
        self, rect: Rect, command: Command, thing: Thing, control: MakerControl, view: Viewport
    ) -> None:
        super().__init__(rect, command)
        self.thing, self.control, self.view, self.is_chosen = thing, control, view, command.checked

    def press(self, point: Point, button: int) -> None:
        if button == 1:
            self.control.hold(self.thing, self.view.pixel_at(point))

    def drag(self, point: Point) -> None:
        self.control.drag(self.view, self.view.pixel_at(point))

    def release(self) -> None:
        self.control.release()

    def draw(self, drawing: Drawing, state: State) -> None:
        theme = drawing.theme
        fill = theme.highlight if self.is_chosen else theme.light_square
        drawing.box(self.rect, mix(fill, theme.ink, 0.08 * bool(state.pointer)), RADIUS)
        if self.is_chosen:
            drawing.ring(self.rect, theme.ink, RADIUS, 2.5)
        size = drawing.px(min(self.rect.w, self.rect.h) * 0.88)
        drawing.stamp(_symbol(self.thing, size, theme), self.rect.center)
        super().draw(drawing, state)


def palette(rect: Rect, maker: Maker, control: MakerControl, view: Viewport) -> list[Widget]:
    swatches: list[Widget] = []
    for number, (place, thing) in enumerate(zip(grid(rect, 8, 2, gap=4), THINGS, strict=True)):
        name = man_name(thing).capitalize() if isinstance(thing, str) else thing.name.capitalize()
        tip = f"{name}: drag it to a square, or click it and then the squares (Tab, then Enter)"
        is_chosen = thing == maker.brush
        choose = partial(maker.choose_brush, None if is_chosen else thing)
        command = Command(f"thing-{number}", name, choose, checked=is_chosen, tip=tip)
        swatches.append(_Swatch(place, command, thing, control, view))
    return swatches
