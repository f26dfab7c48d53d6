"""A trace read at one step. Every picture, caption and game is a function of a snapshot."""

from abc import ABC, abstractmethod
from array import array
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from explorer.board.board import Board, Mask
from explorer.board.cells import Squares
from explorer.board.graph import Graph, Node, Nodes, Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.solver.listing import live_lines
from explorer.solver.searches import Search

NEVER = 2**31 - 1  # the depth of a node that has not been reached
LONGEST_POINTED_WAY = 5000  # a maze's way back can be millions of squares


class Question(NamedTuple):
    """What a search is asked. With no end, it floods the graph."""

    graph: Graph
    start: Node
    end: Node | None = None
    scene: Scene | None = None  # that it came from, if any. No search reads it

    @classmethod
    def of(cls, scene: Scene) -> "Question":
        """Return a scene's question. An attacked end is no node, so a flood shows how far the piece gets."""
        if scene.start is None:
            raise InputError("a search needs a start")
        graph = scene.graph
        end = graph.node_at(scene.end) if scene.end and graph.is_open(scene.end) else None
        return cls(graph, graph.node_at(scene.start), end, scene)


class Entry(NamedTuple):
    """One joining of a frontier. A node that is added twice has two."""

    node: Node
    square: Square  # the node's place
    depth: int  # the moves so far or, in a search that counts costs, the cost so far
    number: int  # from 0, in the order of joining
    estimate: int = 0
    earlier_depth: int | None = None  # of the node's entry before this one
    is_stale: bool = False  # whether another entry of the node leaves first, so that this one is skipped

    def key(self, search: Search) -> int:
        """Return what a priority queue orders it by."""
        return self.depth * search.counts_costs + self.estimate


class Log(Protocol):
    """What every record of one side holds. It may tell of steps that a snapshot has not come to."""

    firsts: Nodes  # by node: its first entry, or NEVER
    first_depths: Nodes  # by node: that entry's depth

    def by_entry(self) -> tuple[Nodes, Nodes]:
        """Return each entry's node, and its parent's entry. These are views, which must not be kept."""


class SideSnapshot(ABC):
    """What one side has done by one step. The methods that take many nodes are for drawing quickly."""

    graph: Graph
    origin_node: Node
    taken: int  # how many entries have left the frontier
    added: int  # how many have joined it, the origin included
    reached: int  # how many different nodes those are
    _log: Log
    _pointed: tuple[Square, Squares] | None = None

    @property
    @abstractmethod
    def deepest(self) -> int:
        """The highest depth of any entry."""

    @property
    @abstractmethod
    def fringe(self) -> Nodes:
        """The nodes for which `waits` holds, in any order."""

    @abstractmethod
    def entry(self, number: int) -> Entry:
        """Return the entry that joined after so many had."""

    @abstractmethod
    def waiting_entries(self) -> Nodes:
        """Return the numbers of the entries that wait, the next to be taken first."""

    @property
    @abstractmethod
    def reached_nodes(self) -> Nodes:
        """In the order in which they were first added."""

    def reached_node(self, number: int) -> Node:
        """Return one of `reached_nodes`."""
        return int(self.reached_nodes[number])

    @property
    @abstractmethod
    def taken_nodes(self) -> Nodes:
        """In the order of taking, without stale entries."""

    @abstractmethod
    def history(self, node: Node) -> list[Entry]:
        """Return the node's entries, the oldest first."""

    @abstractmethod
    def take_number(self, entry: Entry) -> int:
        """Return its place in `taken_nodes`, from 1, or 0 if it is not there."""

    @property
    @abstractmethod
    def last_entry(self) -> Entry | None:
        """The entry that was taken last."""

    @abstractmethod
    def layer(self, depth: int) -> Squares:
        """Return the squares at this depth, in the order of joining."""

    @abstractmethod
    def layer_sizes(self) -> Nodes:
        """Return how many squares each depth has."""

    @abstractmethod
    def waits(self, nodes: Nodes) -> Mask:
        """Return which of these reached nodes have not been taken yet."""

    @abstractmethod
    def depths_of(self, nodes: Nodes) -> Nodes:
        """Return their depths, with NEVER for one that is not reached or is off the board."""

    @abstractmethod
    def _latest(self, nodes: Nodes) -> Nodes:
        """Return the latest entries of reached nodes. A node stands as that entry says."""

    @property
    def board(self) -> Board:
        """The graph, for what can only be drawn on a board."""
        assert isinstance(self.graph, Board)
        return self.graph

    @property
    def origin(self) -> Square:
        return self.graph.place(self.origin_node)

    @property
    def waiting(self) -> int:
        return self.added - self.taken

    @property
    def frontier(self) -> Squares:
        """The squares that wait, the next to be taken first."""
        return Squares(self.graph, self._log.by_entry()[0][self.waiting_entries()])

    def waiting_at(self, place: int) -> Entry:
        """Return the entry at this place in `frontier`."""
        return self.entry(int(self.waiting_entries()[place]))

    def added_after(self, entries: int) -> Squares:
        """Return the squares that joined after so many had."""
        return Squares(self.graph, self._log.by_entry()[0][entries : self.added].copy())

    def holds(self, nodes: Nodes) -> Mask:
        """Return which of these nodes are reached."""
        return self._log.firsts.take(nodes, mode="clip") < self.added

    def first_depths(self) -> Nodes:
        """Return, by node, the depth at which it is first reached. That may tell of later steps too."""
        return self._log.first_depths

    def parents_of(self, nodes: Nodes) -> Nodes:
        """Return the parents of reached nodes. The origin is its own."""
        all_nodes, parents = self._log.by_entry()
        return all_nodes.take(parents[self._latest(nodes)], mode="clip")

    def parent_of(self, entry: Entry) -> Node:
        nodes, parents = self._log.by_entry()
        return int(nodes.take(parents[entry.number], mode="clip"))

    def area(self, rows: slice, columns: slice) -> tuple[Mask, Nodes]:
        """Return which squares of a part of a board are reached, and their first depths, indexed [y, x]."""
        log, grid = self._log, self.board.grid
        return grid(log.firsts)[rows, columns] < self.added, grid(log.first_depths)[rows, columns]

    def way_back(self, square: Square, limit: int = NEVER) -> Squares:
        """Return a reached square, its parent, and so on to the origin or for `limit` squares."""
        nodes, parents = self._log.by_entry()
        entry = int(self._latest(np.array([self.graph.node_at(square)]))[0])
        way, parent_of = array("i", [entry]), parents.data  # plain integers are quicker to follow
        for _ in range(limit - 1):
            if not entry or entry == parent_of[entry]:  # a program may have many starts
                break
            way.append(entry := parent_of[entry])
        return Squares(self.graph, nodes[np.asarray(way)])

    def layer_size(self, depth: int) -> int:
        return len(self.layer(depth))

    def layer_waits(self, depth: int) -> bool:
        """Return whether any square of this depth is in the frontier."""
        return bool(self.waits(self.layer(depth).cells).any())

    def depth(self, square: Square) -> int | None:
        depth = int(self.depths_of(np.array([self.graph.node_at(square)]))[0])
        return None if depth == NEVER else depth

    def pointed_way(self, square: Square) -> Squares:
        """Return the near end of its way back. It is kept, as the pointer rests for many frames."""
        if not self._pointed or self._pointed[0] != square:
            self._pointed = square, self.way_back(square, LONGEST_POINTED_WAY)
        return self._pointed[1]


class Ending(NamedTuple):
    """How a search has ended."""

    moves: int | None  # None for no route
    meeting: Nodes
    ran_out: Side | None = None
    route: Nodes | None = None  # that a textbook search has returned
    fault: str = ""  # why it stopped, if someone has changed its code and it fails


@dataclass(frozen=True, eq=False)
class Snapshot:
    question: Question
    search: Search
    sides: dict[Side, SideSnapshot]
    step: int
    turn: int  # the one that the step belongs to, from 1; 0 before the first step
    side: Side  # whose turn that is
    added: Squares  # by this step
    meeting: Squares  # the squares that both sides hold, or the end once a single side has it
    at: Callable[[int], "Snapshot"]  # the same search at an earlier step
    estimates: Nodes | None = None  # by node, if the search has them
    ending: Ending | None = None  # only past the last step, so that no picture can give the answer away

    @property
    def graph(self) -> Graph:
        return self.question.graph

    @property
    def board(self) -> Board:
        """The graph, for what can only be drawn on a board."""
        return self.sides[Side.START].board

    @property
    def scene(self) -> Scene:
        """Only for a search that was given a scene."""
        assert self.question.scene
        return self.question.scene

    @property
    def done(self) -> bool:
        return self.ending is not None

    @property
    def moves(self) -> int | None:
        return self.ending.moves if self.ending else None

    @property
    def ran_out(self) -> Side | None:
        return self.ending.ran_out if self.ending else None

    @property
    def line(self) -> int:
        """The number of the line in the search's listing that did this step's work."""
        lines = live_lines(self.search)
        if self.done and self.moves is None:
            return 0 if self.fault else lines.no_route
        if self.done:
            return lines.found if self.taken else lines.found_at_once
        if self.step:
            return lines.add if self.added else lines.take
        return 1

    @property
    def fault(self) -> str:
        return self.ending.fault if self.ending else ""

    @property
    def two_sided(self) -> bool:
        return len(self.sides) > 1

    @property
    def current(self) -> Square | None:
        """The square that this step took."""
        entry = self.current_entry
        return entry.square if entry else None

    @property
    def current_entry(self) -> Entry | None:
        return None if self.done else self.sides[self.side].last_entry

    @property
    def added_entries(self) -> list[Entry]:
        side = self.sides[self.side]
        return [side.entry(number) for number in range(side.added - len(self.added), side.added)]

    @property
    def shows_costs(self) -> bool:
        """Whether its depths are costs, and differ from moves."""
        return self.search.counts_costs and self.graph.has_costs

    @property
    def taken(self) -> int:
        return sum(side.taken for side in self.sides.values())

    @property
    def reached(self) -> int:
        """How many different nodes."""
        twice = len(self.meeting) if self.two_sided else 0
        return sum(side.reached for side in self.sides.values()) - twice

    def origin_name(self, side: Side) -> str:
        return self.graph.name(self.sides[side].origin_node)

    def route_by_parents(self) -> Squares:
        """Return the route that the search itself has found. It is empty while there is none."""
        if not self.ending or self.moves is None:
            return self.meeting[:0]
        if self.ending.route is not None:
            return Squares(self.graph, self.ending.route)
        first, *rest = (side.way_back(self.meeting[0]).cells for side in self.sides.values())
        return Squares(self.graph, np.concatenate([first[::-1], *(way[1:] for way in rest)]))
