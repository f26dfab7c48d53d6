"""A playback as an animation: the frames that a page plays, steps and scrubs through."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from explorer.playback.pace import BEAT
from explorer.playback.picture import Picture, Show
from explorer.playback.race import Lane, Race, work_of
from explorer.playback.solo import Solo
from explorer.solver.searches import Search
from explorer.view.pages.content import Making, Markup
from explorer.view.pages.panes import code_markup, frontier_markup, score_markup, table_markup
from explorer.view.pages.pictures import Data, Pictures

WHOLE_ANIMATION = 14.0  # seconds, unless it is short, or is to be followed a square at a time


class Panes(NamedTuple):
    """What goes with each board."""

    code: bool = True
    frontier: bool = True
    chart: bool = False
    table: bool = False


def thinned(stops: Sequence[int], most: int) -> list[int]:
    """The first few, which show how the search works, and then evenly to the last."""
    if len(stops) <= most:
        return list(stops)
    first = most // 8
    rest, count = stops[first:], most - first
    return [*stops[:first], *(rest[number * (len(rest) - 1) // (count - 1)] for number in range(count))]


def lane_head(search: Search, panes: Panes, is_named: bool = False) -> Data:
    """What stays the same from frame to frame."""
    return {"name": search.label if is_named else "", "code": code_markup(search) if panes.code else []}


def settle(playback: Solo | Race) -> Iterator[float]:
    """Finish what is on its way, and the counting of routes."""
    playback.playing = False
    while playback.tick(60):
        yield 0.0


class Animation:
    def __init__(self, pictures: Pictures, panes: Panes, flipped: bool = False) -> None:
        self.pictures, self.panes, self.flipped = pictures, panes, flipped
        self.frames: list[Data] = []
        self.left_out = 0  # steps
        self._seconds = BEAT

    def lane(self, picture: Picture, explained: Picture | None = None, is_secret: bool = False) -> Data:
        """The panes may have a picture of their own. A secret search is not read out square by square."""
        picture, explained = picture.at_rest(), explained or picture
        lane: Data = {"board": self.pictures.board(picture, self.flipped)}
        lane["notes"] = self.pictures.notes(
            replace(picture, snapshot=None, fan=None) if is_secret else picture, self.flipped
        )
        if snapshot := explained.snapshot:
            if self.panes.code:
                lane["row"] = snapshot.line - 1
            if self.panes.frontier:
                lane["frontier"] = frontier_markup(explained)
            if self.panes.table:
                lane["table"] = table_markup(snapshot)
            if self.panes.chart:
                lane["chart"] = self.pictures.chart(explained.at_rest())
        return lane

    def racing_lane(self, lane: Lane, show: Show, is_judged: bool) -> Data:
        return self.lane(replace(lane.picture(show), hop=0)) | {"score": score_markup(lane, is_judged)}

    def add(self, lanes: list[Data], caption: list[Markup], label: str, step: int = 0) -> None:
        seconds = round(self._seconds, 3)
        self.frames.append(
            {"lanes": lanes, "caption": caption, "label": label, "step": step, "seconds": seconds}
        )

    def through(
        self, stops: Sequence[int], add_frame: Callable[[int], Iterator[float]], is_slow: bool = False
    ) -> Making[None]:
        """Add the frames of each stop or, where they are too many, of some."""
        kept = thinned(stops, self.pictures.most_frames)
        self.left_out += len(stops) - len(kept)
        self.pictures.longest_animation = max(self.pictures.longest_animation, len(kept))
        self._seconds = BEAT if is_slow else min(BEAT, WHOLE_ANIMATION / max(1, len(kept)))
        for number, stop in enumerate(kept):
            for _ in add_frame(stop):
                yield number / len(kept)
            yield (number + 1) / len(kept)

    def solo(self, solo: Solo, last: int, add_frame: Callable[[Show | None], None]) -> Making[None]:
        """From where it stands to a recorded step. The meeting gets a frame before the route."""
        trace = solo.trace
        stops: Sequence[int] = range(solo.step + 1, last + 1)
        if stops and solo.has_layers and not solo.pace.by_square:
            stops = [*trace.turn_ends[trace.turn_after(solo.step) : trace.turn_of(last)], last]

        def add_frames_at(step: int) -> Iterator[float]:
            solo.go_to(step)
            yield from settle(solo)
            if solo.routes:
                self._seconds = 2 * BEAT
                add_frame(Show.SEARCH)
            add_frame(None)

        is_slow = bool(trace.scene.own_graph) or (solo.pace.by_square and solo.has_layers)
        yield from self.through(stops, add_frames_at, is_slow)

    def race(self, race: Race, add_frame: Callable[[Show | None], None]) -> Making[None]:
        """From where it stands to its end."""
        first = max(race.clock + 1, race.first_stop)
        race.skip()
        yield from settle(race)
        last, traces = race.clock, [lane.trace for lane in race.lanes]
        stops: Sequence[int] = range(first, last + 1)
        if not race.pace.by_square and sum(trace.turns for trace in traces) <= self.pictures.most_frames:
            ends = {work_of(trace.at(step)) for trace in traces for step in trace.turn_ends}
            stops = sorted(clock for clock in ends if clock >= first)

        def add_frames_at(clock: int) -> Iterator[float]:
            race.go_to(clock)
            yield from settle(race)
            if race.at_end and race.routes:
                self._seconds = 2 * BEAT
                add_frame(Show.SEARCH)
            add_frame(None)

        yield from self.through(stops or [last], add_frames_at)
