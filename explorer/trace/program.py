"""The trace of a user's program, which has run elsewhere and is told to us when it is over."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from explorer.board.cells import Squares
from explorer.board.graph import Graph, Node, Nodes, Side
from explorer.board.scene import Scene
from explorer.solver.searches import BFS, BOTH_SIDES, ONE_SIDE, Promise, Search
from explorer.trace.events import EventLog, EventSide
from explorer.trace.snapshot import NEVER, Question, SideSnapshot, Snapshot

# A node, its parent's place in the list, its depth, and the steps at which it is added and taken, or NEVER.
# A start is its own parent.
Joining = tuple[Node, int, int, int, int]


class _Record:
    def __init__(self, graph: Graph, search: Search, joinings: Sequence[Joining]) -> None:
        nodes, parents, depths, self._added_at, taken_at = np.array(joinings, np.int32).T
        takes = np.argsort(taken_at, kind="stable")[: np.count_nonzero(taken_at != NEVER)]
        self._take_steps, numbers = taken_at[takes], np.full_like(nodes, NEVER)
        numbers[takes] = np.arange(len(takes))
        log = self._log = EventLog(graph, int(nodes[0]), search)
        log.nodes, log.parents, log.depths, log.taken_at, log.takes = map(
            _plain, (nodes, parents, depths, numbers, takes)
        )
        log.first_depths[nodes[0]] = depths[0]
        for entry, node in enumerate(log.nodes[1:], 1):
            log.earlier.append(log.lasts[node])
            log.lasts[node] = entry
        log.index()

    def at(self, step: int) -> SideSnapshot:
        taken, added = (
            int(steps.searchsorted(step, "right")) for steps in (self._take_steps, self._added_at)
        )
        return EventSide(self._log, taken, max(1, added))


def _plain(numbers: Nodes) -> "array[int]":
    return array("I", numbers.astype(np.uint32).tobytes())


class ProgramTrace:
    """It takes any order of events, as a faulty search keeps no rules. A side may have many starts."""

    def __init__(self, scene: Scene, joinings: Mapping[Side, Sequence[Joining]]) -> None:
        sides, graph = BOTH_SIDES if len(joinings) > 1 else ONE_SIDE, scene.graph
        self._question = (
            Question.of(scene) if scene.start else Question(graph, joinings[Side.START][0][0], None, scene)
        )
        self._search = replace(BFS, promise=Promise.NOTHING, sides=sides, has_layers=False, twin=None)
        self._records = {side: _Record(graph, self._search, joinings[side]) for side in sides}

    def at(self, step: int) -> Snapshot:
        sides = {side: record.at(step) for side, record in self._records.items()}
        none = Squares(self._question.graph, np.empty(0, np.intp))
        return Snapshot(self._question, self._search, sides, step, step, Side.START, none, none, self.at)
