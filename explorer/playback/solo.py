"""Playing one search: a step in its trace, and the animation that leads to it."""

from explorer.board.graph import Side
from explorer.playback import captions, results
from explorer.playback.pace import (
    BEAT,
    QUICKEST_FLIGHT,
    Pace,
    expected_layers,
    layer_seconds,
    squares_a_second,
)
from explorer.playback.picture import Bookmark, Caption, Picture, Show, Timeline
from explorer.playback.playback import Finale, Playback
from explorer.playback.pointing import fan_of_step
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from explorer.trace.work import ARRAYS, FRAME_WORK, Task, work_on

MOST_SEGMENTS = 64
SMALL_GRAPH = 30  # nodes
LARGE_MAZE = 1000  # open squares


class Solo(Playback):
    def __init__(self, trace: Trace, pace: Pace | None = None) -> None:
        super().__init__(pace or Pace())
        self.trace = trace
        self.snapshot = self._before = self.trace.at(0)  # the animation leads from one to the other
        self.furthest = 0
        self.stop_at: int | None = None  # a step at which playing pauses
        self._expected = expected_layers(trace.scene)
        self._routes: Routes | None = None  # outlives a finale, so that a rewind does not count again
        self._finale: Finale | None = None  # while it stands at the end
        self._skip_to: int | None = None  # None for the end
        self._with_trip = True
        self._fade = 1.0
        self._wait = 0.0

    @property
    def step(self) -> int:
        return self.snapshot.step

    @property
    def at_start(self) -> bool:
        return self.step == 0

    @property
    def at_end(self) -> bool:
        return self.snapshot.done

    @property
    def revealed(self) -> bool:
        """Whether the answer may be shown."""
        return bool(self._finale and self._finale.revealed)

    @property
    def routes(self) -> Routes | None:
        """Once they may be shown, if the search has found any with a move in it."""
        return self._routes if self.revealed and self.snapshot.moves else None

    @property
    def has_layers(self) -> bool:
        return self.trace.search.has_layers

    @property
    def _by_square(self) -> bool:
        return self.pace.by_square or not self.has_layers

    def go_to(self, step: int, animate: bool = False) -> None:
        self._before, self.snapshot = self.snapshot, self.trace.at(step)
        self.furthest = max(self.furthest, step)
        self._fade, self._finale = 0.0 if animate else 1.0, None
        if self.at_end:
            self._routes = self._routes or Routes(self.snapshot)
            with_trip = self._with_trip and (animate or self.skipping)
            self._finale = Finale(self._routes, at_once=not animate, with_trip=with_trip)
            self.pause()

    def _next(self, step: int, turns: int = 1) -> tuple[int, int]:
        """Return the step to show next, which in a hurry is some turns on, and the work of finding it."""
        trace = self.trace
        turn = trace.turn_after(step) + turns - 1
        work = trace.pull(turn - trace.turns) if trace.turns < turn and not trace.finished else 0
        return min(step + turns, trace.last_step) if self._by_square else trace.end_of(turn), work

    def forward(self) -> None:
        self.pause()
        if not self.at_end:
            self.trace.pull_to(self.trace.turn_after(self.step))
            self.go_to(self._next(self.step)[0], animate=True)

    def back(self) -> None:
        self.pause()
        self.go_to(max(0, self.step - 1) if self._by_square else self._turn_start)

    def begin(self, at_once: bool) -> None:
        self._with_trip = not at_once
        super().begin(at_once)

    def play(self) -> None:
        self._with_trip = True
        super().play()
        self._wait = min(0.3, self._beat(0)) if self.at_start else 0.0

    def skip(self, to: int | None = None) -> None:
        super().skip()
        self._skip_to = to

    def seek(self, place: float) -> None:
        self.pause()
        trace, turns = self.trace, max(0.0, place) * self._slots
        step = trace.end_of(round(turns)) if trace.turns else round(place) * trace.last_step
        if self.pace.by_square and turns < trace.turns:
            first, last = trace.turn_ends[int(turns) : int(turns) + 2]
            step = round(first + (last - first) * (turns % 1))
        self.go_to(max(0, min(step, self.furthest)))

    def hurry(self) -> None:
        if self._finale:
            self._finale.hurry()

    def choose_route(self, direction: int) -> None:
        if self.routes:
            self.routes.choose(direction)
            self.hurry()

    def _beat(self, step: int) -> float:
        """Return the seconds until the next step is shown."""
        trace, squares = self.trace, self.snapshot.graph.open_count
        if trace.scene.own_graph and squares <= SMALL_GRAPH:
            return 2 * BEAT  # its captions have sums to read
        if not self.has_layers:
            return 1 / squares_a_second(step, squares)
        if self.pace.by_square:
            return BEAT
        turn = trace.turn_of(step)
        seconds = layer_seconds(turn, self._expected)
        if trace.scene.blocks and squares > LARGE_MAZE and turn:  # the distance says little of its length
            width = max(1, trace.turn_ends[turn] - trace.turn_ends[turn - 1])
            return min(seconds, width / squares_a_second(step, squares))
        return seconds

    def tick(self, dt: float) -> bool:
        busy, flying = self.playing or self.skipping, self._fade < 1
        dt *= self.pace.speed
        beat = self._beat(self.step) if self.has_layers or self.playing else BEAT
        self._fade = min(1.0, self._fade + dt / (0.7 * beat))
        if self.skipping:
            self._skip_ahead()
        elif self.playing:
            self._play_on(dt)
        in_finale = self._finale and self._finale.tick(0 if busy or flying else dt)
        return bool(busy or flying or in_finale)

    def _short_of(self, step: int | None) -> bool:
        return not self.trace.finished and (step is None or self.trace.last_step < step)

    def _pulls(self) -> Task:
        return self.trace.pulls() if self._skip_to is None else self.trace.pulls(0, self._skip_to)

    def _skip_ahead(self) -> None:
        work_on(self._pulls(), FRAME_WORK * 3)
        self.go_to(
            self.trace.last_step if self._skip_to is None else min(self._skip_to, self.trace.last_step)
        )
        if not self._short_of(self._skip_to):
            self.pause()

    def _play_on(self, dt: float) -> None:
        self._wait -= dt
        step, budget = self.step, FRAME_WORK
        while self._wait <= 0 and budget > 0 and self.playing:
            turn = self.trace.turn_of(step)
            # The turns that are due go together, but no more than have much the same beat.
            due = (
                1
                if self.has_layers and self._by_square
                else 1 + int(min(-self._wait / self._beat(step), turn / 16))
            )
            shown, (step, work) = step, self._next(step, due)
            budget -= work + ARRAYS
            if step == shown and not self.trace.finished:  # a wide layer takes several pieces of work
                continue
            self._wait += self._beat(step) * max(1, self.trace.turn_of(step) - turn)
            if self.stop_at is not None and step >= self.stop_at:
                step, self.playing = self.stop_at, False
            if self.trace.finished and step == self.trace.last_step:
                self.playing = False
        self._wait = max(self._wait, 0.0)
        if step != self.step:
            self.go_to(step, animate=True)
            if self._is_racing:
                self._fade = 1.0

    @property
    def _is_racing(self) -> bool:
        """Whether steps pass too fast to be seen one by one."""
        return self._beat(self.step) < QUICKEST_FLIGHT * self.pace.speed

    @property
    def _turn_start(self) -> int:
        return self.trace.turn_ends[max(0, self.snapshot.turn - 1)]

    @property
    def _shows_one_square(self) -> bool:
        """When stepping by squares, in a search without layers, or when stopped inside a layer."""
        if not self.has_layers and (self.skipping or (self.playing and self._is_racing)):
            return False
        inside_layer = self.step != self.trace.end_of(self.snapshot.turn)
        return self.snapshot.current is not None and (self._by_square or inside_layer)

    def _joined(self) -> int:
        now = self.snapshot
        if self._shows_one_square:
            return len(now.added)
        return (
            0
            if now.done
            else now.sides[now.side].added - self.trace.at(self._turn_start).sides[now.side].added
        )

    def picture(self, show: Show = Show.ROUTE) -> Picture:
        picture = Picture(
            self.trace.scene,
            self.snapshot,
            before=self._before if self._fade < 1 else None,
            fade=self._fade,
            glow=0.0,
            joined=self._joined(),
            links=show is Show.TREE,
            fan=fan_of_step(self.snapshot) if self._shows_one_square else None,
        )
        return self._finale.dress(picture, show) if self._finale else picture

    def caption(self, show: Show = Show.ROUTE) -> Caption:
        if show is Show.ALL_ROUTES and self.routes and self.routes.are_all:
            return results.all_routes_caption(self.snapshot, self.routes)
        if self.revealed and self._routes:
            return results.result_caption(self.snapshot, self._routes)
        if self.skipping:
            return captions.skipping_caption(self.snapshot)
        if self.snapshot.moves and self._fade >= 1:
            return captions.meeting_caption(self.snapshot)
        return captions.step_caption(self.snapshot, self._shows_one_square)

    def title(self) -> str:
        if self.revealed and self._routes and not self.trace.search.is_faulty:
            return results.result_title(self.snapshot, self._routes)
        return ""

    def bookmark(self) -> Bookmark:
        return Bookmark(self.trace.scene, self.step or None)

    @property
    def _seen_to_end(self) -> bool:
        return self._routes is not None and (self.revealed or not self.at_end)

    @property
    def _slots(self) -> int:
        """How many turns the timeline has room for. Until the end is seen, always more than it holds."""
        seen = self.trace.turn_of(self.furthest)
        expected = self._expected * 5 // 4 if self.has_layers else self.snapshot.graph.open_count
        return max(1, seen) if self._seen_to_end else max(10, expected, seen + 2)

    def timeline(self) -> Timeline:
        trace, slots, turn = self.trace, self._slots, self.snapshot.turn
        seen, first, last = trace.turn_of(self.furthest), self._turn_start, trace.turn_ends[turn]
        knob = turn - (last - self.step) / (last - first) if self.step < last else turn
        segments: list[tuple[float, float, Side | None]]
        if not (self.has_layers or self.snapshot.two_sided):
            segments = [(0.0, seen / slots, Side.START)]
        elif slots <= MOST_SEGMENTS:
            segments = [((n - 1) / slots, n / slots, trace.side_of(n)) for n in range(1, seen + 1)]
        else:
            segments = [(0.0, seen / slots, None)]
        return Timeline(segments, 1.0 if self.revealed else knob / slots, self._timeline_label())

    def _timeline_label(self) -> str:
        """Return the label. Turns count the layers of both sides, so they are never called layers."""
        turn, turns, square = self.snapshot.turn, self.trace.turns, self.step - self._turn_start
        if not turn:
            return "Done" if self.at_end else "Not started"
        if self.trace.scene.own_graph and self._by_square:
            steps = self.trace.turn_ends[-1]
            label = f"Step {self.step:,} of {steps:,}" if self._seen_to_end else f"Step {self.step:,}"
            return "Done" if self.at_end else label
        if not self.trace.search.has_layers:
            if self.at_end:
                return "Done"
            return f"Square {turn:,} of {turns:,}" if self._seen_to_end else f"Square {turn:,}"
        if self._shows_one_square:
            return f"Turn {turn:,}, square {square:,}"
        return f"Turn {turn:,} of {turns:,}" if self._seen_to_end else f"Turn {turn:,}"
