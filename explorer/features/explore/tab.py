"""Explore: one scene, its search, and the panel that explains it."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from explorer.app.files import Files
from explorer.app.recent.tile import RecentTile
from explorer.board.scene import Scene
from explorer.controls import transport
from explorer.controls.cards import code_card
from explorer.controls.editing import EditingControl
from explorer.controls.scene_controls import SceneControls
from explorer.controls.tab import Tab
from explorer.controls.transport import Transport
from explorer.controls.workspace import Workspace
from explorer.features.sharing.storyboard import final_caption
from explorer.playback.captions import prompt_caption, route_text
from explorer.playback.picture import Caption, Picture
from explorer.playback.solo import Solo
from explorer.trace.routes import Routes
from explorer.ui.canvas import NOTE, Paragraph, Style, prose_height, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import (
    GAP,
    board_and_panel,
    centred,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from explorer.ui.widgets import Button, Command, Drawing, Widget, card, label, progress, prose, segments
from explorer.view.caption import set_caption
from explorer.view.chart import draw_chart
from explorer.view.code import draw_code_and_queues
from explorer.words import shortened

SCENE, LAYERS, CODE = "Scene", "Layers", "Code and queue"
ROOM_FOR_THREE_CARDS = 590
LARGEST_BY_SQUARE = 40


class Explore(Tab):
    name = "Explore"

    def __init__(self, workspace: Workspace, files: Files) -> None:
        super().__init__(workspace)
        self.files = files
        self.board = EditingControl(workspace)
        self.details = SCENE  # what the last card shows; the scene only where that has no card of its own
        self.all_routes = False
        self._scene = Scene()
        self._playback: Solo | None = None
        self._by_square = False
        self._roomy = True  # whether the scene has a card of its own

    @property
    def playback(self) -> Solo | None:
        """The search of the scene as it is now. An edit drops the one before, with all its work."""
        scene, before = self.workspace.editor.scene, self._scene
        if scene != before:
            self._scene, self._playback = scene, None  # first, so that two traces are never held at once
            if scene.size > before.size and scene.size > LARGEST_BY_SQUARE:
                self.workspace.pace.by_square = False  # the search would seem to stand still
            if scene.start and scene.end:
                self._playback = Solo(scene, self.workspace.pace)
                self._playback.begin(at_once=self.workspace.editor.is_adjusting(before))
        if self._playback:
            self._playback.all_routes = self.all_routes
        return self._playback

    def flood(self) -> None:
        self._scene = self.workspace.editor.scene
        self._playback = Solo(self._scene, self.workspace.pace)
        self._playback.play()

    def tick(self, dt: float) -> bool:
        return bool(self.playback and self.playback.tick(dt))

    def title(self) -> str:
        return self.playback.title() if self.playback else ""

    def slide(self) -> tuple[list[Picture], Caption]:
        playback, size = self.playback, self._scene.size
        if playback:
            return [replace(playback.picture(), hop=0)], final_caption(playback)
        return [Picture(self._scene)], Caption(f"{size} × {size}")

    def _flood_command(self) -> Command:
        scene = self.workspace.editor.scene
        return Command("Distance map", self.flood, ("D",), scene.start is not None and scene.end is None)

    def menu(self) -> list[Command]:
        return [*SceneControls(self.workspace).menu(), self._flood_command(), *super().menu()]

    def keys(self) -> list[Command]:
        other = LAYERS if self.details == CODE else CODE
        return [
            Command("Show or hide code and queue", partial(self._show, other), ("Q",)),
            *Transport(self.workspace, self.playback).keys(),
            *self._route_commands(),
            *SceneControls(self.workspace).keys(),
        ]

    def hidden_commands(self) -> list[Command]:
        widgets = [] if self._roomy or self.details == SCENE else SceneControls(self.workspace).rows(FRect())
        return [widget.command for widget in widgets if widget.command]

    def reveal(self, key: str) -> bool:
        hidden = any(key in command.keys for command in self.hidden_commands())
        if hidden:
            self.details = SCENE
        return SceneControls(self.workspace).reveal(key) or hidden

    def _show(self, details: str) -> None:
        self.details = details

    def _toggle_all_routes(self) -> None:
        self.all_routes = not self.all_routes

    @property
    def _routes(self) -> Routes | None:
        playback = self.playback
        return playback.routes if playback and playback.revealed and playback.trace.moves else None

    def _route_commands(self) -> list[Command]:
        several = bool(self._routes and (self._routes.count or 0) > 1)
        turn = self.playback.turn_route if self.playback else int
        return [
            Command("Previous route", partial(turn, -1), ("P",), several, repeats=True),
            Command("Next route", partial(turn, 1), ("N",), several, repeats=True),
            Command("Show all routes", self._toggle_all_routes, ("A",), bool(self._routes), self.all_routes),
        ]

    def widgets(self, area: FRect) -> list[Widget]:
        workspace, playback, scene = self.workspace, self.playback, self._scene
        if workspace.pace.by_square != self._by_square:
            self._by_square, self.details = (
                workspace.pace.by_square,
                CODE if workspace.pace.by_square else LAYERS,
            )
        picture = playback.picture() if playback else Picture(scene)
        caption = playback.caption() if playback else prompt_caption(scene, workspace.editor.painting)
        with_jumps = not workspace.editor.painting
        if workspace.presenting:
            area = inset(area, 16, 16)
            board = self.board.widget(
                cut_left(area, min(area.h + 8, area.w * 0.68), gap=28), picture, with_jumps=with_jumps
            )
            code = cut_bottom(area, min(370, area.h * 0.5) if self.details == CODE else 0, GAP)
            return [board, self._large_caption(area, caption), *(code_card(code, picture) if code.h else ())]
        bottom = Transport(workspace, playback).widgets(cut_bottom(area, transport.HEIGHT))
        rect, panel = board_and_panel(area, narrowest=450)
        widgets, controls = (
            [self.board.widget(rect, picture, with_jumps=with_jumps)],
            SceneControls(workspace),
        )
        self._roomy = roomy = panel.h >= ROOM_FOR_THREE_CARDS
        if roomy:
            rect = cut_top(panel, controls.height + 30, GAP)
            widgets += [card(rect), *controls.rows(inset(rect, 20, 12))]
        widgets += self._caption_card(panel, caption)
        return [*widgets, *self._details_card(panel, picture, None if roomy else controls), *bottom]

    def _large_caption(self, area: FRect, caption: Caption) -> Widget:
        enlarge = min(1.7, area.w / 250)
        paragraphs = set_caption(caption, enlarge)
        if self._routes and self._routes.route:
            route = route_text(self._scene, self._routes.route, whole=False)
            paragraphs.append(Paragraph(route, Style(17 * enlarge, Weight.SEMIBOLD), 24))
        cut_top(area, 20 if self.details == CODE else area.h * 0.16)
        return prose(area, paragraphs)

    def _caption_card(self, panel: FRect, caption: Caption) -> list[Widget]:
        """Cut from the top of the panel."""
        paragraphs, routes = set_caption(caption), self._routes
        offers_flood = self._scene.start and not self.playback and not self.workspace.editor.painting
        last = (
            self.workspace.recent.last
            if self._scene == Scene() and not self.workspace.editor.painting
            else None
        )
        footer = 68 if routes or last else 42 * bool(offers_flood)
        height = min(max(92, prose_height(paragraphs, panel.w - 40)), max(120, panel.h - footer - 310))
        rect = cut_top(panel, height + footer + 28, GAP)
        inner = inset(rect, 20, 14)
        foot = cut_bottom(inner, footer)
        widgets = [card(rect), prose(inner, paragraphs)]
        if routes:
            widgets += self._route_rows(foot, routes)
        elif last:
            reopen = self.files.reopen_command()
            widgets.append(RecentTile(cut_bottom(foot, 60), reopen, last, reopen.label))
        elif offers_flood:
            row = cut_bottom(foot, 34)
            widgets.append(Button(cut_right(row, 140, gap=12), self._flood_command()))
            widgets.append(label(row, "Or see how far every square is:", NOTE, "right"))
        return widgets

    def _route_rows(self, rect: FRect, routes: Routes) -> list[Widget]:
        row, (previous, following, show_all) = cut_bottom(rect, 32, gap=4), self._route_commands()
        text = route_text(self._scene, routes.route, whole=False)
        widgets = [label(rect, text, Style(18, Weight.SEMIBOLD))]
        toggle = Button(cut_right(row, 138, gap=8), show_all)
        if routes.count is None:
            widgets.append(label(cut_left(row, 130), "Counting routes…", NOTE))
            return [*widgets, progress(centred(row, row.w, 8), routes.progress), toggle]
        which = f"Route {shortened(routes.number)} of {shortened(routes.count)}"
        widgets.append(Button(cut_left(row, 32, gap=4), previous, icon="back"))
        widgets.append(
            label(cut_left(row, min(text_width(which, NOTE) + 22, row.w - 36), gap=4), which, NOTE, "centre")
        )
        return [*widgets, Button(cut_left(row, 32), following, icon="forward"), toggle]

    def _details_card(self, rect: FRect, picture: Picture, controls: SceneControls | None) -> list[Widget]:
        inner, snapshot = inset(rect, 20, 14), picture.snapshot
        top = cut_top(inner, 34, gap=8)
        shown = LAYERS if self.details == SCENE and not controls else self.details
        choices = {
            name: Command(f"Show the {name.lower()}", partial(self._show, name), checked=name == shown)
            for name in (SCENE, LAYERS, CODE)[0 if controls else 1 :]
        }
        widgets = [card(rect), *segments(cut_left(top, top.w if controls else 256, gap=8), choices, key="Q")]
        if controls and shown == SCENE:
            return widgets + controls.rows(inner)
        if snapshot and not (controls and shown == CODE):
            reached = f"{snapshot.reached:,} of {snapshot.trace.board.open_count:,} squares reached"
            if text_width(reached, NOTE) * 0.85 > top.w:
                top = cut_top(inner, 20) if shown == LAYERS else top
                reached = reached if shown == LAYERS else f"{snapshot.reached:,} reached"
            widgets.append(label(top, reached, NOTE, "right"))
        if shown == CODE:
            return [*widgets, Drawing(inner, lambda canvas: draw_code_and_queues(canvas, inner, picture))]
        if snapshot:
            return [*widgets, Drawing(inner, lambda canvas: draw_chart(canvas, inner, snapshot))]
        return [*widgets, label(inner, "The size of each layer will appear here.", NOTE, "centre")]
