"""The caption in Explore, and under it whatever can be done next."""

from functools import partial

from explorer.board.scene import Scene
from explorer.features.explore.exploration import Exploration
from explorer.playback.results import route_text
from explorer.trace.routes import Routes
from explorer.ui.controls import show_switch
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.show_switch import ShowSwitch
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.widgets import Button, Command, Widget, card, label, progress, prose
from explorer.view.panes import set_caption
from explorer.view.rect import GAP, Rect, centred, cut_left, cut_right, cut_top, inset
from explorer.view.text import NOTE, Font, Style
from explorer.words import shortened

ROUTE = Style(18, Font.SEMIBOLD)
ROW, SPACE = 30, 6
FULL_LINE = 410  # the width for which a route is shortened
STOP_WIDTH = 39  # of a short name and its arrow
AROUND_WORDS = 90  # the height of the switch, the margins and the gap below


def flood_command(state: Exploration) -> Command:
    return Command("flood", "Distance map", state.flood, ("D",), state.scene.start is not None)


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


def caption_card(panel: Rect, state: Exploration, files: FileDialogs, spare: float) -> list[Widget]:
    """Cut from the top of the panel, of which it leaves so much to the last card."""
    paragraphs, inner = set_caption(state.caption()), inset(panel, 20, 14)
    most = max(92, panel.h - spare - AROUND_WORDS - (2 * ROW if state.routes else 0))
    words = cut_top(inner, min(max(92, prose_height(paragraphs, inner.w)), most))
    below = _footer(inner, state, files)
    return [card(cut_top(panel, inner.y + 14 - panel.y, GAP)), prose(words, paragraphs), *below]


def _footer(rect: Rect, state: Exploration, files: FileDialogs) -> list[Widget]:
    """Cut from the top of the rectangle."""
    if state.solo:
        widgets = _route_rows(rect, state, state.routes) if state.routes else []
        cut_top(rect, SPACE)
        return widgets + switch_of(state).widgets(cut_top(rect, show_switch.HEIGHT))
    if state.editor.painting:
        return []
    if state.scene == Scene() and files.reopen_command().enabled:
        cut_top(rect, 8)
        return files.reopen_tile(cut_top(rect, 60))
    if state.scene.start and not state.scene.end:
        cut_top(rect, 8)
        row = cut_top(rect, 34)
        button = Button(cut_right(row, 140, gap=12), flood_command(state))
        text = "Or see how far every square is:" if row.w > 200 else "Or see every distance:"
        return [label(row, text, NOTE, "right"), button]
    return []


def _route_rows(rect: Rect, state: Exploration, routes: Routes) -> list[Widget]:
    """The route in words and, beside it or below it, the buttons for the others."""
    cut_top(rect, 2)
    row = cut_top(rect, ROW)
    text = route_text(state.scene, routes.route, whole=False, room=rect.w / FULL_LINE)
    if not routes.are_all:
        return [label(row, text, ROUTE)]
    # Measured with what is the same for every route, so that the buttons stay put.
    widest = "Counting routes…" if routes.count is None else _which(routes.count, routes.count)
    width = min(row.w, text_width(widest, NOTE) * 0.95 + 2 * ROW + 12)
    beside = state.scene.size.longest <= 9 and row.w - width > STOP_WIDTH * (routes.moves + 0.5)
    pager = cut_right(row, width, gap=8) if beside else cut_left(cut_top(rect, ROW), width)
    if routes.count is None:
        bar = progress(centred(cut_right(pager, 2 * ROW), 2 * ROW, 8), routes.progress)
        return [label(row, text, ROUTE), label(pager, widest, NOTE), bar]
    previous, following = route_commands(state)
    back, on = (
        Button(cut_left(pager, ROW), previous, icon="back"),
        Button(cut_right(pager, ROW), following, icon="forward"),
    )
    return [
        label(row, text, ROUTE),
        back,
        label(pager, _which(routes.number, routes.count), NOTE, "centre"),
        on,
    ]


def _which(number: int, count: int) -> str:
    return f"Route {shortened(number)} of {shortened(count)}"
