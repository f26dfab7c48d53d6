"""The trace of a user's program, which has run elsewhere and is told to us a step at a time."""

from array import array
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from explorer.board.cells import Squares
from explorer.board.graph import Node, Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.solver.searches import BFS, BOTH_SIDES, ONE_SIDE, Promise
from explorer.trace.events import EventLog, EventSide
from explorer.trace.snapshot import NEVER, Question, SideSnapshot, Snapshot


class ProgramTrace:
    """It takes any order of events, as a faulty search keeps no rules. It may have many starts."""

    def __init__(self, scene: Scene, origins: Mapping[Side, Square]) -> None:
        """The first start of each side waits from the beginning."""
        sides, self._graph = BOTH_SIDES if len(origins) > 1 else ONE_SIDE, scene.graph
        nodes = {side: self._graph.node_at(origins[side]) for side in sides}
        self._question = (
            Question.of(scene) if scene.start else Question(self._graph, nodes[Side.START], None, scene)
        )
        self._search = replace(BFS, promise=Promise.NOTHING, sides=sides, has_layers=False, twin=None)
        self._logs = {side: EventLog(self._graph, node, self._search) for side, node in nodes.items()}
        self._counts = {side: array("I") for side in sides}  # by step: the takes, and the entries

    def take(self, side: Side, node: Node) -> None:
        log = self._logs[side]
        entry = log.lasts[node]
        if entry != NEVER and log.taken_at[entry] == NEVER:
            log.taken_at[entry] = len(log.takes)
            log.takes.append(entry)

    def add(self, side: Side, node: Node, parent: Node | None, depth: int) -> None:
        """The parent has been added. A start has none."""
        log = self._logs[side]
        lasts, entry = log.lasts, len(log.nodes)
        if parent is None and entry == 1 and node == log.nodes[0]:
            log.depths[0] = log.first_depths[node] = depth
            return
        log.parents.append(entry if parent is None else lasts[parent])
        log.earlier.append(lasts[node])
        lasts[node] = entry
        log.nodes.append(node)
        log.depths.append(depth)
        log.taken_at.append(NEVER)

    def end_step(self) -> None:
        for side, log in self._logs.items():
            self._counts[side].extend((len(log.takes), len(log.nodes)))

    def finish(self) -> None:
        for log in self._logs.values():
            log.index()

    def at(self, step: int) -> Snapshot:
        sides: dict[Side, SideSnapshot] = {
            side: EventSide(log, *self._counts[side][2 * step : 2 * step + 2])
            for side, log in self._logs.items()
        }
        none = Squares(self._graph, np.empty(0, np.intp))
        return Snapshot(self._question, self._search, sides, step, step, Side.START, none, none, self.at)
