"""Playing one search: a step in its trace, and the animation that leads to it."""

from explorer.board.scene import Scene
from explorer.playback.captions import layer_caption, result_caption, result_title, square_caption
from explorer.playback.pace import BEAT, FRAME_WORK, LEAST_WORK, Pace, expected_layers, layer_seconds, work_on
from explorer.playback.picture import Caption, Fan, Picture, Timeline
from explorer.playback.playback import Playback
from explorer.playback.pointing import fan_of_step
from explorer.solver.layer import Side
from explorer.trace.routes import Routes, Work
from explorer.trace.trace import Snapshot, Trace

GLOW = 0.5  # seconds for which the meeting lights up before the count appears
HOP, LONGEST_TRIP, REST = 0.4, 3.0, 0.7  # seconds: one move, a whole route, the pause at its end
QUICKEST_FLIGHT = 0.08  # seconds; a layer that passes sooner would only flicker
MOST_SEGMENTS = 64


class Solo(Playback):
    def __init__(self, scene: Scene, pace: Pace | None = None, search: str | None = None) -> None:
        super().__init__(pace or Pace())
        self.trace = Trace(scene, search)
        self.expected = expected_layers(scene)
        self.step = self.furthest = 0
        self.stop_at: int | None = None  # a step at which playing pauses
        self.routes: Routes | None = None
        self.all_routes = False
        self.hops = True
        self._since = 0  # the step that the animation comes from
        self._fade = self._glow = 1.0
        self._trip: float | None = None  # seconds since the piece set off along the route
        self._wait = 0.0

    @property
    def snapshot(self) -> Snapshot:
        return self.trace.at(self.step)

    @property
    def at_start(self) -> bool:
        return self.step == 0

    @property
    def at_end(self) -> bool:
        return self.trace.finished and self.step == self.trace.last_step

    @property
    def revealed(self) -> bool:
        """Whether the answer may be shown."""
        return self.at_end and self._glow >= 1

    def go_to(self, step: int, animate: bool = False) -> None:
        self._since, self.step = self.step if animate else step, step
        self.furthest = max(self.furthest, step)
        self._fade = 0.0 if animate else 1.0
        self._glow = 0.0 if animate and self.at_end else 1.0
        self._trip = None
        if self.at_end:
            self.pause()
            self.routes = self.routes or Routes(self.trace)

    def step_after(self, layers: int | None, squares: int = 0) -> int:
        """The step that so many layers (None for all) and then squares lead to, searching that far."""
        trace = self.trace
        while not trace.finished and (layers is None or trace.turns < layers):
            trace.pull()
        step = trace.end_of(trace.turns if layers is None else layers) + squares
        while not trace.finished and trace.last_step < step:
            trace.pull()
        return min(step, trace.last_step)

    def _next(self, step: int) -> int:
        if step == self.trace.last_step and not self.trace.finished:
            self.trace.pull()
        if self.pace.by_square:
            return min(step + 1, self.trace.last_step)
        return self.trace.end_of(self.trace.turn_after(step))

    def forward(self) -> None:
        self.pause()
        if not self.at_end:
            self.go_to(self._next(self.step), animate=True)

    def back(self) -> None:
        self.pause()
        turn = self.trace.turn_of(self.step)
        self.go_to(max(0, self.step - 1) if self.pace.by_square else self.trace.turn_ends[max(0, turn - 1)])

    def begin(self, at_once: bool) -> None:
        self.hops = not at_once
        super().begin(at_once)

    def play(self) -> None:
        self.hops = True
        super().play()
        self._wait = min(0.3, self._beat) if self.at_start else 0.0

    def seek(self, place: float) -> None:
        self.pause()
        trace, turns = self.trace, max(0.0, place) * self._slots
        step = trace.end_of(round(turns)) if trace.turns else round(place) * trace.last_step
        if self.pace.by_square and turns < trace.turns:
            first, last = trace.turn_ends[int(turns) : int(turns) + 2]
            step = round(first + (last - first) * (turns % 1))
        self.go_to(max(0, min(step, self.furthest)))

    def turn_route(self, direction: int) -> None:
        if self.routes:
            self.routes.turn(direction)
            self._trip = None

    @property
    def _beat(self) -> float:
        return BEAT if self.pace.by_square else layer_seconds(self.trace.turn_of(self.step), self.expected)

    def tick(self, dt: float) -> bool:
        working = self.at_end and self.routes and self.routes.work
        busy = self.playing or self.skipping or min(self._fade, self._glow) < 1 or self._trip is not None
        dt *= self.pace.speed
        self._animate(dt)
        if self.skipping:
            self._skip_ahead()
        elif self.playing:
            self._play_on(dt)
        if self.at_end and self.routes and self.routes.work and work_on(self.routes.work):
            self.routes.work = None
        return bool(busy or working)

    def _animate(self, dt: float) -> None:
        if self._fade < 1:
            self._fade = min(1.0, self._fade + dt / (0.7 * self._beat))
        elif self._glow < 1:
            self._glow = min(1.0, self._glow + dt / GLOW)
            if self.revealed:
                self._set_off()
        elif self._trip is not None and self.routes and (self.routes.route or not self.routes.work):
            self._trip += dt
            if self._trip > self._trip_seconds + REST:
                self._trip = None

    @property
    def _trip_seconds(self) -> float:
        return min(LONGEST_TRIP, HOP * (self.trace.moves or 0))

    def _set_off(self) -> None:
        self._trip = 0.0 if self.hops and self.trace.moves else None

    def _pulls(self) -> Work:
        while not self.trace.finished:
            yield self.trace.pull()

    def _skip_ahead(self) -> None:
        work_on(self._pulls(), FRAME_WORK * 4)
        self.go_to(self.trace.last_step)
        if self.at_end:
            self._set_off()

    def _play_on(self, dt: float) -> None:
        self._wait -= dt
        step, budget = self.step, FRAME_WORK
        while self._wait <= 0 and budget > 0 and self.playing:
            after = self._next(step)
            budget -= max(after - step, LEAST_WORK)
            step = after
            self._wait += (
                BEAT if self.pace.by_square else layer_seconds(self.trace.turn_of(step), self.expected)
            )
            if self.stop_at is not None and step >= self.stop_at:
                step, self.playing = self.stop_at, False
            if self.trace.finished and step == self.trace.last_step:
                self.playing = False
        self._wait = max(self._wait, 0.0)
        if step != self.step:
            self.go_to(step, animate=True)
            if self._beat < QUICKEST_FLIGHT * self.pace.speed:
                self._fade = 1.0

    def fan(self) -> Fan | None:
        """The jumps of the current square, when stepping by squares or stopped inside a layer."""
        inside_layer = self.step != self.trace.end_of(self.trace.turn_of(self.step))
        return fan_of_step(self.snapshot) if self.pace.by_square or inside_layer else None

    def picture(self) -> Picture:
        routes = self.routes if self.revealed and self.routes and self.routes.route else None
        return Picture(
            self.trace.scene,
            self.snapshot,
            before=self.trace.at(self._since) if self._fade < 1 else None,
            fade=self._fade,
            glow=self._glow if self.at_end else 0.0,
            fan=self.fan(),
            route=routes.route if routes else None,
            hop=routes.moves * min(1.0, self._trip / self._trip_seconds) if routes and self._trip else 0.0,
            routes=routes if self.all_routes else None,
        )

    def caption(self) -> Caption:
        if self.revealed:
            return result_caption(self.trace)
        if self.skipping:
            return Caption("Searching…", (f"{self.snapshot.reached:,} squares reached so far.",))
        if self.at_end and self._fade >= 1 and self.trace.moves:
            return Caption("The frontiers meet" if len(self.trace.logs) > 1 else "The end is reached")
        fan = self.fan()
        return square_caption(self.trace.scene, fan) if fan else layer_caption(self.snapshot)

    def title(self) -> str:
        return result_title(self.trace) if self.revealed else ""

    @property
    def _seen_to_end(self) -> bool:
        return self.trace.finished and self.furthest == self.trace.last_step and self._glow >= 1

    @property
    def _slots(self) -> int:
        """How many turns the timeline has room for. Until the end is seen, always more than it holds."""
        seen = self.trace.turn_of(self.furthest)
        return max(1, seen) if self._seen_to_end else max(10, self.expected * 5 // 4, seen + 2)

    def timeline(self) -> Timeline:
        trace, slots = self.trace, self._slots
        seen, turn = trace.turn_of(self.furthest), trace.turn_of(self.step)
        first, last = trace.turn_ends[max(0, turn - 1)], trace.turn_ends[turn]
        knob = turn - (last - self.step) / (last - first) if self.step < last else turn
        segments: list[tuple[float, float, Side | None]]
        if slots <= MOST_SEGMENTS:
            segments = [((n - 1) / slots, n / slots, trace.side_of(n)) for n in range(1, seen + 1)]
        else:
            segments = [(0.0, seen / slots, None)]
        label = f"Layer {turn:,} of {trace.turns:,}" if self._seen_to_end else f"Layer {turn:,}"
        if self.at_end and trace.ran_out:
            label = "No further layer"
        elif self.fan():
            label = f"Layer {turn:,}, square {self.step - first:,}"
        return Timeline(segments, 1.0 if self.revealed else knob / slots, label)
