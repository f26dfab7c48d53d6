"""Compare's state: two searches, and their race on the scene in the editor."""

from collections.abc import Callable
from dataclasses import replace

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.compare import words
from explorer.playback.pace import Pace
from explorer.playback.picture import Caption, Picture, Show, Slide
from explorer.playback.race import Race, differ_in_quality
from explorer.playback.results import tallies_legend
from explorer.solver.searches import BFS, BIDIRECTIONAL, DIJKSTRA, SEARCHES, Search, by_estimate
from explorer.words import as_sentence


def _usual_rivals(scene: Scene, explored: Search) -> list[Search]:
    """Return plain breadth-first search, and two ends or the scene's search with Explore's estimate."""
    search = SEARCHES[scene.search]
    if scene.own_graph and search.estimator:
        return [DIJKSTRA, search]
    if search.has_layers:
        return [BFS, BIDIRECTIONAL]
    return [BFS, explored if explored in by_estimate(search) else search]


class Comparison:
    def __init__(self, editor: Editor, pace: Pace, explored: Callable[[], Search]) -> None:
        self.editor, self.pace, self._explored = editor, pace, explored
        self.scene = Scene()  # that `race` belongs to
        self.searches = _usual_rivals(self.scene, explored())
        self._has_chosen = False  # a search for either lane
        self.race: Race | None = None
        self.show = Show.ROUTE
        self._refusal = ""  # why this scene has no race

    def follow(self) -> None:
        """The lanes have their own searches, so a race can go on where only the scene's has changed."""
        scene = self.editor.scene
        searches = self.searches if self._has_chosen else _usual_rivals(scene, self._explored())
        if searches != self.searches or replace(self.scene, search=scene.search) != scene:
            self.searches = searches
            self._begin(at_once=self.editor.is_adjusting(self.scene))

    def _begin(self, at_once: bool = False) -> None:
        scene = self.editor.scene
        self.scene, self.race, self._refusal = scene, None, ""
        if scene.start and scene.end:
            try:
                self.race = Race(scene, (self.searches[0], self.searches[1]), self.pace)
                self.race.begin(at_once)
            except InputError as error:
                self._refusal = as_sentence(str(error))

    def choose_search(self, lane: int, search: Search) -> None:
        if search is not self.searches[lane]:
            self.searches[lane], self._has_chosen = search, True
            self._begin()

    def choose_show(self, show: Show) -> None:
        self.show = show
        if self.race:
            self.race.hurry()

    def pictures(self) -> list[Picture]:
        return self.race.pictures(self.show) if self.race else [Picture(self.scene)] * 2

    def summary(self) -> str:
        if self.show is Show.ALL_ROUTES and self.race and any(routes.are_all for routes in self.race.routes):
            return tallies_legend(self.scene)
        if self.race:
            return words.outcome(self.race)
        return self._refusal or words.prompt(self.scene, self.editor.tool)

    def slide(self) -> Slide:
        left, right = (search.label for search in self.searches)
        lines = [self.summary()] if self.race else []
        if self.race and self.race.at_end and differ_in_quality(self.scene, self.searches):
            results = (lane.verdict() or lane.score() for lane in self.race.lanes)
            lines.append("Left: {}. Right: {}.".format(*results))
        return Slide(self.pictures(), Caption(f"Left: “{left}”. Right: “{right}”.", tuple(lines)))
