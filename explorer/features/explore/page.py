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
from explorer.view.pages.content import Content, Making, PageKind, as_part, waiting_for
from explorer.view.pages.frames import Animation, Panes, lane_head
from explorer.view.pages.panes import caption_markup, pointing_onward
from explorer.view.pages.pictures import Data, Pictures


def search_page(
    scene: Scene, search: Search | None = None, show: Show = Show.ROUTE, flipped: bool = False
) -> Content:
    if scene.start is None:
        raise InputError("a page needs a search: choose a start and an end first")
    trace = Trace(scene, search)
    return Content(
        PageKind.SEARCH,
        pointing_onward(f"{question_title(scene)}: {trace.search.label}"),
        partial(_make, trace, show, flipped),
    )


def _make(trace: Trace, show: Show, flipped: bool, pictures: Pictures) -> Making[Data]:
    is_graph = bool(trace.scene.own_graph)
    solo = Solo(trace, Pace(by_square=is_graph))
    yield from waiting_for(trace.pulls())
    solos = [solo]
    if solo.has_layers and not is_graph and trace.turns < trace.last_step - 1 <= pictures.most_frames - 1:
        solos.append(Solo(trace, Pace(by_square=True)))
    animations = [Animation(pictures, Panes(table=is_graph), flipped) for _ in solos]
    for number, (animation, solo) in enumerate(zip(animations, solos, strict=True)):
        add_frame = partial(_add_frame, animation, solo, show)
        add_frame(None)
        yield from as_part(animation.solo(solo, trace.last_step, add_frame), number, len(animations))
    return {
        "lanes": [lane_head(trace.search, Panes())],
        "animations": [animation.frames for animation in animations],
        "leftOut": animations[0].left_out,
    }


def _add_frame(animation: Animation, solo: Solo, show: Show, in_its_place: Show | None) -> None:
    picture = replace(solo.picture(Show.TREE if show is Show.TREE else in_its_place or show), hop=0)
    if in_its_place:
        caption = meeting_caption(solo.snapshot)
    elif picture.routes:
        caption = solo.caption(show)
    else:
        caption = with_route(solo.caption(show), picture.scene, picture.route)
    animation.add([animation.lane(picture)], caption_markup(caption), solo.timeline().label, solo.step)
