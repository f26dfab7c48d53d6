"""The controls that edit the scene: a card in Explore, a strip in Compare."""

from functools import partial

import numpy as np
from pygame import FRect

from explorer.board.pieces import PIECES, piece_from
from explorer.board.scene import Scene
from explorer.board.square import MAX_SIZE, has_names
from explorer.controls.workspace import Workspace
from explorer.formats.fen import format_fen
from explorer.formats.fields import tidy
from explorer.formats.scenes import scene_from
from explorer.formats.squares import parse_size, parse_square
from explorer.solver.layer import Side
from explorer.solver.searches import SEARCHES
from explorer.ui.canvas import NOTE, SMALL, Canvas
from explorer.ui.field import Field
from explorer.ui.form import Entry, Form
from explorer.ui.layout import centred, columns, cut_left, cut_right, cut_top
from explorer.ui.widgets import RADIUS, Button, Command, Drawing, Widget, label, segments, shown_key
from explorer.words import piece_label

ROW = 34


class SceneControls:
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.editor, self.scene = workspace, workspace.editor, workspace.editor.scene

    @property
    def height(self) -> float:
        """Of `rows`."""
        return 110 + (ROW + 12) * bool(self.scene.position or self.workspace.judge_file)

    def rows(self, rect: FRect) -> list[Widget]:
        widgets: list[Widget] = []
        names, row = cut_top(rect, 20), cut_top(rect, ROW, gap=20)
        for name, share, control in (
            ("Board", 0.27, self._size),
            ("Piece", 0.32, self._piece),
            ("Search", 0.41, self._search),
        ):
            width = share * (rect.w - 28)
            widgets += [
                label(cut_left(names, width, gap=14), name, SMALL),
                *control(cut_left(row, width, gap=14)),
            ]
        widgets += self._ends_and_tool(cut_top(rect, ROW, gap=12), 0.41 * (rect.w - 28))
        return widgets + self._source(cut_top(rect, ROW))

    def strip(self, rect: FRect) -> list[Widget]:
        widgets = [*self._size(cut_left(rect, 124, gap=12)), *self._piece(cut_left(rect, 146, gap=18))]
        rect.w = min(rect.w, 500)
        return widgets + self._ends_and_tool(rect, 180)

    def menu(self) -> list[Command]:
        editor, scene = self.editor, self.scene
        return [
            Command("Undo", editor.undo, ("Ctrl+Z",), bool(editor.past), repeats=True),
            Command("Redo", editor.redo, ("Ctrl+Y", "Ctrl+Shift+Z"), bool(editor.future), repeats=True),
            Command(
                "New empty board", partial(self.workspace.show_scene, Scene()), ("Ctrl+N",), scene != Scene()
            ),
            *self._block_commands(),
            Command("Chess position (FEN)…", self._ask_for_fen, ("Ctrl+F",)),
        ]

    def keys(self) -> list[Command]:
        tool = Command(
            "Place ends or paint blocks", partial(self._set_tool, not self.editor.painting), ("T",)
        )
        return [tool, *self._source_commands()]

    def reveal(self, key: str) -> bool:
        """The fields for the ends give way to the block buttons, until their keys call them back."""
        hidden = self.editor.painting and key in ("F", "E")
        self.editor.painting &= not hidden
        return hidden

    def _block_commands(self) -> tuple[Command, Command]:
        return (
            Command("Scatter blocks at random", lambda: self.editor.scatter(np.random.default_rng()), ("X",)),
            Command("Clear the blocks", self.editor.clear_blocks, ("C",), bool(self.scene.blocks)),
        )

    def _size(self, rect: FRect) -> list[Widget]:
        size, resize, whole = self.scene.size, self.editor.resize, rect.copy()
        less = Command("Smaller board", partial(resize, size - 1), ("<",), size > 1, repeats=True)
        more = Command("Larger board", partial(resize, size + 1), (">",), size < MAX_SIZE, repeats=True)
        box = Drawing(
            whole, lambda canvas: canvas.box(whole, canvas.theme.card, RADIUS, canvas.theme.outline)
        )
        left, right = cut_left(rect, 32).inflate(-4, -4), cut_right(rect, 32).inflate(-4, -4)
        typed = Command(f"Board size, 1 to {MAX_SIZE}", keys=("Z",))
        field = Field(rect, typed, str(size), lambda text: resize(parse_size(text)))
        field.centred = True
        return [box, Button(left, less, "−", "flat"), field, Button(right, more, "+", "flat")]

    def _piece(self, rect: FRect) -> list[Widget]:
        current = self.scene.piece
        items = [
            Command(piece_label(piece), partial(self.workspace.change, piece=piece), checked=piece == current)
            for piece in PIECES.values()
        ]
        items.append(Command("Another leap…", self._ask_for_leap, checked=current.name not in PIECES))
        return [
            self.workspace.menu_button(
                rect, Command("Piece", keys=("K",)), piece_label(current), lambda: items
            )
        ]

    def _search(self, rect: FRect) -> list[Widget]:
        current = self.scene.search
        items = [
            Command(method.label, partial(self.workspace.change, search=name), checked=name == current)
            for name, method in SEARCHES.items()
        ]
        command = Command("Which search", keys=("W",))
        return [self.workspace.menu_button(rect, command, SEARCHES[current].label, lambda: items)]

    def _ask_for_leap(self) -> None:
        leap = Entry("Leap", "2,5" if self.scene.piece.name in PIECES else self.scene.piece.name)
        note = "Two numbers, such as 2,5: so many squares one way and so many the other. The knight’s is 1,2."

        def use() -> None:
            self.workspace.change(piece=piece_from(tidy(leap.value)))

        self.workspace.dialogs.append(Form("Another leap", note, [leap], "Use it", use))

    def _ask_for_fen(self) -> None:
        fen = Entry("FEN", format_fen(self.scene.position) if self.scene.position else "")
        paste = shown_key("Ctrl+V")
        note = (
            f"Type a FEN or paste it with {paste}. Its men block their squares, and its first knight starts."
        )

        def use() -> None:
            self.workspace.show_scene(self.workspace.still_avoiding(scene_from({"fen": fen.value})))

        self.workspace.dialogs.append(Form("Chess position", note, [fen], "Set it up", use))

    def _set_tool(self, painting: bool) -> None:
        self.editor.painting = painting

    def _ends_and_tool(self, rect: FRect, tool_width: float) -> list[Widget]:
        painting = self.editor.painting
        tools = {
            "Ends": Command("Clicks place the ends", partial(self._set_tool, False), checked=not painting),
            "Blocks": Command("Clicks paint blocks", partial(self._set_tool, True), checked=painting),
        }
        switch = segments(cut_right(rect, tool_width, gap=14), tools, key="T")
        if painting:
            (left, right), (scatter, clear) = columns(rect, 2, gap=14), self._block_commands()
            return [Button(left, scatter, "Scatter"), Button(right, clear, "Clear"), *switch]
        arrow, (left, right) = label(centred(rect, 20, ROW), "→", NOTE, "centre"), columns(rect, 2, gap=24)
        return [*self._end(left, Side.START), arrow, *self._end(right, Side.END), *switch]

    def _end(self, rect: FRect, side: Side) -> list[Widget]:
        scene, swatch = self.scene, centred(cut_left(rect, 20, gap=6), 18, 18)
        square = scene.start if side is Side.START else scene.end

        def paint(canvas: Canvas) -> None:
            canvas.box(swatch, canvas.theme.of(side).solid, 9 if side is Side.START else 3)

        def place(text: str) -> None:
            self.editor.place(side, parse_square(text, scene.size) if text.strip() else None)

        example = "e4" if has_names(scene.size) else "4,3"
        command = Command(f"Type the {side}, such as {example}", keys=("F" if side is Side.START else "E",))
        field = Field(rect, command, scene.name(square).strip("()") if square else "", place)
        field.placeholder = side
        return [Drawing(swatch, paint), field]

    def _source_commands(self) -> list[Command]:
        workspace, judge_file, avoid = self.workspace, self.workspace.judge_file, self.scene.avoid_attacks
        if self.scene.position:
            toggle = partial(workspace.change, avoid_attacks=not avoid)
            return [Command("Avoid attacked squares", toggle, ("V",), checked=avoid)]
        if judge_file is None:
            return []
        turn, at = partial(workspace.show_scenario, judge_file), workspace.scenario
        return [
            Command("Previous scenario", partial(turn, at - 1), ("Ctrl+Left",), at > 0, repeats=True),
            Command(
                "Next scenario",
                partial(turn, at + 1),
                ("Ctrl+Right",),
                at + 1 < len(judge_file),
                repeats=True,
            ),
        ]

    def _source(self, rect: FRect) -> list[Widget]:
        """A row for what the scene came from, if that was a FEN or a judge file."""
        commands = self._source_commands()
        if self.scene.position:
            remove = Command("Take the men off", self.editor.take_men_off)
            return [Button(cut_left(rect, 214), commands[0]), Button(cut_right(rect, 160), remove)]
        if self.workspace.judge_file is None:
            return []
        back, on = cut_left(rect, ROW), cut_right(rect, ROW)
        where = f"Scenario {self.workspace.scenario + 1:,} of {len(self.workspace.judge_file):,}"
        return [
            Button(back, commands[0], icon="back"),
            label(rect, where, NOTE, "centre"),
            Button(on, commands[1], icon="forward"),
        ]
