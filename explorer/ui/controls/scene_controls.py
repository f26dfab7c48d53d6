"""The controls that edit the scene: a card in Explore, a strip in Compare."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from explorer.board.editor import Tool
from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import MAX_SIZE, Size, has_names
from explorer.formats.squares import parse_size, parse_square
from explorer.solver.estimates import overdone
from explorer.solver.searches import Search, by_estimate, scene_searches
from explorer.ui.controls.ground import GroundControls
from explorer.ui.controls.scene_forms import ask_for_fen, ask_for_leap
from explorer.ui.controls.scene_source import game_row, source_commands, source_row
from explorer.ui.controls.workspace import Workspace
from explorer.ui.field import Field
from explorer.ui.layout import is_narrow
from explorer.ui.widgets import RADIUS, Button, Command, Figure, Widget, label, next_choice, segments
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_left, cut_right, cut_top
from explorer.view.text import NOTE, SMALL
from explorer.words import say

ROW = 34
_END_FIELDS = {  # the label, the text while it is empty, and the key
    Side.START: ("Type the start, such as {example}", "start", "F"),
    Side.END: ("Type the end, such as {example}", "end", "E"),
}
_TOOLS = {
    Tool.ENDS: Command("place-ends", "Clicks place the ends", short="Ends"),
    Tool.BLOCKS: Command("paint-blocks", "Clicks paint blocks", short="Blocks"),
    Tool.COSTS: Command("paint-costs", "Clicks paint costs", short="Costs"),
}
TOOLS_WIDTH = 186


def search_choices(
    searches: Iterable[Search], current: Search, choose: Callable[[Search], None], kin: Sequence[Search] = ()
) -> list[Command]:
    return [
        Command(f"search-{it.name}", it.label, partial(choose, it), checked=it is current or it in kin)
        for it in searches
    ]


class SceneControls:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.editor, self.scene = workspace, workspace.editor, workspace.editor.scene
        self._ground = GroundControls(workspace)

    def height(self, search: Search) -> float:
        """Of `rows`."""
        has_source = bool(self.scene.position or self.workspace.judge_file)
        extra_rows = has_source + bool(self.workspace.shown_game) + (len(by_estimate(search)) > 1)
        return (124 if is_narrow(self.workspace.page) else 110) + (ROW + 10) * extra_rows

    def _two_rows(self, rect: Rect, searches: Callable[[Rect], list[Widget]]) -> list[Widget]:
        widgets: list[Widget] = []
        names, row = cut_top(rect, 20), cut_top(rect, ROW, gap=20)
        for name, share, control in (
            ("Board", 0.27, self._size),
            ("Piece", 0.32, self._piece),
            ("Search", 0.41, searches),
        ):
            width = share * (rect.w - 28)
            widgets += [
                label(cut_left(names, width, gap=14), name, SMALL),
                *control(cut_left(row, width, gap=14)),
            ]
        return widgets + self._ends_and_tool(
            cut_top(rect, ROW, gap=10), max(TOOLS_WIDTH - 16, 0.41 * (rect.w - 28))
        )

    def _three_rows(self, rect: Rect, searches: Callable[[Rect], list[Widget]]) -> list[Widget]:
        """For a narrow panel."""
        first, second, third = (cut_top(rect, ROW, gap=10) for _ in range(3))
        (size, piece), (search, tools) = columns(first, 2, gap=8), columns(second, 2, gap=8)
        return [
            *self._size(size),
            *self._piece(piece),
            *searches(search),
            *segments(tools, self._tools(), key="T"),
            *self._for_tool(third),
        ]

    def rows(self, rect: Rect, search: Search, choose: Callable[[Search], None]) -> list[Widget]:
        lay_out = self._three_rows if is_narrow(self.workspace.page) else self._two_rows
        widgets = lay_out(rect, partial(self._search, search, choose))
        if len(by_estimate(search)) > 1:
            widgets += self._estimate(search, choose, cut_top(rect, ROW, gap=10))
        if game := self.workspace.shown_game:
            widgets += game_row(self.workspace, game, cut_top(rect, ROW, gap=10))
        return widgets + source_row(self.workspace, cut_top(rect, ROW))

    def strip(self, rect: Rect) -> list[Widget]:
        widgets = [*self._size(cut_left(rect, 124, gap=12)), *self._piece(cut_left(rect, 146, gap=18))]
        rect.w = min(rect.w, 500)
        return widgets + self._ends_and_tool(rect, TOOLS_WIDTH)

    def short_strip(self, rect: Rect, with_ground: bool) -> list[Widget]:
        """The size and the ends or, where the ground can change, the size, the piece and the blocks."""
        shrink = min(1.0, rect.w / 390)
        widgets = self._size(cut_left(rect, 112 * shrink, gap=12 * shrink))
        if not with_ground:
            rect.w = min(rect.w, 280)
            return widgets + self._ends(rect)
        tools = [it for it in self._tools() if it.id != _TOOLS[Tool.COSTS].id or it.checked]
        widgets += self._piece(cut_left(rect, 124 * shrink, gap=12 * shrink))
        widgets += segments(cut_left(rect, min(rect.w, 64 * len(tools)), gap=14), tools, key="T")
        return widgets + (self._ends(rect) if rect.w > 200 and not self.editor.painting else [])

    def history(self) -> list[Command]:
        editor, scene = self.editor, self.scene
        return [
            Command("undo", "Undo", editor.undo, ("Ctrl+Z",), bool(editor.past), repeats=True),
            Command(
                "redo", "Redo", editor.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), bool(editor.future), repeats=True
            ),
            Command(
                "new",
                "New empty board",
                partial(self.workspace.show_scene, Scene()),
                ("Ctrl+N",),
                scene != Scene(),
            ),
        ]

    def menu(self) -> list[Command]:
        return [
            *self.history(),
            *self._ground.menu(),
            Command("fen", "Chess position (FEN)…", partial(ask_for_fen, self.workspace), ("Ctrl+F",)),
        ]

    def keys(self) -> list[Command]:
        tool = Command("tool", "Place ends, paint blocks or costs", next_choice(self._tools()).run, ("T",))
        return [tool, *source_commands(self.workspace)]

    def unhide(self, key: str) -> bool:
        """The fields for the ends give way to the other tools' buttons, until their keys call them back."""
        hidden = self.editor.painting and key in ("F", "E")
        if hidden:
            self.editor.tool = Tool.ENDS
        return hidden

    def _size(self, rect: Rect) -> list[Widget]:
        size, resize, whole = self.scene.size, self.editor.resize, rect.copy()
        smaller, larger = (Size(*(min(max(1, side + by), MAX_SIZE) for side in size)) for by in (-1, 1))
        less = Command(
            "smaller",
            "Smaller board",
            partial(resize, smaller),
            ("<",),
            smaller != size,
            repeats=True,
            short="−",
        )
        more = Command(
            "larger",
            "Larger board",
            partial(resize, larger),
            (">",),
            larger != size,
            repeats=True,
            short="+",
        )
        box = Figure(
            whole, lambda drawing: drawing.box(whole, drawing.theme.card, RADIUS, drawing.theme.outline)
        )
        button = 32 if size.is_square else 24
        left, right = cut_left(rect, button).inflate(-4, -4), cut_right(rect, button).inflate(-4, -4)
        typed = Command("size", f"Board size, 1 to {MAX_SIZE}: type 8, or 12x5", keys=("Z",))
        text = size.written if size.is_square or size.longest > 99 else str(size)
        field = Field(rect, typed, text, lambda text: resize(parse_size(text)))
        field.centred = True
        return [box, Button(left, less, "flat"), field, Button(right, more, "flat")]

    def _pieces(self) -> list[Command]:
        current = self.scene.piece
        named = [
            Command(
                f"piece-{it.name}", it.label, partial(self.workspace.change, piece=it), checked=it == current
            )
            for it in PIECES.values()
        ]
        return [
            *named,
            Command(
                "leap",
                "Another leap…",
                partial(ask_for_leap, self.workspace),
                checked=current.name not in PIECES,
            ),
        ]

    def _piece(self, rect: Rect) -> list[Widget]:
        command = Command("piece", "Piece", keys=("K",), short=self.scene.piece.label)
        return [self.workspace.menu_button(rect, command, self._pieces)]

    def _search(self, current: Search, choose: Callable[[Search], None], rect: Rect) -> list[Widget]:
        items = partial(search_choices, scene_searches().values(), current, choose, by_estimate(current))
        command = Command(
            "search", "Which search", keys=("W",), short=(by_estimate(current) or [current])[0].label
        )
        dropdown = self.workspace.menu_button(rect, command, items)
        dropdown.style = dropdown.style._replace(role="bad" if current.is_faulty else "ink")
        return [dropdown]

    def _estimate(self, current: Search, choose: Callable[[Search], None], rect: Rect) -> list[Widget]:
        choices = [
            Command(
                f"estimate-{it.name}", self._estimate_text(it), partial(choose, it), checked=it is current
            )
            for it in by_estimate(current)
        ]
        command = Command("estimate", "Which estimate", keys=("U",), short=self._estimate_text(current))
        name = label(cut_left(rect, 68, gap=6), "Estimate", NOTE)
        dropdown = self.workspace.menu_button(rect, command, lambda: choices)
        dropdown.style = dropdown.style._replace(role="bad" if current.is_faulty else "ink")
        return [name, dropdown]

    def _estimate_text(self, search: Search) -> str:
        if not search.is_faulty:
            return "Safe: never more than the true cost"
        times = overdone(self.scene.piece)
        return f"Too high: {times} × (across + up)" if times > 1 else "Too high: squares across + up"

    def _set_tool(self, tool: Tool) -> None:
        self.editor.tool = tool

    def _tools(self) -> list[Command]:
        return [
            command._replace(run=partial(self._set_tool, tool), checked=tool is self.editor.tool)
            for tool, command in _TOOLS.items()
        ]

    def _ends_and_tool(self, rect: Rect, tool_width: float) -> list[Widget]:
        switch = segments(cut_right(rect, tool_width, gap=14), self._tools(), key="T")
        return self._for_tool(rect) + switch

    def _for_tool(self, rect: Rect) -> list[Widget]:
        rows = {Tool.ENDS: self._ends, Tool.BLOCKS: self._ground.block_row, Tool.COSTS: self._ground.cost_row}
        return rows[self.editor.tool](rect)

    def _ends(self, rect: Rect) -> list[Widget]:
        arrow, (left, right) = label(centred(rect, 20, ROW), "→", NOTE, "centre"), columns(rect, 2, gap=24)
        return [*self._end(left, Side.START), arrow, *self._end(right, Side.END)]

    def _end(self, rect: Rect, side: Side) -> list[Widget]:
        scene, swatch = self.scene, centred(cut_left(rect, 20, gap=6), 18, 18)
        square = scene.start if side is Side.START else scene.end

        def paint(drawing: Drawing) -> None:
            drawing.box(swatch, drawing.theme.shades(side).solid, 9 if side is Side.START else 3)

        def place(text: str) -> None:
            self.editor.place(side, parse_square(text, scene.size) if text.strip() else None)

        text, placeholder, key = _END_FIELDS[side]
        command = Command(
            f"type-{side}", say(text, example="e4" if has_names(scene.size) else "4,3"), keys=(key,)
        )
        field = Field(rect, command, scene.name(square).strip("()") if square else "", place)
        field.placeholder = placeholder
        return [Figure(swatch, paint), field]
