"""Two searches on one scene, against one clock that counts squares reached."""

from bisect import bisect_right

from explorer.board.scene import Scene
from explorer.playback.captions import answer_text, result_title
from explorer.playback.pace import BEAT, Pace, expected_layers, layer_seconds, work_on
from explorer.playback.picture import Picture, Timeline
from explorer.playback.playback import Playback
from explorer.solver.layer import Squares
from explorer.solver.searches import COMPARABLE, FAULTY
from explorer.trace.routes import Work
from explorer.trace.trace import Snapshot, Trace
from explorer.words import counted


class Race(Playback):
    def __init__(self, scene: Scene, searches: tuple[str, str], pace: Pace | None = None) -> None:
        super().__init__(pace or Pace())
        self.scene, self.searches = scene, searches
        self.traces = [Trace(scene, search) for search in searches]
        self.expected = expected_layers(scene)
        self.clock = self.furthest = 0
        self.snapshots = [trace.at(0) for trace in self.traces]
        self._routes: dict[Trace, Squares] = {}
        self._owed = 0.0  # a fraction of a square

    @property
    def at_start(self) -> bool:
        return self.clock == 0

    @property
    def at_end(self) -> bool:
        return all(snapshot.done for snapshot in self.snapshots)

    def _pulls(self, clock: int) -> Work:
        """Search until both traces reach past the clock, the one that is behind first."""
        while running := [trace for trace in self.traces if not trace.finished]:
            behind = min(running, key=lambda trace: trace.logged)
            if behind.logged > clock:
                return
            yield behind.pull()

    def go_to(self, clock: int) -> None:
        """Move the clock, as far as a frame's work can take it."""
        work_on(self._pulls(clock))
        known = [trace.logged - 1 for trace in self.traces if not trace.finished]
        limit = min(known) if known else max(trace.latest.reached for trace in self.traces)
        self.clock = max(0, min(clock, limit))
        self.furthest = max(self.furthest, self.clock)
        self.snapshots = [self._moment(trace) for trace in self.traces]
        if self.at_end:
            self.pause()

    def _moment(self, trace: Trace) -> Snapshot:
        steps = bisect_right(range(trace.last_step + 1), self.clock, key=lambda step: trace.at(step).reached)
        return trace.at(max(0, steps - 1))

    def forward(self) -> None:
        """On to the next square, or the next complete layer, of either search."""
        self.pause()
        self.go_to(self.clock)  # makes sure that the next layers are recorded
        stops = []
        for snapshot in self.snapshots:
            trace = snapshot.trace
            if not snapshot.done:
                step = (
                    snapshot.step + 1
                    if self.pace.by_square
                    else trace.end_of(trace.turn_after(snapshot.step))
                )
                stops.append(trace.at(step).reached)
        self.go_to(max(self.clock + 1, min(stops, default=0), 0 if self.clock else 3))

    def back(self) -> None:
        self.pause()
        stops = [0]
        for trace in self.traces:

            def reached(stop: int, trace: Trace = trace) -> int:
                return trace.at(stop if self.pace.by_square else trace.end_of(stop)).reached

            count = trace.last_step if self.pace.by_square else trace.turns
            if earlier := bisect_right(range(1, count + 1), self.clock - 1, key=reached):
                stops.append(reached(earlier))
        self.go_to(max(stops) if max(stops) >= 3 else 0)

    def seek(self, place: float) -> None:
        self.pause()
        self.go_to(min(round(place * self._span), self.furthest))

    def tick(self, dt: float) -> bool:
        if self.skipping:
            self.go_to(self.scene.size**2)
        elif self.playing:
            self._owed += dt * self.pace.speed * self._rate()
            squares, self._owed = divmod(self._owed, 1)
            self.go_to(self.clock + int(squares))
        else:
            return False
        return True

    def _rate(self) -> float:
        """Squares a second: as fast as the wider of the two searches would play alone."""
        rates = [1 / BEAT]
        for snapshot in self.snapshots:
            if not snapshot.done and not self.pace.by_square:
                spans = snapshot.spans.values()
                layer = max(2, *(span.tail - span.head for span in spans))
                rates.append(layer / layer_seconds(sum(span.depth for span in spans), self.expected))
        return max(rates)

    @property
    def _span(self) -> float:
        if all(trace.finished and self.furthest >= trace.latest.reached for trace in self.traces):
            return self.furthest
        return max(self.furthest * 1.1, min(self.scene.size**2 * 1.1, 16 * self.expected**2 + 40))

    def timeline(self) -> Timeline:
        span = self._span
        label = "Done" if self.at_end else counted(self.clock, "square")
        return Timeline([(0.0, self.furthest / span, None)], self.clock / span, label)

    def pictures(self) -> list[Picture]:
        for snapshot in self.snapshots:
            trace = snapshot.trace
            if snapshot.done and trace not in self._routes:
                self._routes[trace] = trace.found_route()
        return [
            Picture(
                self.scene,
                snapshot,
                glow=snapshot.done,
                route=self._routes[snapshot.trace] if snapshot.done else None,
            )
            for snapshot in self.snapshots
        ]

    def scores(self) -> list[str]:
        """How each search stands."""
        answers = (f"{answer_text(it.trace).capitalize()} · " if it.done else "" for it in self.snapshots)
        counts = (counted(snapshot.reached, "square") for snapshot in self.snapshots)
        return [f"{answer}{count} reached" for answer, count in zip(answers, counts, strict=True)]

    def title(self) -> str:
        right = [trace for trace in self.traces if trace.search != FAULTY]
        return result_title(right[0]) if self.at_end and right else ""

    def outcome(self) -> str:
        """What was measured, whichever search it favours."""
        names = [f"“{COMPARABLE[search].label}”" for search in self.searches]
        if not self.at_end:
            done = [name for name, snapshot in zip(names, self.snapshots, strict=True) if snapshot.done]
            if done:
                return f"{done[0]} has finished. The other search is still reaching squares."
            return "One clock counts the squares reached, so the search with less work finishes first."
        if FAULTY in self.searches:
            return self._verdict_on_faulty()
        (less, winner), (more, loser) = sorted(
            (snapshot.reached, n) for n, snapshot in enumerate(self.snapshots)
        )
        if less == more:
            return f"A tie: each search reached {counted(less, 'square')}."
        lost = "Both ends lose here. " if self.searches[winner] == "bfs" else ""
        share = min(99, max(1, round(100 * less / more)))
        saving = f"{share}% of the {more:,} that {names[loser]} needed"
        return f"{lost}{names[winner]} reached {counted(less, 'square')}: {saving}."

    def _verdict_on_faulty(self) -> str:
        right, faulty = sorted(self.traces, key=lambda trace: trace.search == FAULTY)
        if right.search == FAULTY:
            return "Both searches are the faulty one: choose a right one to check it against."
        if right.moves == faulty.moves:
            return f"The faulty search happens to be right here: {answer_text(right)}. It is not always."
        return (
            f"The faulty search is wrong here: it says {answer_text(faulty)}, and the least is {right.moves}."
        )
