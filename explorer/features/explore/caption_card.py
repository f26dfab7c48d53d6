"""The caption in Explore, and under it whatever can be done next."""

from functools import partial

from pygame import FRect

from explorer.board.scene import Scene
from explorer.controls import show_switch
from explorer.controls.file_dialogs import FileDialogs
from explorer.controls.show_switch import ShowSwitch
from explorer.features.explore.exploration import Exploration
from explorer.playback.captions import route_text
from explorer.trace.routes import Routes
from explorer.ui.canvas import NOTE, Style, prose_height, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import GAP, centred, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.ui.widgets import Button, Command, Widget, card, label, progress, prose
from explorer.view.caption import set_caption
from explorer.words import shortened

ROUTE = Style(18, Weight.SEMIBOLD)
ROW, SPACE = 30, 6
LEAST_BELOW = 300  # of the panel, which the words leave to the last card


def flood_command(state: Exploration) -> Command:
    on_offer = state.scene.start is not None and state.scene.end is None
    return Command("flood", "Distance map", state.flood, ("D",), on_offer)


def route_commands(state: Exploration) -> tuple[Command, Command]:
    several = bool(state.routes and (state.routes.count or 0) > 1)
    return (
        Command(
            "previous-route", "Previous route", partial(state.choose_route, -1), ("P",), several, repeats=True
        ),
        Command("next-route", "Next route", partial(state.choose_route, 1), ("N",), several, repeats=True),
    )


def switch_of(state: Exploration) -> ShowSwitch:
    return ShowSwitch(state.show, state.choose_show, [state.routes] if state.routes else [])


def caption_card(panel: FRect, state: Exploration, files: FileDialogs) -> list[Widget]:
    """Cut from the top of the panel."""
    foot = FRect(panel.x + 20, 0, panel.w - 40, panel.h)
    _footer(foot, state, files)  # only to see how much it takes
    paragraphs, footer = set_caption(state.caption()), panel.h - foot.h
    height = min(max(92, prose_height(paragraphs, foot.w)), max(120, panel.h - footer - LEAST_BELOW))
    rect = cut_top(panel, height + footer + 28, GAP)
    inner = inset(rect, 20, 14)
    below = _footer(inner, state, files)
    return [card(rect), prose(inner, paragraphs), *below]


def _footer(rect: FRect, state: Exploration, files: FileDialogs) -> list[Widget]:
    """Cut from the bottom of the rectangle."""
    if state.solo:
        switch = switch_of(state).widgets(cut_bottom(rect, show_switch.HEIGHT, SPACE))
        return [*_route_rows(rect, state, state.routes), *switch] if state.routes else switch
    if state.editor.painting:
        return []
    if state.scene == Scene() and files.reopen_command().enabled:
        return files.reopen_tile(cut_bottom(rect, 60, gap=8))
    if (flood := flood_command(state)).enabled:
        row = cut_bottom(rect, 34, gap=8)
        button = Button(cut_right(row, 140, gap=12), flood)
        return [label(row, "Or see how far every square is:", NOTE, "right"), button]
    return []


def _route_rows(rect: FRect, state: Exploration, routes: Routes) -> list[Widget]:
    """The route in words and, beside it or below it, the buttons for the others."""
    row, text = cut_bottom(rect, ROW, gap=2), route_text(state.scene, routes.route, whole=False)
    if not routes.are_all:
        return [label(row, text, ROUTE)]
    which = "Counting routes…"
    if routes.count is not None:
        which = f"Route {shortened(routes.number)} of {shortened(routes.count)}"
    # Measured with what does not change from route to route, so that the buttons stay put.
    widest = f"Route {shortened(routes.count or 0)} of {shortened(routes.count or 0)}"
    width = min(row.w, max(text_width(it, NOTE) for it in (widest, which)) * 0.95 + 2 * ROW + 12)
    beside = routes.moves <= 6 and state.scene.size <= 9 and row.w - width > 8 + 39 * (routes.moves + 1) - 30
    pager = cut_right(row, width, gap=8) if beside else cut_left(row, width)
    words = label(row if beside else cut_bottom(rect, ROW), text, ROUTE)
    if routes.count is None:
        bar = progress(centred(cut_right(pager, 2 * ROW), 2 * ROW, 8), routes.progress)
        return [words, label(pager, which, NOTE), bar]
    previous, following = route_commands(state)
    back, on = cut_left(pager, ROW), cut_right(pager, ROW)
    return [
        words,
        Button(back, previous, icon="back"),
        label(pager, which, NOTE, "centre"),
        Button(on, following, icon="forward"),
    ]
