"""The controls that edit the scene: a card in Explore, and a strip in Compare and in Your code."""

from collections.abc import Callable
from functools import partial

from explorer.board.editor import Tool, tools_for
from explorer.board.graph import Side
from explorer.board.graph_editor import GraphEditor
from explorer.board.pieces import PIECES, piece_from
from explorer.board.square import MAX_SIZE, Size, has_names
from explorer.formats.fields import tidy
from explorer.formats.scenes import parse_end, parse_size
from explorer.solver.estimates import overdone
from explorer.solver.searches import Search, by_estimate, scene_searches
from explorer.ui.controls.graph_controls import drawing_row
from explorer.ui.controls.ground import GroundControls
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.field import Field
from explorer.ui.layout import is_narrow
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import (
    RADIUS,
    Button,
    Command,
    Figure,
    Group,
    Widget,
    choices,
    in_group,
    label,
    next_choice,
    one_of,
    repeating,
    segments,
)
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_left, cut_right, cut_top
from explorer.view.text import NOTE, SMALL

with when_first_used():
    from explorer.ui import form
    from explorer.ui.controls import scene_source

ROW, TOOLS_WIDTH = 34, 186
_TOOLS = {
    Tool.ENDS: Command("place-ends", "Clicks place the ends", short="Ends"),
    Tool.BLOCKS: Command("paint-blocks", "Clicks paint blocks", short="Blocks"),
    Tool.COSTS: Command("paint-costs", "Clicks paint costs", short="Costs"),
    Tool.NODES: Command("draw-nodes", "Add, name and move nodes", short="Nodes"),
    Tool.EDGES: Command("draw-edges", "Draw edges, and type their weights", short="Edges"),
}


class SceneControls:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.editor, self.scene = workspace, workspace.editor, workspace.editor.scene
        self._ground = GroundControls(workspace)

    def height(self, search: Search) -> float:
        """Return the height that `rows` needs."""
        has_source = bool(self.scene.position or self.workspace.judge_file)
        extra_rows = has_source + bool(self.workspace.shown_game) + (len(by_estimate(search)) > 1)
        return (124 if is_narrow(self.workspace.page) else 110) + (ROW + 10) * extra_rows

    def rows(self, rect: Rect, search: Search, choose: Callable[[Search], None]) -> list[Widget]:
        """Return all the controls. A narrow panel has a row more, and no headings."""
        workspace, next_row = self.workspace, partial(cut_top, rect, ROW, gap=10)
        if is_narrow(workspace.page):
            size, piece, searches, tools = *columns(next_row(), 2, gap=8), *columns(next_row(), 2, gap=8)
            headings, editing = [], self._tool_switch(tools) + self._for_tool(next_row())
        else:
            cut_top(rect, 20)
            row, room = cut_top(rect, ROW, gap=20), rect.w - 28
            size, piece, searches = (cut_left(row, share * room, gap=14) for share in (0.27, 0.32, 0.41))
            named = {"Board": size, "Piece": piece, "Search": searches}
            headings = [label(Rect(at.x, at.y - 20, at.w, 20), name, SMALL) for name, at in named.items()]
            editing = self._tool_row(next_row(), max(TOOLS_WIDTH - 16, searches.w))
        widgets = [
            *headings,
            *self._size(size),
            self._piece(piece),
            self.search_menu(searches, search, choose),
        ]
        widgets += editing
        if len(by_estimate(search)) > 1:
            widgets += self._estimate(next_row(), search, choose)
        if workspace.shown_game:
            widgets += scene_source.game_row(workspace, workspace.shown_game, next_row())
        if self.scene.position:
            widgets += scene_source.position_row(workspace, next_row())
        elif workspace.judge_file:
            widgets += scene_source.scenario_row(workspace, workspace.judge_file, next_row())
        return widgets

    def strip(self, rect: Rect) -> list[Widget]:
        """Return the size, the piece and the tools in one row."""
        if self.scene.own_graph:
            return [
                *self._ends(cut_left(rect, 300, gap=16)),
                label(rect, "Draw and change it in Explore.", NOTE),
            ]
        widgets = [*self._size(cut_left(rect, 124, gap=12)), self._piece(cut_left(rect, 146, gap=18))]
        return widgets + self._tool_row(cut_left(rect, min(rect.w, 500)), TOOLS_WIDTH)

    def graph_bar(self, rect: Rect, editor: GraphEditor, search: Search) -> list[Widget]:
        """Return the tools of a graph, and the fields of the one that is in use."""
        switch = self._tool_switch(cut_left(rect, min(240, 0.36 * rect.w), gap=12))
        if self.editor.painting:
            return switch + drawing_row(editor, rect, has_estimates=bool(search.estimator))
        return switch + self._ends(cut_right(rect, min(rect.w, 300)))

    def short_strip(self, rect: Rect, with_ground: bool) -> list[Widget]:
        """Return the size and the ends or, where the ground can change, the piece and the blocks too."""
        shrink = min(1.0, rect.w / 390)
        widgets = self._size(cut_left(rect, 112 * shrink, gap=12 * shrink))
        if not with_ground:
            return widgets + self._ends(cut_left(rect, min(rect.w, 280)))
        tools = [tool for tool in self._tools() if tool.id != _TOOLS[Tool.COSTS].id]
        widgets.append(self._piece(cut_left(rect, 124 * shrink, gap=12 * shrink)))
        widgets += segments(cut_left(rect, min(rect.w, 64 * len(tools)), gap=14), tools, key="T")
        return widgets + (self._ends(rect) if rect.w > 200 and not self.editor.painting else [])

    def history(self) -> list[Command]:
        editor = self.editor
        undo = repeating("undo", "Undo", editor.undo, "Ctrl+Z", bool(editor.past))
        redo = Command(
            "redo", "Redo", editor.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), bool(editor.future), repeats=True
        )
        return in_group(Group.EDIT, [undo, redo])

    def menu(self) -> list[Command]:
        if not self.scene.own_graph:
            return in_group(Group.EDIT, [*self.history(), *self._ground.menu()])
        editor, has_arrows = (
            GraphEditor(self.editor),
            any(edge.is_one_way for edge in self.scene.own_graph.edges),
        )
        tidy_up = Command("lay-out", "Lay the graph out again", editor.lay_out)
        two_way = Command("two-way", "Make every edge two-way", editor.make_two_way, enabled=has_arrows)
        return in_group(Group.EDIT, [*self.history(), tidy_up, two_way])

    def keys(self) -> list[Command]:
        words = (
            "Place ends, draw nodes or edges" if self.scene.own_graph else "Place ends, paint blocks or costs"
        )
        tool = Command("tool", words, next_choice(self._tools()).run, ("T",))
        return in_group(Group.EDIT, [tool, *scene_source.source_commands(self.workspace)])

    def unhide(self, key: str) -> bool:
        """The fields for the ends give way to the other tools' buttons, until their keys call them back."""
        hidden = self.editor.painting and key in ("F", "E")
        if hidden:
            self.editor.tool = Tool.ENDS
        return hidden

    def _resize(self, size: Size) -> None:
        """Say what a board of another size had no room for."""
        before = self.editor.scene
        self.editor.resize(size)
        after = self.editor.scene
        ends = {"start": (before.start, after.start), "end": (before.end, after.end)}
        changes = [
            f"The {name} moved to {after.name(now)}." if now else f"There was no room for the {name}."
            for name, (was, now) in ends.items()
            if was != now
        ]
        if before.position and not after.position:
            changes.append("The chess pieces came off, as they need 8 × 8.")
        if changes:
            self.workspace.notice = Notice(" ".join([*changes, "Undo takes that back."]), seconds=8)

    def _size(self, rect: Rect) -> list[Widget]:
        size, resize, whole = self.scene.size, self._resize, rect.copy()

        def paint(drawing: Drawing) -> None:
            drawing.box(whole, drawing.theme.card, RADIUS, drawing.theme.outline)

        def step(place: Rect, by: int, name: str, key: str, sign: str) -> Button:
            other = Size(*(min(max(1, side + by), MAX_SIZE) for side in size))
            command = repeating(name.lower(), f"{name} board", partial(resize, other), key, other != size)
            return Button(place.inflate(-4, -4), command._replace(short=sign), "flat")

        width = 32 if size.is_square else 24
        smaller = step(cut_left(rect, width), -1, "Smaller", "<", "−")
        larger = step(cut_right(rect, width), 1, "Larger", ">", "+")
        typed = Command("size", "Board size, such as 8 or 12x5", keys=("Z",))
        typed = typed._replace(tip=f"Board size, 1 to {MAX_SIZE}: type 8, or 12x5 (Z)")
        text = size.written if size.is_square or size.longest > 99 else str(size)
        field = Field(rect, typed, text, lambda text: resize(parse_size(text)))
        field.centred = True
        return [Figure(whole, paint), smaller, field, larger]

    def _piece(self, rect: Rect) -> Widget:
        current, change = self.scene.piece, self.workspace.change
        labels = {piece: piece.label for piece in PIECES.values()}
        named = choices("piece", labels, current, lambda piece: change(piece=piece))
        leap = Command("leap", "Another leap…", self._ask_for_leap, checked=current.name not in PIECES)
        command = Command("piece", "Piece", keys=("K",), short=current.label)
        return self.workspace.menu_button(rect, command, lambda: [*named, leap])

    def _ask_for_leap(self) -> None:
        name = self.scene.piece.name
        leap = form.TextRow("Leap", "2,5" if name in PIECES else name)
        note = "Type two numbers. 2,5 means 2 squares one way and 5 the other. The knight’s leap is 1,2."

        def use() -> None:
            self.workspace.change(piece=piece_from(tidy(leap.text)))

        self.workspace.dialogs.append(form.Form("Another leap", note, [leap], "Use it", use))

    def _search_button(self, rect: Rect, command: Command, items: list[Command], search: Search) -> Widget:
        button = self.workspace.menu_button(rect, command, lambda: items)
        button.style = button.style._replace(role="bad" if search.is_faulty else "ink")
        return button

    def search_menu(self, rect: Rect, current: Search, choose: Callable[[Search], None]) -> Widget:
        listed = (by_estimate(current) or [current])[0]  # the estimate has a row of its own
        labels = {search: search.label for search in scene_searches().values()}
        command = Command("search", "Which search", keys=("W",), short=listed.label)
        return self._search_button(rect, command, choices("search", labels, listed, choose), current)

    def _estimate(self, rect: Rect, current: Search, choose: Callable[[Search], None]) -> list[Widget]:
        times = overdone(self.scene.piece)
        safe = "Safe: never more than the true cost"
        too_high = f"Too high: {times} × (across + up)" if times > 1 else "Too high: squares across + up"
        labels = {search: too_high if search.is_faulty else safe for search in by_estimate(current)}
        command = Command("estimate", "Which estimate", keys=("U",), short=labels[current])
        name = label(cut_left(rect, 68, gap=6), "Estimate", NOTE)
        return [
            name,
            self._search_button(rect, command, choices("estimate", labels, current, choose), current),
        ]

    def _tools(self) -> list[Command]:
        tools = {tool: _TOOLS[tool] for tool in tools_for(self.scene)}
        return one_of(tools, self.editor.tool, partial(setattr, self.editor, "tool"))

    def _tool_switch(self, rect: Rect) -> list[Widget]:
        return segments(rect, self._tools(), key="T")

    def _tool_row(self, rect: Rect, switch_width: float) -> list[Widget]:
        switch = self._tool_switch(cut_right(rect, switch_width, gap=14))
        return self._for_tool(rect) + switch

    def _for_tool(self, rect: Rect) -> list[Widget]:
        rows = {Tool.ENDS: self._ends, Tool.BLOCKS: self._ground.block_row, Tool.COSTS: self._ground.cost_row}
        return rows[self.editor.tool](rect)

    def _ends(self, rect: Rect) -> list[Widget]:
        arrow, (left, right) = label(centred(rect, 20, ROW), "→", NOTE, "centre"), columns(rect, 2, gap=24)
        return [*self._end(left, Side.START, "start", "F"), arrow, *self._end(right, Side.END, "end", "E")]

    def _end(self, rect: Rect, side: Side, name: str, key: str) -> list[Widget]:
        scene, swatch = self.scene, centred(cut_left(rect, 20, gap=6), 18, 18)
        square = scene.start if side is Side.START else scene.end

        def paint(drawing: Drawing) -> None:
            drawing.box(swatch, drawing.theme.shades(side).solid, 9 if side is Side.START else 3)

        def place(text: str) -> None:
            self.editor.place(side, parse_end(text, scene) if text.strip() else None)

        example = "e4" if has_names(scene.size) else "4,3"
        if scene.own_graph:
            example = "A"
        command = Command(f"type-{side}", f"Type the {name}, such as {example}", keys=(key,))
        field = Field(rect, command, scene.name(square).strip("()") if square else "", place)
        field.placeholder = name
        return [Figure(swatch, paint), field]
