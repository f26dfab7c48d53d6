"""A race as a page."""

from functools import partial

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.compare.words import outcome
from explorer.playback.picture import Show
from explorer.playback.race import Race, differ_in_quality
from explorer.playback.results import question_title
from explorer.solver.searches import Search
from explorer.view.pages.content import Content, Making, PageKind
from explorer.view.pages.frames import Animation, Panes, lane_head
from explorer.view.pages.panes import pointing_onward, race_news
from explorer.view.pages.pictures import Data, Pictures


def race_page(scene: Scene, searches: tuple[Search, Search], flipped: bool = False) -> Content:
    if not (scene.start and scene.end):
        raise InputError("a race needs a start and an end")
    return Content(
        PageKind.SEARCH,
        pointing_onward(f"{question_title(scene)}: a race"),
        partial(_make, Race(scene, searches), flipped),
    )


def _make(race: Race, flipped: bool, pictures: Pictures) -> Making[Data]:
    animation, searches = Animation(pictures, Panes(), flipped), [lane.trace.search for lane in race.lanes]
    is_judged = differ_in_quality(race.scene, searches)

    def add_frame(show: Show | None) -> None:
        lanes = [animation.racing_lane(lane, show or Show.ROUTE, is_judged) for lane in race.lanes]
        animation.add(lanes, [race_news(race, is_judged), ["p", outcome(race)]], race.timeline().label)

    race.rewind()
    add_frame(None)
    yield from animation.race(race, add_frame)
    lanes = [lane_head(search, Panes(), is_named=True) for search in searches]
    return {"lanes": lanes, "animations": [animation.frames], "leftOut": animation.left_out}
