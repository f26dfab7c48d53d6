"""Explore on screen: the board, and the panel that explains it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from explorer.board.scene import Scene
from explorer.board.square import has_names
from explorer.features.explore.exploration import Exploration
from explorer.playback.picture import Bookmark, Pane, Picture, Slide, search_of
from explorer.playback.results import route_text
from explorer.solver.listing import listing_of
from explorer.trace.routes import Routes
from explorer.ui.controls import show_switch, transport
from explorer.ui.controls.board_control import EditingControl
from explorer.ui.controls.graph_controls import drawing_keys
from explorer.ui.controls.panes import (
    CodePane,
    TableScroll,
    code_card,
    copy_command,
    copy_table_command,
    frontier_card,
    layers_pane,
)
from explorer.ui.controls.scene_controls import SceneControls
from explorer.ui.controls.show_switch import ShowSwitch
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.transport import Transport
from explorer.ui.controls.workspace import Workspace
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.layout import board_and_panel, is_narrow
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import (
    Button,
    Command,
    Group,
    Widget,
    between_arrows,
    card,
    in_group,
    label,
    one_of,
    progress,
    prose,
    repeating,
    segments,
)
from explorer.view.panes import BACK_ROW, aspect_of, code_of, set_caption, shows_tree
from explorer.view.rect import GAP, Rect, centred, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import HEADLINE, NOTE, Font, Paragraph, Style
from explorer.view.tree import is_deep
from explorer.words import shortened

with when_first_used():
    from explorer.features.explore import page
    from explorer.view.pages import content

ROUTE = Style(18, Font.SEMIBOLD)
ROW, SPACE = 30, 12
FULL_LINE = 410  # the width for which a route is shortened
STOP_WIDTH = 39  # of a short name and its arrow
AROUND_WORDS = 96  # the height of the switch, the margins and the gap below
WORDS_BELOW = 186  # their height, under a wide board on the full screen
ROOM_FOR_THREE_CARDS = 742  # the page's height
_PANES = {
    Pane.SCENE: Command("scene-pane", "Show the scene", short="Scene"),
    Pane.LAYERS: Command("layers-pane", "Show the layers", short="Layers"),
    Pane.TABLE: Command("table-pane", "Show the trace table", short="Table"),
    Pane.CODE: Command(
        "code-pane", "Show the code and queue", short="Code", tip="Show the code and queue (Q)"
    ),
}
_TREE = Command("layers-pane", "Show the search tree", short="Tree")


class ExploreTab(Tab):
    name = "Explore"
    page_label = "This search, for any phone (HTML)…"
    shows_the_scene = True
    board: EditingControl

    def __init__(self, workspace: Workspace, last_scene: Callable[[Rect], Widget | None]) -> None:
        """`last_scene` makes the tile that reopens the last scene, if there is one."""
        super().__init__(workspace)
        self._last_scene, self.board = last_scene, EditingControl(workspace)
        self.state = Exploration(workspace.editor, workspace.pace)
        self._table = TableScroll()
        workspace.on_new_scene.append(self.state.return_search)

    def follow(self) -> None:
        self.state.follow()
        self.board.follow(self.state.scene)

    def tick(self, dt: float) -> bool:
        return bool(self.state.solo and self.state.solo.tick(dt))

    def title(self) -> str:
        return self.state.solo.title() if self.state.solo else ""

    def page(self) -> "content.Content":
        state = self.state
        return page.search_page(state.scene, state.search, state.show, self.board.camera.flipped)

    def slide(self) -> Slide:
        return self.state.slide()

    def bookmark(self) -> Bookmark:
        return self.state.bookmark()

    def _flood_command(self) -> Command:
        words = "Search with no end" if self.state.scene.own_graph else "Distance map"
        return Command(
            "flood", words, self.state.flood, ("D",), self.state.scene.start is not None, group=Group.VIEW
        )

    def _route_commands(self) -> tuple[Command, Command]:
        routes, choose = self.state.routes, self.state.choose_route
        several = bool(routes and (routes.count or 0) > 1)
        return (
            repeating("previous-route", "Previous route", partial(choose, -1), "P", several),
            repeating("next-route", "Next route", partial(choose, 1), "N", several),
        )

    def _show_switch(self) -> ShowSwitch:
        state = self.state
        return ShowSwitch(state.show, state.choose_show, [state.routes] if state.routes else [])

    def menu(self) -> list[Command]:
        return [*SceneControls(self.workspace).menu(), self._flood_command(), *super().menu()]

    def keys(self) -> list[Command]:
        state = self.state
        without_code = Pane.TABLE if state.scene.own_graph else Pane.LAYERS
        toggle = partial(state.choose_pane, without_code if state.pane is Pane.CODE else Pane.CODE)
        return [
            Command("code", "Show or hide code and queue", toggle, ("Q",), group=Group.VIEW),
            self._copy_command()._replace(group=Group.KEEP),
            *in_group(Group.EDIT, drawing_keys(self.board.graph_editor) if state.scene.own_graph else ()),
            *Transport(self.workspace, state.solo).keys(),
            *self._show_switch().keys(),
            *in_group(Group.VIEW, self._route_commands()),
            *SceneControls(self.workspace).keys(),
        ]

    @property
    def _has_room_for_three(self) -> bool:
        """In a narrow panel the controls and the words take more lines, and would crush the chart."""
        return self.workspace.page.h >= ROOM_FOR_THREE_CARDS and not is_narrow(self.workspace.page)

    @property
    def _scene_has_card(self) -> bool:
        """Whether there is room for that, which the code and a table that was asked for never leave."""
        is_wanted = self.state.pane not in (Pane.CODE, Pane.TABLE) and not self.state.scene.own_graph
        return self._has_room_for_three and is_wanted

    @property
    def _last_card_needs(self) -> float:
        if self.state.scene.own_graph:
            return 290
        if self.state.pane is Pane.SCENE and not self._scene_has_card:
            return SceneControls(self.workspace).height(self.state.search) + 64
        if self._scene_has_card and self.state.scene.position:
            return 180  # the position's row of buttons is paid for by the chart, not by the result
        if self.state.pane is Pane.CODE:
            return 250
        return 200 if self.state.routes else 224

    @property
    def _shows_frontier(self) -> bool:
        """It shows with the code, and wherever its order is the point and the board has room for it."""
        state = self.state
        if state.scene.own_graph:
            return True
        return state.pane is Pane.CODE or (not state.search.has_layers and has_names(state.scene.size))

    def _scene_rows(self, rect: Rect) -> list[Widget]:
        return SceneControls(self.workspace).rows(rect, self.state.search, self.state.choose_search)

    def hidden_commands(self) -> list[Command]:
        has_no_rows = self.workspace.presenting or self.state.scene.own_graph
        if self._scene_has_card or self.state.pane is Pane.SCENE or has_no_rows:
            return []
        return [widget.command for widget in self._scene_rows(Rect()) if widget.command]

    def unhide(self, key: str) -> bool:
        hidden = any(key in command.keys for command in self.hidden_commands())
        if hidden:
            self.state.choose_pane(Pane.SCENE)
        return SceneControls(self.workspace).unhide(key) or hidden

    def _board(self, rect: Rect, picture: Picture, frontier_type: float) -> list[Widget]:
        below = frontier_card(rect, picture, frontier_type) if self._shows_frontier else []
        if picture.scene.own_graph:
            inner, bar = inset(rect, 8, 8), list[Widget]()
            if not self.workspace.presenting:
                row = inset(cut_top(inner, 42), 6, 4)
                bar = SceneControls(self.workspace).graph_bar(row, self.board.graph_editor, self.state.search)
            return [card(rect), *bar, self.board.widget(inner, picture), *below]
        return [self.board.widget(rect, picture, with_jumps=not self.workspace.editor.painting), *below]

    def _narrowest_panel(self, area: Rect, picture: Picture) -> float:
        if self.state.pane is Pane.CODE:
            return min(area.w * 0.52, 560)
        if is_narrow(area):
            return 364
        return 450 if aspect_of(picture) == 1 else max(450, min(area.w * 0.39, 500))

    def widgets(self, area: Rect) -> list[Widget]:
        picture = self.state.picture()
        if self.workspace.presenting:
            return self._presented(inset(area, 16, 16), picture)
        bottom = Transport(self.workspace, self.state.solo).widgets(cut_bottom(area, transport.HEIGHT))
        rect, panel = board_and_panel(area, self._narrowest_panel(area, picture), aspect_of(picture))
        if picture.scene.own_graph:
            rect = inset(area, 16, GAP)
            panel = cut_right(rect, max(404, min(0.44 * rect.w, 700)), GAP)
        elif self._shows_frontier:
            rect.h = panel.h
        widgets = self._board(rect, picture, frontier_type=BACK_ROW if picture.scene.own_graph else 15.5)
        if self._scene_has_card:
            rect = cut_top(panel, SceneControls(self.workspace).height(self.state.search) + 30, GAP)
            widgets += [card(rect), *self._scene_rows(inset(rect, 20, 12))]
        return [*widgets, *self._caption_card(panel), *self._last_card(panel, picture), *bottom]

    def _is_larger_above(self, area: Rect, aspect: float, share: float) -> bool:
        """Return whether a wide board gains from having its words below it, and not beside it."""
        height = area.h - 130 * self._shows_frontier
        return min(area.w / aspect, height - WORDS_BELOW) > 1.05 * min(area.w * share / aspect, height)

    def _presented(self, area: Rect, picture: Picture) -> list[Widget]:
        state = self.state
        with_code = state.pane is Pane.CODE
        with_table = state.explaining is Pane.TABLE and (
            state.pane is Pane.TABLE or bool(state.scene.own_graph)
        )
        is_alone = not (with_code or with_table or shows_tree(picture) or state.scene.own_graph)
        share = 0.68 if is_alone else 0.47
        share = 0.55 if state.scene.own_graph else share
        is_above = is_alone and self._is_larger_above(area, aspect_of(picture), share)
        if is_above:
            board = cut_top(area, area.h - WORDS_BELOW, gap=GAP)
        else:
            board = cut_left(area, min(area.h * aspect_of(picture) + 8, area.w * share), gap=20)
        widgets = self._board(board, picture, frontier_type=BACK_ROW)
        enlarge = min(1.7, area.w / 250)
        if with_code:
            enlarge = 1.15
            widgets += code_card(cut_bottom(area, area.h - 176, GAP / 2), picture)
        elif with_table or shows_tree(picture) or state.scene.own_graph:
            enlarge, rect = min(enlarge, 1.3), cut_bottom(area, area.h * 0.64, GAP)
            widgets += [card(rect), self._table_or_layers(inset(rect, 14, 12), picture)]
        elif is_above:
            enlarge, area = 1.2, inset(area, 20, 0)
        else:
            cut_top(area, area.h * 0.16)
        paragraphs = set_caption(state.caption(), enlarge, result_size=36 if with_code or is_above else 48)
        paragraphs[0] = _on_one_line(paragraphs[0], area.w - 16)
        if state.routes and state.routes.route:
            route = route_text(state.scene, state.routes.route, whole=False)
            paragraphs.append(
                Paragraph(route, Style(17 * enlarge, Font.SEMIBOLD), 2 if with_code or is_above else 20)
            )
        elif state.solo:
            paragraphs.append(Paragraph(state.solo.timeline().label, Style(BACK_ROW, role="muted"), 6))
        return [*widgets, prose(inset(area, 8, 0), paragraphs)]

    def _caption_card(self, panel: Rect) -> list[Widget]:
        """Return the caption and whatever can be done next, cut from the top of the panel."""
        enlarge = 1.1 if self.state.scene.own_graph and not self.state.routes else 1  # for its sums
        paragraphs, inner = set_caption(self.state.caption(), enlarge), inset(panel, 20, 14)
        most = max(92, panel.h - self._last_card_needs - AROUND_WORDS - (2 * ROW if self.state.routes else 0))
        least = 134 if enlarge > 1 and self.state.solo else 92  # so that the table stays put
        words = cut_top(inner, min(max(least, prose_height(paragraphs, inner.w)), most))
        below = self._next_steps(inner)
        return [card(cut_top(panel, inner.y + 14 - panel.y, GAP)), prose(words, paragraphs), *below]

    def _next_steps(self, rect: Rect) -> list[Widget]:
        """Return what goes under the caption, cut from the top of the rectangle."""
        state = self.state
        if state.solo:
            widgets = self._route_rows(rect, state.routes) if state.routes else []
            cut_top(rect, SPACE)
            return widgets + self._show_switch().widgets(cut_top(rect, show_switch.HEIGHT))
        if state.editor.painting:
            return []
        if state.scene == Scene() and (tile := self._last_scene(Rect(rect.x, rect.y + 8, rect.w, 60))):
            cut_top(rect, 68)
            return [tile]
        if state.scene.start and not state.scene.end:
            cut_top(rect, 8)
            row = cut_top(rect, 34)
            button = Button(
                cut_right(row, 164 if state.scene.own_graph else 140, gap=12), self._flood_command()
            )
            text = "Or see how far every square is:" if row.w > 200 else "Or see every distance:"
            text = "Or visit every node:" if state.scene.own_graph else text
            return [label(row, text, NOTE, "right"), button]
        return []

    def _route_rows(self, rect: Rect, routes: Routes) -> list[Widget]:
        """Return the route in words and, beside it or below it, the buttons for the others."""
        cut_top(rect, SPACE)
        scene, row = self.state.scene, cut_top(rect, ROW)
        route = label(row, route_text(scene, routes.route, whole=False, room=rect.w / FULL_LINE), ROUTE)
        if not routes.are_all:
            return [route]
        # Measured with what is the same for every route, so that the buttons stay put.
        widest = "Counting routes…" if routes.count is None else _route_number(routes.count, routes.count)
        width = min(row.w, text_width(widest, NOTE) * 0.95 + 2 * ROW + 12)
        beside = scene.size.longest <= 9 and row.w - width > STOP_WIDTH * (routes.moves + 0.5)
        pager = (
            cut_right(row, width, gap=8)
            if beside
            else cut_left(cut_top(rect, ROW + 4), width).inflate(0, -4).move(0, 2)
        )
        if routes.count is None:
            bar = progress(centred(cut_right(pager, 2 * ROW), 2 * ROW, 8), routes.progress)
            return [route, label(pager, widest, NOTE), bar]
        previous, following = self._route_commands()
        return [
            route,
            *between_arrows(pager, previous, _route_number(routes.number, routes.count), following),
        ]

    def _panes(self) -> dict[Pane, Command]:
        state = self.state
        if state.scene.own_graph:
            return {Pane.TABLE: _PANES[Pane.TABLE], Pane.CODE: _PANES[Pane.CODE], Pane.LAYERS: _TREE}
        panes = _PANES | ({Pane.LAYERS: _TREE} if shows_tree(state.picture()) else {})
        if state.usual_pane is Pane.TABLE and panes[Pane.LAYERS] is not _TREE:
            del panes[Pane.LAYERS]
        if self._scene_has_card or (self._has_room_for_three and Pane.LAYERS in panes):
            del panes[Pane.SCENE]
        return panes

    def _copy_command(self) -> Command:
        picture, pane = self.state.picture(), self.state.explaining
        if pane is Pane.TABLE:
            return copy_table_command(self.workspace, picture.snapshot)
        return copy_command(self.workspace, search_of(picture))._replace(enabled=pane is Pane.CODE)

    def _last_card(self, rect: Rect, picture: Picture) -> list[Widget]:
        state, inner, panes = self.state, inset(rect, 20, 12), self._panes()
        shown = Pane.SCENE if state.pane is Pane.SCENE and Pane.SCENE in panes else state.explaining
        if self._scene_has_card and shown is Pane.LAYERS and shows_tree(picture):
            code = _PANES[Pane.CODE]._replace(run=partial(state.choose_pane, Pane.CODE))
            corner = Rect(rect.right - 68, rect.y + 6, 62, 26)  # it needs all the height, but not its corners
            tree = inset(rect, 14, 12)
            cut_top(tree, corner.h if is_deep(picture) else 0)
            return [card(rect), layers_pane(tree, picture), Button(corner, code)]
        top, widgets = cut_top(inner, 34, gap=6), [card(rect)]
        copy = cut_right(top, 58, gap=6) if shown in (Pane.CODE, Pane.TABLE) else None
        searches = cut_right(top, min(190, 0.49 * top.w), gap=6) if state.scene.own_graph else None
        switch = cut_left(top, top.w if shown is Pane.SCENE else min(top.w, 76 * len(panes)), gap=8)
        widgets += segments(switch, one_of(panes, shown, state.choose_pane))
        if searches:
            widgets.append(
                SceneControls(self.workspace).search_menu(searches, state.search, state.choose_search)
            )
        if copy:
            widgets.append(Button(copy, self._copy_command()._replace(short="Copy")))
        if shown is Pane.SCENE:
            return widgets + self._scene_rows(inner)
        if shown is Pane.CODE:
            if top.w > 100:
                widgets.append(label(top, listing_of(search_of(picture)).file, NOTE, "right"))
            smallest = 13 if self.workspace.settings.text_size == "normal" else BACK_ROW
            return [*widgets, CodePane(inner, code_of(picture), smallest)]
        if (snapshot := picture.snapshot) and not state.scene.own_graph:
            reached = f"{snapshot.reached:,} of {snapshot.graph.open_count:,} squares reached"
            if not snapshot.search.has_layers:
                reached = f"{snapshot.taken:,} taken, {snapshot.reached:,} reached"
            fits = text_width(reached, NOTE) * 0.85 <= top.w
            widgets.append(label(top if fits else cut_top(inner, 20), reached, NOTE, "right"))
        return [*widgets, self._table_or_layers(inner, picture)]

    def _table_or_layers(self, rect: Rect, picture: Picture) -> Widget:
        if self.state.explaining is Pane.TABLE:
            return self._table.pane(rect, picture)
        return layers_pane(rect, replace(picture, links=True) if picture.scene.own_graph else picture)


def _on_one_line(headline: Paragraph, width: float) -> Paragraph:
    """Return the headline smaller if that saves it from wrapping, but never smaller than a headline."""
    size = headline.style.size * min(1, 0.95 * width / max(1, text_width(headline.text, headline.style)))
    return headline._replace(style=headline.style._replace(size=size)) if size >= HEADLINE.size else headline


def _route_number(number: int, count: int) -> str:
    return f"Route {shortened(number)} of {shortened(count)}"
