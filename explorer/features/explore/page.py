"""One search as a page."""

from dataclasses import replace
from functools import partial

from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.playback.captions import meeting_caption
from explorer.playback.pace import Pace
from explorer.playback.picture import Show
from explorer.playback.results import question_title, with_route
from explorer.playback.solo import Solo
from explorer.solver.searches import Search
from explorer.trace.trace import Trace
from explorer.view.pages.content import Content, Kind, Making, as_part, waiting_for
from explorer.view.pages.pictures import Data, Pictures
from explorer.view.pages.reel import Panes, Reel, lane_head


def search_page(
    scene: Scene, search: Search | None = None, show: Show = Show.ROUTE, flipped: bool = False
) -> Content:
    if scene.start is None:
        raise InputError("a page needs a search: choose a start and an end first")
    trace = Trace(scene, search)
    return Content(
        Kind.SEARCH, f"{question_title(scene)}: {trace.search.label}", partial(_make, trace, show, flipped)
    )


def _make(trace: Trace, show: Show, flipped: bool, pictures: Pictures) -> Making[Data]:
    solo = Solo(trace)
    yield from waiting_for(trace.pulls())
    solos = [solo]
    if solo.has_layers and trace.turns < trace.last_step - 1 <= pictures.most_frames - 1:
        solos.append(Solo(trace, Pace(by_square=True)))
    reels = [Reel(pictures, Panes(), flipped) for _ in solos]
    for number, (reel, solo) in enumerate(zip(reels, solos, strict=True)):
        shoot = partial(_shoot, reel, solo, show)
        shoot(None)
        yield from as_part(reel.solo(solo, trace.last_step, shoot), number, len(reels))
    return {
        "lanes": [lane_head(trace.search, Panes())],
        "reels": [reel.frames for reel in reels],
        "leftOut": reels[0].left_out,
    }


def _shoot(reel: Reel, solo: Solo, show: Show, in_its_place: Show | None) -> None:
    picture = replace(solo.picture(Show.TREE if show is Show.TREE else in_its_place or show), hop=0)
    if in_its_place:
        caption = meeting_caption(solo.snapshot)
    elif picture.routes:
        caption = solo.caption(show)
    else:
        caption = with_route(solo.caption(show), picture.scene, picture.route)
    reel.add([reel.lane(picture)], caption, solo.timeline().label, solo.step)
