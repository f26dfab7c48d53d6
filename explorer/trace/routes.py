"""Every shortest route of a finished search: marked, counted and stepped through, but never listed."""

from collections.abc import Iterable

import numpy as np

from explorer.board.board import Board
from explorer.board.cells import Squares
from explorer.board.graph import Node, Nodes, Side
from explorer.solver import waves
from explorer.solver.waves import Many
from explorer.trace.best import Best
from explorer.trace.snapshot import Snapshot
from explorer.trace.work import ARRAYS, LOOP, PIECE, PLAIN_JUMP, Task, complete

MOST_TALLIES = 300 * 300  # nodes whose own counts are remembered; far out, each is a very long number
SHORTEST_RUN, LONGEST_RUN = 16, 2000  # moves along a corridor that are worked at once


class Routes:
    """The routes in the order of the graph's moves, one of them chosen. Pull `task` to fill it in.

    A search that does not find them all has only its own route, and no count. A *stage* is the nodes that
    the routes hold after so many moves. A thin one is worked in plain Python, and a wide one with NumPy.
    A stage of one node leaves no choice, so a corridor of them is passed in one go.
    """

    def __init__(self, result: Snapshot, with_best: bool = True) -> None:
        self._result, self.graph = result, result.graph
        self.moves = result.moves or 0
        self.best = Best(result)
        self.are_all = result.search.finds_all_routes and self.best.has_true_layers
        self.stages = np.zeros(self.graph.node_limit, np.int32)  # by node: 1 + its move on a route, or 0
        self.tallies: dict[Node, int] = {}  # the shortest routes from the start to there
        self.route = result.meeting[:0]
        self.cost = 0  # of that route
        self.number = 1  # of the chosen route
        self.count: int | None = None
        self.progress = 0.0
        self._stages = self.stages.data  # quicker for plain Python
        self._few = waves.FEW_JUMPS // max(1, self.graph.most_moves)
        self._node_work = LOOP // 3 + self.graph.most_moves * PLAIN_JUMP
        self._has_choice = bytearray(self.moves + 1)  # by move: whether its stage has several nodes
        self._nodes: Nodes = np.zeros(self.moves + 1, np.intp)  # by move: the node of the route being made
        self.task: Task | None = self._survey(with_best)

    @property
    def board(self) -> Board:
        """The graph, for what can only be drawn on a board."""
        return self._result.board

    def finish(self) -> "Routes":
        complete(self.task or iter(()))
        self.task = None
        return self

    def choose(self, direction: int) -> None:
        """Choose the next route (1) or the one before (-1), round and round. This, too, is a `task`."""
        if self.count and self.task is None:
            self.number = (self.number - 1 + direction) % self.count + 1
            self.task = self._choose(direction)

    def _take_route(self, route: Squares) -> None:
        self.route, self.cost = route, self.graph.route_cost(route.cells)

    def _survey(self, with_best: bool) -> Task:
        result = self._result
        if result.moves is None:
            self.count = 0
            return
        if self.are_all:
            for side in result.sides:
                yield from self._mark(side)
            yield from self._complete(0, 1)
            yield from self._count()
        else:
            yield PIECE * self.moves // 5000  # so that a long walk back has a frame to itself
            self._take_route(result.route_by_parents())
        if with_best:
            yield from self.best.find()

    def _mark(self, side: Side) -> Task:
        """Walk from the meeting back to one origin, through every node that is a move nearer to it."""
        graph, depths, from_start = self.graph, self._result.sides[side].first_depths(), side is Side.START
        moves_back = graph.moves_to if from_start else graph.moves_from
        nodes: Many = self._result.meeting.cells
        plain_depths, depth, run = depths.data, int(depths[nodes[0]]), 0
        while True:
            move = depth if from_start else self.moves - depth
            self._nodes[move], self._has_choice[move] = nodes[0], len(nodes) > 1
            self.stages[nodes] = 1 + move
            self.progress = 0.15 * (2 - from_start - depth / max(1, self.moves))
            run = run + 1 if len(nodes) == 1 else 0
            if not depth:
                return
            if run > SHORTEST_RUN and len(way := self._corridor(side, nodes[0], min(run, LONGEST_RUN))):
                ahead = np.arange(1, len(way) + 1)
                moves = move - ahead if from_start else move + ahead
                self._nodes[moves], self.stages[way] = way, 1 + moves
                nodes, depth, run = way[-1:], depth - len(way), run + len(way)
                yield 2 * ARRAYS + len(way) * (PLAIN_JUMP + 2 * graph.most_moves)
                continue
            depth -= 1
            if len(nodes) > self._few:
                yield ARRAYS + 2 * len(nodes) * graph.most_moves
                landings = self._jumps_back(side, np.asarray(nodes)).ravel()
                nodes = landings[depths.take(landings, mode="clip") == depth]
                nodes = nodes[self._standing_for(nodes) == np.arange(len(nodes))]
            else:
                yield LOOP + len(nodes) * self._node_work
                nearer = {
                    to for node in map(int, nodes) for to in moves_back(node) if plain_depths[to] == depth
                }
                nodes = list(nearer)

    def _jumps_back(self, side: Side, nodes: Nodes) -> Nodes:
        return self.graph.jumps_to(nodes) if side is Side.START else self.graph.jumps_from(nodes)

    def _corridor(self, side: Side, node: Node, most: int) -> Nodes:
        """Return up to so many nodes of the way back from this one, for as long as there is no other way."""
        own = self._result.sides[side]
        way, depths = own.way_back(self.graph.place(node), most).cells, own.first_depths()
        nearer = depths.take(self._jumps_back(side, way), mode="clip") == depths[way][:, None] - 1
        forks = np.flatnonzero(nearer.sum(axis=1) > 1)
        return way[1 : forks[0] + 1] if len(forks) else way[1:]

    def _standing_for(self, nodes: Nodes) -> Nodes:
        """Return, for each of the nodes, the one place among them that stands for it and for its repeats."""
        # Without sorting: the stages lend their room, and one of the places is written there last.
        stages = self.stages[nodes]
        self.stages[nodes] = np.arange(len(nodes), dtype=np.int32)
        places, self.stages[nodes] = self.stages[nodes], stages
        return places

    def _count(self) -> Task:
        """The routes to a node are the sum of the routes to the nodes before it."""
        nodes: Many = [self._result.question.start]
        counts: Many = [1]  # Python integers: 83 × 83 already overflows 64 bits
        move, most_moves = 0, self.graph.most_moves
        self._tally(nodes, counts)
        while move < self.moves:
            stop = min(move + LONGEST_RUN, self.moves) + 1
            choice = self._has_choice.find(True, move + 1, stop)
            if len(corridor := self._nodes[move + 1 : stop if choice < 0 else choice]):
                nodes, counts, move = corridor[-1:], [sum(counts)], move + len(corridor)
                self._tally(corridor, list(counts) * len(corridor))
                yield LOOP + len(corridor) * PLAIN_JUMP
            else:
                move, is_wide = move + 1, len(nodes) > self._few
                nodes, counts = (self._count_wide if is_wide else self._count_thin)(nodes, counts, 1 + move)
                self._tally(nodes, counts)
                bits = counts[0].bit_length()
                if is_wide:
                    yield 2 * ARRAYS + len(nodes) * most_moves * (6 + bits // 300)
                else:
                    yield LOOP + len(nodes) * (self._node_work + bits // 64)
            self.progress = 0.3 + 0.7 * move / self.moves
        self.count = sum(counts)

    def _count_thin(self, nodes: Many, counts: Many, stage: int) -> tuple[Many, Many]:
        """Return the nodes of the next stage, and their counts."""
        sums: dict[Node, int] = {}
        for node, count in zip(map(int, nodes), counts, strict=True):
            for landing in self.graph.moves_from(node):
                if self._stages[landing] == stage:
                    sums[landing] = sums.get(landing, 0) + count
        return list(sums), list(sums.values())

    def _count_wide(self, nodes: Many, counts: Many, stage: int) -> tuple[Many, Many]:
        """Return the same, by NumPy."""
        landings = self.graph.jumps_from(np.asarray(nodes)).ravel()
        jumps = (self.stages.take(landings, mode="clip") == stage).nonzero()[0]
        landings, sums = landings[jumps], np.asarray(counts, object)[jumps // self.graph.most_moves]
        places = self._standing_for(landings)
        leads = places == np.arange(len(landings))
        np.add.at(sums, places[~leads], sums[~leads])
        return landings[leads], sums[leads]

    def _tally(self, nodes: Many, counts: Iterable[int]) -> None:
        if len(self.tallies) < MOST_TALLIES:
            self.tallies.update(zip(map(int, nodes), counts, strict=True))

    def _choices(self, move: int, direction: int) -> list[Node]:
        """Return the nodes that this move can lead to, after the moves before it."""
        landings = self.graph.moves_from(int(self._nodes[move - 1]))
        return [landing for landing in landings if self._stages[landing] == 1 + move][::direction]

    def _choose(self, direction: int) -> Task:
        """Like an odometer: change the last move that can change, and reset the ones after it."""
        move = len(self._nodes)
        while (move := self._has_choice.rfind(True, 0, move)) > 0:
            choices = self._choices(move, direction)
            if self._nodes[move] != choices[-1]:
                self._nodes[move] = choices[choices.index(self._nodes[move]) + 1]
                break
            yield self._node_work
        yield from self._complete(max(0, move), direction)

    def _complete(self, move: int, direction: int) -> Task:
        """Make the first choice, or the last, at each move after this one."""
        while (move := self._has_choice.find(True, move + 1)) > 0:
            self._nodes[move] = self._choices(move, direction)[0]
            yield self._node_work
        self._take_route(Squares(self.graph, self._nodes.copy()))
