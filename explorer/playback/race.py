"""Two searches on one scene, against one clock that counts their work."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace

from explorer.board.scene import Scene
from explorer.playback.graph_captions import too_high
from explorer.playback.pace import BEAT, Pace, expected_layers, layer_seconds, squares_a_second
from explorer.playback.picture import Bookmark, Picture, Show, Timeline
from explorer.playback.playback import Finale, Playback
from explorer.playback.results import is_best, result_title, verdict
from explorer.solver.searches import Promise, Search
from explorer.trace.routes import Routes
from explorer.trace.snapshot import NEVER, Snapshot
from explorer.trace.trace import Trace
from explorer.trace.work import ARRAYS, FRAME_WORK, Task, complete, work_on
from explorer.words import say


def work_of(snapshot: Snapshot) -> int:
    """Return what the clock counts. On a graph that is steps, as most searches reach all its few nodes."""
    return snapshot.taken if snapshot.scene.own_graph else snapshot.reached


class Lane:
    """One of the two searches."""

    def __init__(self, scene: Scene, search: Search) -> None:
        self.search, self.trace = search, Trace(scene, search)
        self.snapshot = self.trace.at(0)
        self.recorded = work_of(self.trace.latest)  # how far the clock can run without searching on
        self.routes: Routes | None = None
        self.finale: Finale | None = None

    def pull(self, clock: int) -> int:
        """Search towards the clock, by as many turns as should not go far past it. Return the work."""
        trace = self.trace
        squares_a_turn = self.recorded // max(1, trace.turns) + 1
        work = trace.pull(1 + min((clock - self.recorded) // squares_a_turn // 4, trace.turns))
        self.recorded = work_of(trace.latest)
        return work + ARRAYS

    def go_to(self, clock: int) -> None:
        trace = self.trace
        steps = bisect_right(range(trace.last_step + 1), clock, key=lambda step: work_of(trace.at(step)))
        self.snapshot = trace.at(max(0, steps - 1))

    def next_stop(self, by_square: bool) -> int:
        """Return the clock at its next square, or its next complete layer."""
        trace, step = self.trace, self.snapshot.step
        return work_of(trace.at(step + 1 if by_square else trace.end_of(trace.turn_after(step))))

    def stop_before(self, clock: int, by_square: bool) -> int:
        trace = self.trace

        def reached(stop: int) -> int:
            return work_of(trace.at(stop if by_square else trace.end_of(stop)))

        stops = range(1, (trace.last_step if by_square else trace.turns) + 1)
        earlier = bisect_right(stops, clock - 1, key=reached)
        return reached(earlier) if earlier else 0

    def picture(self, show: Show) -> Picture:
        picture = Picture(self.trace.scene, self.snapshot, glow=0.0, links=show is Show.TREE)
        return self.finale.dress(picture, show) if self.finale else picture

    def bookmark(self, show: Show) -> Bookmark:
        return Bookmark(self.trace.scene, self.snapshot.step or None, self.search, show)

    def score(self) -> str:
        snapshot = self.snapshot
        sentence = (
            "{work:# step|# steps}" if snapshot.scene.own_graph else "{work:# square|# squares} reached"
        )
        work = say(sentence, work=work_of(snapshot))
        if not snapshot.done:
            return work
        if snapshot.moves is None:
            return f"Its code failed · {work}" if snapshot.fault else f"No route · {work}"
        sentence = "{moves} {moves:move|moves} · {work}"
        if snapshot.scene.has_costs and self.routes and self.routes.route:
            sentence = "{moves} {moves:move|moves}, cost {cost} · {work}"
        cost = self.routes and snapshot.graph.written(self.routes.cost)
        return say(sentence, moves=snapshot.moves, cost=cost, work=work)

    @property
    def is_best(self) -> bool | None:
        """Of its route. None until that is known, and may be shown."""
        return is_best(self.routes) if self.routes and self.snapshot.done else None

    def verdict(self) -> str:
        return verdict(self.routes, self.trusted) if self.routes and self.snapshot.done else ""

    @property
    def trusted(self) -> Search:
        """Its search, which promises nothing if an estimate is too high."""
        is_misled = too_high(self.trace.scene, self.search) and self.search.counts_costs
        return replace(self.search, promise=Promise.NOTHING) if is_misled else self.search


def differ_in_quality(scene: Scene, searches: Iterable[Search]) -> bool:
    """Return whether their routes can be better or worse, and not only their work."""
    return scene.has_costs or any(search.promise is not Promise.FEWEST_MOVES for search in searches)


class Race(Playback):
    def __init__(self, scene: Scene, searches: tuple[Search, Search], pace: Pace | None = None) -> None:
        super().__init__(pace or Pace())
        self.scene, self.lanes = scene, [Lane(scene, search) for search in searches]
        self.clock = self.furthest = 0
        self._expected = expected_layers(scene)
        self._squares = scene.own_graph.node_limit if scene.own_graph else scene.size.area
        self.first_stop = 1 if scene.own_graph else 3  # on a board, up to 2 squares are only the ends
        self._owed = 0.0  # a fraction of a square

    @property
    def at_start(self) -> bool:
        return self.clock == 0

    @property
    def at_end(self) -> bool:
        return all(lane.snapshot.done for lane in self.lanes)

    @property
    def has_layers(self) -> bool:
        return any(lane.trace.search.has_layers for lane in self.lanes)

    @property
    def _searching(self) -> list[Lane]:
        return [lane for lane in self.lanes if not lane.trace.finished]

    def _pulls(self, clock: int) -> Task:
        """Search until both traces reach past the clock, the one that is behind first."""
        while self._searching:
            behind = min(self._searching, key=lambda lane: lane.recorded)
            if behind.recorded > clock:
                return
            yield behind.pull(clock)

    def go_to(self, clock: int, animate: bool = False) -> None:
        """Move the clock, as far as a frame's work can take it."""
        work_on(self._pulls(clock), FRAME_WORK * (3 if self.skipping else 1))
        whole = max(lane.recorded for lane in self.lanes)
        self.clock = max(0, min(clock, min((lane.recorded - 1 for lane in self._searching), default=whole)))
        self.furthest = max(self.furthest, self.clock)
        for lane in self.lanes:
            lane.go_to(self.clock)
            if not lane.snapshot.done:
                lane.finale = None
            elif lane.finale is None or not animate:
                lane.routes = lane.routes or self._routes_for(lane)
                lane.finale = Finale(lane.routes, at_once=not animate, with_trip=False)
        if self.at_end:
            self.pause()

    def _routes_for(self, lane: Lane) -> Routes:
        """Return the lane's routes. Searches that find all the shortest routes share one count of them."""
        if all(each.trace.search.finds_all_routes for each in self.lanes):
            for other in self.lanes:
                if other.routes:
                    return other.routes
        return Routes(lane.snapshot)

    def forward(self) -> None:
        """On to the next square, or the next complete layer, of either search."""
        self.pause()
        complete(self._pulls(self.clock))  # so that the next layers are recorded
        self.go_to(self.clock)
        stops = [lane.next_stop(self.pace.by_square) for lane in self.lanes if not lane.snapshot.done]
        self.go_to(max(self.clock + 1, min(stops, default=0), self.first_stop), animate=True)

    def back(self) -> None:
        self.pause()
        stop = max(lane.stop_before(self.clock, self.pace.by_square) for lane in self.lanes)
        self.go_to(stop if stop >= self.first_stop else 0)

    def seek(self, place: float) -> None:
        self.pause()
        self.go_to(min(round(place * self._span), self.furthest))

    def hurry(self) -> None:
        for lane in self.lanes:
            if lane.finale:
                lane.finale.hurry()

    def tick(self, dt: float) -> bool:
        busy, dt = self.skipping or self.playing, dt * self.pace.speed
        if self.skipping:
            self.go_to(NEVER if self.scene.own_graph else self._squares)
        elif self.playing:
            squares, self._owed = divmod(self._owed + dt * self._rate(), 1)
            self.go_to(self.clock + int(squares), animate=True)
        in_finale = [lane.finale.tick(dt) for lane in self.lanes if lane.finale]
        return busy or any(in_finale)

    def _rate(self) -> float:
        """Return the squares a second: as fast as the wider of the two searches would play alone."""
        rates = [1 / BEAT]
        for lane in self.lanes:
            snapshot = lane.snapshot
            if snapshot.done or (self.pace.by_square and self.has_layers):
                continue
            if snapshot.search.has_layers:
                sides = snapshot.sides.values()
                width = max(2, *(searched.waiting for searched in sides))
                rates.append(
                    width / layer_seconds(sum(searched.deepest for searched in sides), self._expected)
                )
            if self.scene.blocks or not snapshot.search.has_layers:
                rates.append(squares_a_second(self.clock, snapshot.graph.open_count))
        return max(rates)

    @property
    def _span(self) -> float:
        if not self._searching and all(self.furthest >= lane.recorded for lane in self.lanes):
            return max(1, self.furthest)  # on a graph, a search can end with no step
        return max(self.furthest * 1.1, min(self._squares * 1.1, 16 * self._expected**2 + 40))

    def timeline(self) -> Timeline:
        span, sentence = (
            self._span,
            "Step {clock:,}" if self.scene.own_graph else "{clock:# square|# squares}",
        )
        label = say(sentence, clock=self.clock) if self.clock else "Not started"
        label = "Done" if self.at_end else label
        return Timeline([(0.0, self.furthest / span, None)], self.clock / span, label)

    @property
    def routes(self) -> list[Routes]:
        """Of the lanes that show theirs by now."""
        finales = (lane.finale for lane in self.lanes if lane.finale and lane.finale.revealed)
        return [finale.routes for finale in finales if finale.routes.moves]

    def pictures(self, show: Show = Show.ROUTE) -> list[Picture]:
        return [lane.picture(show) for lane in self.lanes]

    def title(self) -> str:
        """Return the result of a search that promises the best."""
        promises = (
            {Promise.LEAST_COST} if self.scene.has_costs else {Promise.LEAST_COST, Promise.FEWEST_MOVES}
        )
        for lane in self.lanes if self.at_end else ():
            if lane.routes and lane.trusted.promise in promises:
                return result_title(lane.snapshot, lane.routes)
        return ""
