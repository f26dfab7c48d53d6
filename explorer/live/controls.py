"""A live page's controls, as values. The page draws them, and sends back a label and what was chosen."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from explorer.board.editor import Editor, Tool
from explorer.board.graph import Side
from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.board.square import Size
from explorer.errors import InputError, quoted
from explorer.formats.scenes import parse_cost, parse_end, parse_size
from explorer.playback.pace import SPEEDS, Pace
from explorer.playback.picture import Show
from explorer.playback.showing import NAMES, Showing
from explorer.solver.searches import SEARCHES, Search
from explorer.view.pages.pictures import Data

LONGEST_SIDE = 300
Value = TypeVar("Value")
Kind = Literal["button", "field", "menu", "switch"]


class Control(NamedTuple):
    kind: Kind
    label: str  # no two on a page share one
    use: Callable[[str], object]
    text: str = ""  # that it shows, or the option that is chosen
    options: tuple[tuple[str, bool], ...] = ()  # each with whether it can be chosen
    enabled: bool = True

    @property
    def data(self) -> Data:
        return {key: value for key, value in self._asdict().items() if key != "use"}


def button(label: str, run: Callable[[], object], enabled: bool = True, text: str = "") -> Control:
    return Control("button", label, lambda _: run(), text or label, enabled=enabled)


def choice(
    kind: Kind,
    label: str,
    texts: Mapping[Value, str],
    chosen: Value,
    choose: Callable[[Value], object],
    on_offer: Collection[Value] | None = None,
) -> Control:
    def use(wanted: str) -> None:
        for value in (value for value, text in texts.items() if text == wanted):
            choose(value)

    options = tuple((text, on_offer is None or value in on_offer) for value, text in texts.items())
    return Control(kind, label, use, texts.get(chosen, ""), options)


def check_size(size: Size) -> None:
    if size.longest > LONGEST_SIDE:
        limit = Size(LONGEST_SIDE, LONGEST_SIDE)
        raise InputError(f"a live page takes boards up to {limit}, not {size}: the window takes larger ones")


def check_scene(scene: Scene) -> None:
    if not scene.own_graph:  # whose size is its sheet's
        check_size(scene.size)


def size_field(editor: Editor) -> Control:
    def resize(text: str) -> None:
        try:
            check_size(size := parse_size(text))
        except InputError:
            raise InputError(
                f"a size is a number from 1 to {LONGEST_SIDE}, or two as in 12x5, not {quoted(text)}"
            ) from None
        editor.resize(size)

    return Control("field", "Size", resize, editor.scene.size.written)


def piece_menu(editor: Editor) -> Control:
    labels = {piece: piece.label for piece in (*PIECES.values(), editor.scene.piece)}
    return choice(
        "menu",
        "Piece",
        labels,
        editor.scene.piece,
        lambda piece: editor.set(replace(editor.scene, piece=piece)),
    )


def board_controls(editor: Editor) -> list[Control]:
    return [] if editor.scene.own_graph else [size_field(editor), piece_menu(editor)]


def _end_fields(editor: Editor) -> list[Control]:
    scene = editor.scene

    def place(side: Side, text: str) -> None:
        editor.place(side, parse_end(text, scene) if text.strip() else None)

    ends = ("Start", Side.START, scene.start), ("End", Side.END, scene.end)
    return [
        Control("field", label, partial(place, side), scene.name(square).strip("()") if square else "")
        for label, side, square in ends
    ]


def tools(editor: Editor, with_costs: bool = True) -> list[Control]:
    names = {Tool.ENDS: "Ends", Tool.BLOCKS: "Blocks"} | ({Tool.COSTS: "Costs"} if with_costs else {})
    switch = choice("switch", "What a tap does", names, editor.tool, partial(setattr, editor, "tool"))
    return [] if editor.scene.own_graph else [switch]


def tool_controls(editor: Editor) -> list[Control]:
    """Return what goes with the tool that is in use."""
    if editor.tool is Tool.BLOCKS:
        return [
            button(
                "Scatter blocks at random", lambda: editor.scatter(np.random.default_rng()), text="Scatter"
            ),
            button("Clear the blocks", editor.clear_blocks, bool(editor.scene.blocks), "Clear"),
        ]
    if editor.tool is Tool.COSTS:
        return [
            Control(
                "field", "Cost", lambda text: setattr(editor, "brush", parse_cost(text)), str(editor.brush)
            ),
            button("Clear the costs", editor.clear_costs, bool(editor.scene.costs), "Clear"),
        ]
    return _end_fields(editor)


def search_menu(label: str, chosen: Search, choose: Callable[[Search], object]) -> Control:
    return choice("menu", label, {search: search.label for search in SEARCHES.values()}, chosen, choose)


def show_switch(showing: Showing, choose: Callable[[Show], object]) -> Control:
    return choice(
        "switch", "Show", NAMES, showing.shown, lambda show: choose(showing.meant_by(show)), showing.on_offer
    )


def pace_menus(pace: Pace, has_layers: bool, unit: str) -> list[Control]:
    steps = choice(
        "menu", "Step by", {False: "layer", True: unit}, pace.by_square, partial(setattr, pace, "by_square")
    )
    speeds = {speed: f"{speed:g}×" for speed in SPEEDS}
    return [
        *[steps] * has_layers,
        choice("menu", "Speed", speeds, pace.speed, partial(setattr, pace, "speed")),
    ]
