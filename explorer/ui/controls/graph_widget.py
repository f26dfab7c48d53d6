"""A graph under the user's hands: choosing and moving nodes, drawing edges, and the keyboard's cursor."""

from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING

from explorer.board.editor import Tool
from explorer.board.graph import Place
from explorer.board.graph_editor import GraphEditor
from explorer.board.own_graph import SHEET, Edge, Vertex
from explorer.playback.picture import Picture
from explorer.ui.fonts import RULER
from explorer.ui.widgets import ARROWS, SLIP, Command, State, Widget
from explorer.view.board import advise_zoom, draw_board
from explorer.view.camera import SheetView
from explorer.view.drawing import Drawing
from explorer.view.graph import GraphPen, plan_for
from explorer.view.graph_plan import Track, as_point
from explorer.view.rect import Point, around
from explorer.view.shapes import Box, Clip
from explorer.view.theme import mix

if TYPE_CHECKING:
    from explorer.ui.controls.board_control import BoardControl

STRIDE, NUDGE = 75, 25  # on the sheet: how far a key moves the cursor, and a node
REACH = 12  # layout units from an edge, within which a click is on it


@dataclass
class Hand:
    """What a press has taken hold of."""

    pixel: Point
    vertex: Vertex | None  # as it was then. With none, the hand holds the sheet
    has_moved: bool = False
    band: Point | None = None  # where a new edge has been pulled to


class GraphWidget(Widget):
    """Without an editor its nodes can only be clicked."""

    takes_focus = True
    has_tip = False
    repeating_keys = (*ARROWS, *(f"Shift+{arrow}" for arrow in ARROWS))

    def __init__(
        self,
        control: "BoardControl",
        view: SheetView,
        picture: Picture,
        cursor: Command,
        editor: GraphEditor | None,
    ) -> None:
        super().__init__(view.area, cursor)
        self.control, self.view, self.picture, self.editor = control, view, picture, editor
        self.tool = editor.editor.tool if editor else Tool.ENDS
        self.single_clicks = control.single_clicks or self.tool is not Tool.ENDS
        self._plan, self._corner = plan_for(view, RULER), view.corner

    def _vertex_at(self, pixel: Point) -> Vertex | None:
        node = self._plan.node_at(complex(*pixel) - self._corner, slack=4 * self.view.scale)
        return None if node is None else self.view.graph.vertices[node]

    def part_at(self, point: Point) -> Vertex | Edge | None:
        pixel = self.view.pixel_at(point)
        if (vertex := self._vertex_at(pixel)) or self.tool is Tool.ENDS:
            return vertex
        return self._plan.edge_at(complex(*pixel) - self._corner, REACH * self.view.scale)

    def _click(self, vertex: Vertex) -> None:
        self.control.cursor = vertex.place
        if self.editor:
            self.editor.click(vertex)
        else:
            self.control.click(vertex.place)

    def press(self, point: Point, button: int) -> None:
        part = self.part_at(point) if button == 1 else None
        if isinstance(part, Edge) and self.editor:
            self.editor.choose(part.first, part.second)
        elif isinstance(part, Vertex) and not self.editor:
            self._click(part)
        else:
            vertex = part if isinstance(part, Vertex) else None
            self.control.hand = Hand(self.view.pixel_at(point), vertex, has_moved=button != 1)
            if vertex and self.editor:
                self.editor.editor.begin_drag()

    def drag(self, point: Point) -> None:
        hand, view, pixel = self.control.hand, self.view, self.view.pixel_at(point)
        if not hand or not (hand.has_moved or dist(pixel, hand.pixel) > SLIP * view.scale):
            return
        hand.has_moved = True
        if not (hand.vertex and self.editor):
            self.control.camera = view.panned(pixel[0] - hand.pixel[0], pixel[1] - hand.pixel[1])
            hand.pixel = pixel
            return
        name, (x, y), _ = hand.vertex
        others = self._plan.node_at(complex(*pixel) - self._corner, but=view.graph.named(name))
        hand.band = (
            pixel if self.tool is Tool.EDGES or (self.tool is Tool.NODES and others is not None) else None
        )
        if hand.band:  # a node that is dropped on another goes back, and is joined to it
            self.editor.move(name, (x, y), even_if_crowded=True)
        else:
            right, up = (pixel[0] - hand.pixel[0]) / view.across, (hand.pixel[1] - pixel[1]) / view.up
            self.editor.move(name, (round(x + right), round(y + up)))

    def release(self) -> None:
        hand, editor = self.control.hand, self.editor
        other = self._vertex_at(hand.band) if hand and hand.band else None
        try:
            if hand and hand.vertex and editor and other and other.name != hand.vertex.name:
                editor.join(hand.vertex.name, other.name)
        finally:
            self.control.cancel()
        if hand and hand.vertex and not hand.has_moved:
            self._click(hand.vertex)
        elif hand and editor and not hand.has_moved and self.tool is not Tool.ENDS:
            editor.add(self.view.nearest_square(hand.pixel), is_chosen=self.tool is Tool.NODES)

    def wheel(self, point: Point, turns: float) -> None:
        self.control.camera = self.view.zoomed(1.25 ** max(-20, min(turns, 20)), self.view.pixel_at(point))

    @property
    def _cursor(self) -> Place:
        """It stands on a node, but for the Nodes tool, which needs empty places too."""
        graph, at = self.view.graph, self.control.cursor
        if self.tool is Tool.NODES or not graph.vertices:
            x, y = (min(max(STRIDE, along), side - STRIDE) for along, side in zip(at, SHEET, strict=True))
            vertex = self._vertex_at(self.view.centre(at))
            return vertex.place if vertex else (x, y)
        return min((vertex.place for vertex in graph.vertices), key=lambda place: dist(place, at))

    def _neighbour(self, way: complex) -> Place:
        """Return the nearest node in that direction, where to be off to one side counts double."""
        here = complex(*self._cursor)
        offsets = {vertex.place: (complex(*vertex.place) - here) / way for vertex in self.view.graph.vertices}
        ahead = {place: off.real + 2 * abs(off.imag) for place, off in offsets.items() if off.real > 0}
        return min(ahead, key=ahead.__getitem__, default=self._cursor)

    def key(self, key: str) -> bool:
        (x, y), editor, control = self._cursor, self.editor, self.control
        vertex, arrow = self._vertex_at(self.view.centre((x, y))), ARROWS.get(key.removeprefix("Shift+"))
        if key == "Enter" and vertex:
            self._click(vertex)
        elif key == "Enter" and editor and self.tool is not Tool.ENDS:
            editor.add((x, y), is_chosen=False)  # or the next key would rename it
        elif arrow and vertex and editor and key.startswith("Shift+"):
            editor.move(vertex.name, (x + NUDGE * arrow[0], y + NUDGE * arrow[1]))
            control.cursor = editor.graph.place_of(vertex.name)
        elif arrow:
            step = x + STRIDE * arrow[0], y + STRIDE * arrow[1]
            control.cursor = step if self.tool is Tool.NODES else self._neighbour(complex(*arrow))
            control.camera = self.view.including(control.cursor, margin=2 * self._plan.radius)
        return key == "Enter" or bool(arrow)

    def draw(self, drawing: Drawing, state: State) -> None:
        view, theme, graph, hand = self.view, drawing.theme, self.view.graph, self.control.hand
        pen, pointed = GraphPen(drawing, view), state.pointer and self.part_at(state.pointer)
        chosen = self.editor and (self.editor.vertex or self.editor.edge)
        pen.add(Clip(view.rect))
        for edge, share in ((pointed, 0.12), (chosen, 0.24)):
            if isinstance(edge, Edge) and edge in pen.plan.tracks:
                pen.lines([pen.plan.tracks[edge]], mix(theme.card, theme.focus, share), 6)
        if hand and hand.vertex and hand.band:
            first = pen.plan.centres[graph.named(hand.vertex.name)]
            pen.lines([Track(first, complex(*hand.band) - pen.corner)], theme.focus, 1.6)
        draw_board(drawing, view, self.picture)
        advise_zoom(drawing, view, self.picture)
        pen.add(Clip(view.rect))
        for vertex, colour, thickness in ((pointed, theme.ink, 0.06), (chosen, theme.focus, 0.16)):
            if isinstance(vertex, Vertex) and graph.is_open(vertex.place):
                pen.ring(graph.node_at(vertex.place), colour, 0.1, thickness)
        if state.focused:
            at = around(as_point(complex(*view.centre(self._cursor))), *[3 * pen.plan.radius] * 2)
            pen.add(Box(at.x, at.y, at.w, at.h, None, at.h / 5, theme.focus, 3 * view.scale))
        pen.add(Clip(None))
