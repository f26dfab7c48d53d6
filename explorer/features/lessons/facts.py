"""The numbers that a lesson quotes and asks for, each worked out by the solver when it is first needed."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, partial

import numpy as np

from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.features.lessons.format import FACTS, NUMBER_QUESTIONS, PLACEHOLDER, LessonStep
from explorer.features.lessons.text import outside_code
from explorer.formats.scenes import parse_end
from explorer.playback.pointing import open_landings
from explorer.playback.questions import NextLayer
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace, flood
from explorer.trace.work import Task, complete
from explorer.words import shortened

_WITHOUT_A_SEARCH = {*FACTS["scene"], "start", "end", "jumps", "node"}
_COSTS = ("cost", "least_cost", "other_cost")


def distance_after(step: LessonStep, trace: Trace) -> int | None:
    """Return the distance of the step's node once one more has been taken, from the side that takes it."""
    after = trace.at(trace.next_take(trace.pull_to(step.layer, step.square)))
    return after.sides[after.side].depth(parse_end(step.node, step.scene))


class Facts:
    """The lesson's checks have made sure that a step uses only the facts that its scene has."""

    def __init__(self, step: LessonStep) -> None:
        self.step, self._scene = step, step.scene
        self._start = step.scene.start or (0, 0)

    @cached_property
    def trace(self) -> Trace:
        return Trace(self._scene, self.step.search)

    @cached_property
    def from_flag(self) -> Trace:
        return flood(self._scene, self._scene.end or self._start)

    @cached_property
    def _from_start(self) -> Trace:
        return flood(self._scene, self._start)

    @cached_property
    def _other(self) -> Trace:
        return Trace(self._scene, self.step.compare)

    @cached_property
    def _routes(self) -> Routes:
        return Routes(self.result(), with_best=False)

    @cached_property
    def _other_routes(self) -> Routes:
        return Routes(self._other.finish(), with_best=False)

    def result(self) -> Snapshot:
        return self.trace.finish()

    def prepare(self) -> Task:
        """Do all the long work that the step will need, in pieces that can be shared out over frames."""
        step = self.step
        facts = {*step.quoted_facts, *({step.ask} & {*NUMBER_QUESTIONS, "click_meeting"})} - _WITHOUT_A_SEARCH
        facts |= {"cost"} if step.show == "route" else set()  # which needs the route too
        if step.scene.start and (facts or not step.compare):
            yield from self.trace.pulls(None if facts else step.layer, step.square)
        if facts & set(FACTS["compare"]):
            yield from self._other.pulls()
        if "other_cost" in facts:
            yield from self._other_routes.task or ()
        if facts & {"routes", "cost"}:
            yield from self._routes.task or ()
        if facts & {"fewest_moves", "least_cost"}:
            yield from self._routes.best.find()
        if "farthest" in facts:
            yield from self._from_start.pulls()
        if step.ask == "route":
            yield from self.from_flag.pulls()

    def number(self, fact: str) -> int:
        scene, result = self._scene, self.result
        numbers: dict[str, Callable[[], int | None]] = {
            "size": lambda: scene.size.width,
            "squares": lambda: scene.graph.open_count,
            "nodes": lambda: scene.graph.open_count,
            "distance": lambda: distance_after(self.step, self.trace),
            "edges": self._edges,
            "jumps": lambda: len(open_landings(scene.graph, self._start)),
            "reached": lambda: result().reached,
            "taken": lambda: result().taken,
            "farthest": lambda: self._from_start.finish().sides[Side.START].deepest,
            "next_layer": lambda: len(NextLayer(self.trace, self.step.layer or 0).answer),
            "routes": lambda: self._routes.finish().count,
            "meeting": lambda: len(result().meeting),
            "moves": lambda: result().moves,
            "cost": lambda: self._routes.finish().cost,
            "fewest_moves": lambda: self._best()[0],
            "least_cost": lambda: self._best()[1],
            "from_start": self._share_of_the_start,
            "from_end": lambda: self.number("moves") - self.number("from_start"),
            "other_moves": lambda: self._other.finish().moves,
            "other_cost": lambda: self._other_routes.finish().cost,
            "other_reached": lambda: self._other.finish().reached,
            "other_taken": lambda: self._other.finish().taken,
            "percent": lambda: round(100 * self.number("reached") / self.number("other_reached")),
        }
        return numbers[fact]() or 0

    def route(self) -> Squares:
        return self._routes.finish().route

    def _edges(self) -> int:
        if graph := self._scene.own_graph:
            return len(graph.edges)
        board = self._scene.board
        landings = board.jumps_from(np.flatnonzero(board.open))
        return int(np.count_nonzero(board.open.take(landings, mode="clip"))) // 2

    def _share_of_the_start(self) -> int | None:
        result = self.result()
        return result.sides[Side.START].depth(result.meeting[0]) if result.two_sided else result.moves

    def _best(self) -> tuple[int | None, int | None]:
        """Return the fewest moves and the least cost of any route."""
        best = self._routes.best
        complete(best.find())
        return best.moves, best.cost if self._scene.has_costs else best.moves

    def fill(self, text: str) -> str:
        """Return the text with each {fact} replaced by its value."""
        return outside_code(text, self.step.has_markup, partial(PLACEHOLDER.sub, self._in_words))

    def _in_words(self, placeholder: re.Match[str]) -> str:
        scene, fact = self._scene, placeholder[1]
        if square := {"start": scene.start, "end": scene.end}.get(fact):
            return scene.name(square)
        if fact == "size" and not scene.size.is_square:
            return str(scene.size)
        return self.step.node if fact == "node" else self.written(fact)

    def exactly(self, fact: str) -> Decimal:
        """Return `number`, but a graph's cost with its decimals."""
        is_a_cost = fact in _COSTS or (fact == "distance" and self.trace.search.counts_costs)
        graph, number = self._scene.own_graph, self.number(fact)
        return Decimal(graph.written(number) if graph and is_a_cost else number)

    def written(self, fact: str) -> str:
        is_a_count = not self._scene.own_graph or fact == "routes"
        return shortened(self.number(fact)) if is_a_count else f"{self.exactly(fact):f}"
