"""Compare on screen: two boards side by side."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from explorer.board.scene import Scene
from explorer.features.compare.comparison import Comparison
from explorer.playback.picture import Slide
from explorer.playback.race import Lane, differ_in_quality
from explorer.solver.searches import SEARCHES, Search
from explorer.ui.controls import transport
from explorer.ui.controls.editing import EditingControl
from explorer.ui.controls.lanes import PLACES, SCORE, lane_card, name_style
from explorer.ui.controls.scene_controls import ROW, SceneControls, search_choices
from explorer.ui.controls.show_switch import ShowSwitch
from explorer.ui.controls.tab import OpenInExplore, Tab
from explorer.ui.controls.transport import Transport
from explorer.ui.controls.workspace import Workspace
from explorer.ui.widgets import Command, Widget, label
from explorer.view.rect import GAP, Rect, columns, cut_bottom, cut_right, cut_top, inset

if TYPE_CHECKING:
    from explorer.view.pages.content import Content

_CHOOSERS = (
    Command("left-search", "Search on the left", keys=("U",)),
    Command("right-search", "Search on the right", keys=("W",)),
)
ROOM_FOR_SWITCH, ROOM_FOR_WORD = 1220, 900  # the strip's width, for the Show switch and for its name


class CompareTab(Tab):
    name = "Compare"
    page_label = "This race, for any phone (HTML)…"

    def __init__(self, workspace: Workspace, explore: OpenInExplore, explored: Callable[[], Search]) -> None:
        super().__init__(workspace)
        self.explore, self.board = explore, EditingControl(workspace)
        self.state = Comparison(workspace.editor, workspace.pace, explored)

    def follow(self) -> None:
        self.state.follow()
        self.board.follow(self.state.scene)

    def tick(self, dt: float) -> bool:
        return bool(self.state.race and self.state.race.tick(dt))

    def title(self) -> str:
        return self.state.race.title() if self.state.race else ""

    def page(self) -> "Content":
        from explorer.features.compare.page import race_page

        left, right = self.state.searches
        return race_page(self.scene, (left, right), self.board.camera.flipped)

    def slide(self) -> Slide:
        return self.state.slide()

    @property
    def scene(self) -> Scene:
        return self.workspace.editor.scene

    def menu(self) -> list[Command]:
        return [*SceneControls(self.workspace).menu(), *super().menu()]

    def _switch(self) -> ShowSwitch:
        state = self.state
        return ShowSwitch(state.show, state.choose_show, state.race.routes if state.race else [])

    def keys(self) -> list[Command]:
        playing = Transport(self.workspace, self.state.race).keys()
        return [*playing, *self._switch().keys(), *SceneControls(self.workspace).keys()]

    def unhide(self, key: str) -> bool:
        return SceneControls(self.workspace).unhide(key)

    def _strip(self, rect: Rect) -> list[Widget]:
        if rect.w >= ROOM_FOR_SWITCH:
            switch = self._switch().widgets(cut_right(rect, 400, gap=20))
        else:
            switch = [
                self._switch().dropdown(
                    cut_right(rect, 164 if rect.w > ROOM_FOR_WORD else 116, gap=12), self.workspace
                )
            ]
        return SceneControls(self.workspace).strip(rect) + (switch if self.state.race else [])

    def _chooser(self, lane: int, rect: Rect) -> Widget:
        search = self.state.searches[lane]
        items = partial(search_choices, SEARCHES.values(), search, partial(self.state.choose_search, lane))
        chooser = self.workspace.menu_button(rect, _CHOOSERS[lane]._replace(short=search.label), items)
        chooser.style = name_style(search)
        return chooser

    def _explore(self, lane: Lane) -> None:
        self.explore(lane.bookmark(self.state.show))

    def widgets(self, area: Rect) -> list[Widget]:
        state, presenting = self.state, self.workspace.presenting
        bottom = (
            []
            if presenting
            else Transport(self.workspace, state.race).widgets(cut_bottom(area, transport.HEIGHT))
        )
        area = inset(area, 20, 10)
        widgets = [] if presenting else self._strip(cut_top(area, ROW, gap=10))
        height, size = (60, 22) if presenting else (30, 18)
        widgets.append(
            label(cut_bottom(area, height, gap=8), state.summary(), SCORE._replace(size=size), "centre")
        )
        for number, (rect, picture) in enumerate(zip(columns(area, 2, GAP), state.pictures(), strict=True)):
            name, lane = partial(self._chooser, number), state.race.lanes[number] if state.race else None
            widgets += lane_card(
                rect,
                PLACES[number],
                name,
                self.board,
                picture,
                lane,
                self._explore,
                differ_in_quality(state.scene, state.searches),
            )
        return widgets + bottom
