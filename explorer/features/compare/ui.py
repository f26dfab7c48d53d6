"""Compare on screen: two boards side by side."""

from collections.abc import Callable
from functools import partial

from explorer.board.editor import Tool
from explorer.board.scene import Scene
from explorer.features.compare.comparison import Comparison
from explorer.playback.picture import Bookmark, Slide
from explorer.playback.race import Lane, differ_in_quality
from explorer.solver.searches import SEARCHES, Search
from explorer.ui.controls import transport
from explorer.ui.controls.board_control import EditingControl
from explorer.ui.controls.lanes import PLACES, SCORE, lane_card, name_style
from explorer.ui.controls.scene_controls import ROW, SceneControls
from explorer.ui.controls.show_switch import ShowSwitch
from explorer.ui.controls.tab import OpenInExplore, Tab
from explorer.ui.controls.transport import Transport
from explorer.ui.controls.workspace import Workspace
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import Command, Widget, choices, label
from explorer.view.rect import GAP, Rect, columns, cut_bottom, cut_right, cut_top, inset

with when_first_used():
    from explorer.features.compare import page
    from explorer.view.pages import content

_CHOOSERS = (
    Command("left-search", "Search on the left", keys=("U",)),
    Command("right-search", "Search on the right", keys=("W",)),
)
ROOM_FOR_SWITCH, ROOM_FOR_WORD = 1220, 900  # the strip's width, for the Show switch and for its name


class CompareTab(Tab):
    name = "Compare"
    takes_any_scene = shows_the_scene = True
    page_label = "This race, for any phone (HTML)…"

    def __init__(self, workspace: Workspace, explore: OpenInExplore, explored: Callable[[], Search]) -> None:
        super().__init__(workspace)
        self.explore, self.board = explore, EditingControl(workspace)
        self.state = Comparison(workspace.editor, workspace.pace, explored)

    def follow(self) -> None:
        if self.scene.own_graph:  # there is no switch here to come back from drawing with
            self.workspace.editor.tool = Tool.ENDS
        self.state.follow()
        self.board.follow(self.state.scene)

    def tick(self, dt: float) -> bool:
        return bool(self.state.race and self.state.race.tick(dt))

    def title(self) -> str:
        return self.state.race.title() if self.state.race else ""

    def page(self) -> "content.Content":
        left, right = self.state.searches
        return page.race_page(self.scene, (left, right), self.board.camera.flipped)

    def slide(self) -> Slide:
        return self.state.slide()

    def bookmark(self) -> Bookmark:
        (left, right), race = self.state.searches, self.state.race
        return Bookmark(self.scene, race.clock if race else None, right, self.state.show, rival=left)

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
            width = 164 if rect.w > ROOM_FOR_WORD else 116
            switch = [self._switch().dropdown(cut_right(rect, width, gap=12), self.workspace)]
        return SceneControls(self.workspace).strip(rect) + (switch if self.state.race else [])

    def _chooser(self, lane: int, rect: Rect) -> Widget:
        search = self.state.searches[lane]
        labels = {other: other.label for other in SEARCHES.values()}
        items = partial(choices, "search", labels, search, partial(self.state.choose_search, lane))
        chooser = self.workspace.menu_button(rect, _CHOOSERS[lane]._replace(short=search.label), items)
        chooser.style = name_style(search)
        return chooser

    def _explore(self, lane: Lane) -> None:
        self.explore(lane.bookmark(self.state.show))

    def widgets(self, area: Rect) -> list[Widget]:
        state, presenting = self.state, self.workspace.presenting
        playing = Transport(self.workspace, state.race)
        bottom = [] if presenting else playing.widgets(cut_bottom(area, transport.HEIGHT))
        area = inset(area, 20, 10)
        widgets = [] if presenting else self._strip(cut_top(area, ROW, gap=10))
        height, size = (60, 22) if presenting else (30, 18)
        summary = cut_bottom(area, height, gap=8)
        widgets.append(label(summary, state.summary(), SCORE._replace(size=size), "centre"))
        with_verdict = differ_in_quality(state.scene, state.searches)
        for number, (rect, picture) in enumerate(zip(columns(area, 2, GAP), state.pictures(), strict=True)):
            place, name = PLACES[number], partial(self._chooser, number)
            lane = state.race.lanes[number] if state.race else None
            widgets += lane_card(rect, place, name, self.board, picture, lane, self._explore, with_verdict)
        return widgets + bottom
