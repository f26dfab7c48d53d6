"""The numbers that a lesson quotes and asks for, each worked out by the solver when it is first needed."""

from collections.abc import Callable

from explorer.board.side import Side
from explorer.features.lessons.format import PLACEHOLDER, LessonStep
from explorer.questions.marking import NextLayer
from explorer.solver.searches import Search
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace, flood
from explorer.words import shortened


class Facts:
    """The lesson's parser has made sure that a step uses only the facts that its scene has."""

    def __init__(self, step: LessonStep) -> None:
        self._step, self._scene = step, step.scene
        self._known: dict[str, int] = {}
        self._results: dict[Search | None, Snapshot] = {}

    def result(self, search: Search | None = None) -> Snapshot:
        """Of the scene's search, or of another."""
        if search not in self._results:
            self._results[search] = Trace(self._scene, search).finish()
        return self._results[search]

    def number(self, fact: str) -> int:
        if fact not in self._known:
            self._known[fact] = self._work_out(fact)
        return self._known[fact]

    def _work_out(self, fact: str) -> int:
        scene = self._scene
        numbers: dict[str, Callable[[], int | None]] = {
            "size": lambda: scene.size,
            "squares": lambda: scene.board.open_count,
            "jumps": lambda: len(scene.board.moves_from(self.result().sides[Side.START].origin)),
            "reached": lambda: self.result().reached,
            "farthest": lambda: flood(scene, self.result().sides[Side.START].origin).deepest,
            "next_layer": lambda: len(NextLayer(Trace(scene), self._step.layer or 0).answer),
            "routes": lambda: Routes(self.result()).finish().count,
            "meeting": lambda: len(self.result().meeting),
            "moves": lambda: self.result().moves,
            "from_start": lambda: self.result().sides[Side.START].depth(self.result().meeting[0]),
            "from_end": lambda: self.number("moves") - self.number("from_start"),
            "other_moves": lambda: self.result(self._step.compare).moves,
            "other_reached": lambda: self.result(self._step.compare).reached,
            "percent": lambda: round(100 * self.number("reached") / self.number("other_reached")),
        }
        return numbers[fact]() or 0

    def fill(self, text: str) -> str:
        """The text with each {fact} replaced by its value."""
        ends = {"start": self._scene.start, "end": self._scene.end}

        def value(fact: str) -> str:
            square = ends.get(fact)
            return self._scene.name(square) if square else shortened(self.number(fact))

        return PLACEHOLDER.sub(lambda match: value(match[1]), text)
