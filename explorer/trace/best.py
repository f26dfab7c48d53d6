"""The true answers, to hold a search's route against: the fewest moves, and the least cost."""

from explorer.board.side import Side
from explorer.solver.searches import ASTAR, BIDIRECTIONAL, Promise
from explorer.trace.snapshot import Snapshot
from explorer.trace.trace import Trace
from explorer.trace.work import Task


class Best:
    """What the search promises is taken from its result. For the rest, `find` runs one that promises it."""

    def __init__(self, result: Snapshot) -> None:
        self._scene, promise = result.scene, result.search.promise
        has_fewest = promise is Promise.FEWEST_MOVES or (
            promise is Promise.LEAST_COST and not result.shows_costs
        )
        self.moves = result.moves if has_fewest else None
        self.cost = _cost(result) if promise is Promise.LEAST_COST else None

    def find(self) -> Task:
        """For a scene that has a route."""
        if self.moves is None:
            trace = Trace(self._scene, BIDIRECTIONAL)
            yield from trace.pulls()
            self.moves = trace.latest.moves
        if self.cost is None and self._scene.costs:
            trace = Trace(self._scene, ASTAR)
            yield from trace.pulls()
            self.cost = _cost(trace.latest)


def _cost(result: Snapshot) -> int | None:
    return result.sides[Side.START].depth(result.meeting[0]) if result.meeting else None
