"""The numbers that a lesson quotes and asks for, each worked out by the solver when it is first needed."""

from collections.abc import Callable
from functools import cached_property

from explorer.features.lessons.format import PLACEHOLDER
from explorer.playback.solo import Solo
from explorer.questions.marking import next_layer
from explorer.solver.layer import Side
from explorer.solver.layered import bfs
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from explorer.words import shortened


class Facts:
    """The lesson's parser has made sure that a step uses only the facts that its scene has."""

    def __init__(self, step: LessonStep) -> None:
        self._step, self._scene = step, step.scene
        self._known: dict[str, int] = {}

    @cached_property
    def trace(self) -> Trace:
        return Trace(self._scene).finish()

    @cached_property
    def _other(self) -> Trace:
        return Trace(self._scene, self._step.compare).finish()

    def number(self, fact: str) -> int:
        if fact not in self._known:
            self._known[fact] = self._work_out(fact)
        return self._known[fact]

    def _work_out(self, fact: str) -> int:
        scene = self._scene
        numbers: dict[str, Callable[[], int | None]] = {
            "size": lambda: scene.size,
            "squares": lambda: scene.board.open_count,
            "jumps": lambda: len(scene.board.moves_from(self.trace.origins[Side.START])),
            "reached": lambda: self.trace.latest.reached,
            "farthest": lambda: max(
                layer.depth for layer in bfs(scene.board, self.trace.origins[Side.START])
            ),
            "next_layer": self._next_layer,
            "routes": lambda: Routes(self.trace).finish().count,
            "meeting": lambda: len(self.trace.meeting),
            "moves": lambda: self.trace.moves,
            "from_start": lambda: self.trace.latest.spans[Side.START].depth,
            "from_end": lambda: self.number("moves") - self.number("from_start"),
            "other_moves": lambda: self._other.moves,
            "other_reached": lambda: self._other.latest.reached,
            "percent": lambda: round(100 * self.number("reached") / self.number("other_reached")),
        }
        return numbers[fact]() or 0

    def _next_layer(self) -> int:
        return (
            0 if self._step.layer is None else len(next_layer(Solo(self._scene), self._step.layer)[2].answer)
        )

    def fill(self, text: str) -> str:
        """The text with each {fact} replaced by its value."""
        ends = {"start": self._scene.start, "end": self._scene.end}

        def value(fact: str) -> str:
            square = ends.get(fact)
            return self._scene.name(square) if square else shortened(self.number(fact))

        return PLACEHOLDER.sub(lambda match: value(match[1]), text)
