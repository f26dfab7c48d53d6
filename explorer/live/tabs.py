"""Explore and Compare in a live page. Their state and their words are the window's."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.features.compare.comparison import Comparison
from explorer.features.explore.exploration import Exploration
from explorer.live import controls
from explorer.live.controls import Control, button, choice
from explorer.playback.pace import Pace
from explorer.playback.picture import Pane, Picture, Show
from explorer.playback.playback import Playback
from explorer.playback.race import differ_in_quality
from explorer.playback.results import route_text
from explorer.playback.showing import Showing
from explorer.view.pages.content import Markup
from explorer.view.pages.panes import caption_markup, pointing_onward, race_news, score_markup
from explorer.view.pages.pictures import Data
from explorer.view.panes import has_chart, shows_tree

Controls = Mapping[str, list[Control]]  # by their place on the page


class Lane(NamedTuple):
    picture: Picture
    pane: Pane | None = None  # that explains it, under its frontier
    name: str = ""
    score: tuple[Markup, ...] = ()


class Tab(ABC):
    is_editable = True

    def __init__(self, editor: Editor, pace: Pace) -> None:
        self.editor, self.pace = editor, pace

    @property
    def scene(self) -> Scene:
        """That it shows."""
        return self.editor.scene

    @property
    @abstractmethod
    def playback(self) -> Playback | None: ...

    @abstractmethod
    def follow(self) -> None: ...

    def tick(self, dt: float) -> bool:
        """Return whether time changes anything."""
        return bool(self.playback and self.playback.tick(dt))

    @abstractmethod
    def lanes(self) -> list[Lane]: ...

    @abstractmethod
    def caption(self) -> list[Markup]: ...

    @abstractmethod
    def controls(self) -> Controls: ...

    def more(self) -> Data:
        """Return what else it adds to a frame."""
        return {}


class ExploreTab(Tab):
    def __init__(self, editor: Editor, pace: Pace) -> None:
        super().__init__(editor, pace)
        self.state = Exploration(editor, pace)

    @property
    def playback(self) -> Playback | None:
        return self.state.solo

    def follow(self) -> None:
        self.state.follow()

    def lanes(self) -> list[Lane]:
        return [Lane(self.state.picture(), self.state.explaining)]

    def caption(self) -> list[Markup]:
        state, routes = self.state, self.state.routes
        has_route = routes and routes.route and state.show is not Show.ALL_ROUTES
        route: list[Markup] = (
            [["p.route", pointing_onward(route_text(state.scene, routes.route, whole=False))]]
            if routes and has_route
            else []
        )
        caption = state.caption()
        if (
            state.scene.own_graph and not state.scene.start
        ):  # the rest is about tools that only the window has
            caption = caption._replace(lines=caption.lines[:1])
        return [*caption_markup(caption), *route]

    def _next_steps(self) -> list[Control]:
        state, scene = self.state, self.state.scene
        if scene.start and not (scene.end or state.solo or self.editor.painting):
            return [button("Search with no end" if scene.own_graph else "Distance map", state.flood)]
        return []

    def _pane_switch(self) -> Control:
        state = self.state
        names = {Pane.TABLE: "Table", Pane.CODE: "Code"}
        if state.scene.own_graph or shows_tree(state.picture()):
            names = {Pane.LAYERS: "As a tree"} | names
        elif has_chart(state.search):
            names = {Pane.LAYERS: "Layers"} | names
        return choice("switch", "Beside the board", names, state.explaining, state.choose_pane)

    def controls(self) -> Controls:
        state, editor = self.state, self.editor
        search = controls.search_menu("Search", state.search, state.choose_search)
        show = controls.show_switch(
            Showing(state.show, [state.routes] if state.routes else []), state.choose_show
        )
        return {
            "tools": controls.tools(editor),
            "scene": [*controls.board_controls(editor), search, *controls.tool_controls(editor)],
            "next": self._next_steps(),
            "panes": [show, self._pane_switch()] if state.solo else [],
        }


class CompareTab(Tab):
    def __init__(self, editor: Editor, pace: Pace, explore: ExploreTab) -> None:
        super().__init__(editor, pace)
        self.state = Comparison(editor, pace, lambda: explore.state.search)
        self._pane = Pane.CODE

    @property
    def playback(self) -> Playback | None:
        return self.state.race

    def follow(self) -> None:
        self.state.follow()

    def lanes(self) -> list[Lane]:
        state = self.state
        is_judged = differ_in_quality(state.scene, state.searches)
        scores = (
            [tuple(score_markup(lane, is_judged)) for lane in state.race.lanes] if state.race else [(), ()]
        )
        parts = zip(state.pictures(), state.searches, scores, strict=True)
        return [Lane(picture, self._pane, search.label, score) for picture, search, score in parts]

    def caption(self) -> list[Markup]:
        state = self.state
        news = [race_news(state.race, differ_in_quality(state.scene, state.searches))] if state.race else []
        return [*news, ["p", state.summary()]]

    def controls(self) -> Controls:
        state, editor, race = self.state, self.editor, self.state.race
        searches = [
            controls.search_menu(label, state.searches[lane], partial(state.choose_search, lane))
            for lane, label in enumerate(("First search", "Second search"))
        ]
        names = {Pane.TABLE: "Table", Pane.CODE: "Code"}
        panes = choice("switch", "Beside the board", names, self._pane, partial(setattr, self, "_pane"))
        return {
            "tools": controls.tools(editor),
            "scene": [*controls.board_controls(editor), *controls.tool_controls(editor)],
            "first": searches[:1],
            "second": searches[1:],
            "panes": [controls.show_switch(Showing(state.show, race.routes), state.choose_show), panes]
            if race
            else [],
        }
