"""The record of a textbook search, on any graph. A node can be added twice, and taken in any order."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from explorer.board.board import Mask
from explorer.board.cells import Squares
from explorer.board.graph import Graph, Node, Nodes, Side
from explorer.solver.events import ADD, END_OF_LAYER, TAKE, Event, Events
from explorer.solver.searches import Frontier, Search
from explorer.solver.textbook.tools import Estimate
from explorer.trace.guard import checked, fault_in
from explorer.trace.snapshot import NEVER, Ending, Entry, Question, SideSnapshot
from explorer.trace.work import ARRAYS, EVENT, LAYER_EVENT, LOOP, PLAIN_JUMP

NOWHERE = -1  # the end of a flood
RETURN = "return"  # the kind of the event that stands for a search's return


def _view(numbers: "array[int]") -> Nodes:
    """Return a view for NumPy, which must not be kept: the array could no longer grow."""
    return np.frombuffer(numbers, np.int32)


def _by_node(estimates: Nodes) -> Estimate:
    plain = estimates.data  # quicker for plain Python
    return lambda node: plain[node]  # twice as quick as its __getitem__


class EventLog:
    """One side's entries and takes, as flat arrays."""

    def __init__(self, graph: Graph, origin: Node, search: Search, estimates: Nodes | None = None) -> None:
        self.graph, self.search, self.estimates = graph, search, estimates
        # By entry. A parent is an entry too, and the origin is its own.
        self.nodes, self.parents, self.depths = array("I", [origin]), array("I", [0]), array("I", [0])
        self.earlier = array("I", [NEVER])  # the same node's entry before this one
        self.taken_at = array("I", [NEVER])  # how many takes came before its own
        self.later = array("I")  # the same node's next entry
        self.repeats = array("I")  # the entries that have an earlier one
        # By take.
        self.takes = array("I")  # its entry
        self.added = array("I", [1])  # how many entries there are before it, and after the last
        # By node: its first entry, that one's depth, and its last entry.
        self.firsts, self.first_depths = np.full((2, graph.node_limit), NEVER, np.int32)
        self.lasts = array("I", [NEVER]) * graph.node_limit
        self.lasts[origin] = 0
        self.index()

    def record(self, take: Event, steps: int, events: Iterator[Event]) -> Event:
        """Log this take and up to so many steps of its side, and return the event after them.

        Every event passes through this loop, so it makes no calls that it can do without.
        """
        nodes, parents, depths, takes, added = [], [], [], [], []  # a list grows faster than an array
        earlier, taken_at, lasts = self.earlier, self.taken_at, self.lasts
        (kind, node, side), entries = take, len(self.nodes)
        for taken in range(len(self.takes), len(self.takes) + steps):
            entry = parent = lasts[node]
            if entry == NEVER or earlier[entry] != NEVER:
                entry = self._next_entry(node)
            taken_at[entry] = taken
            takes.append(entry)
            for kind, node, number in events:
                if kind is not ADD:
                    break
                nodes.append(node)
                parents.append(parent)
                depths.append(number)
                earlier.append(lasts[node])
                taken_at.append(NEVER)
                lasts[node] = entries
                entries += 1
            added.append(entries)
            if kind is not TAKE or number != side:
                break
        self.nodes.fromlist(nodes)
        self.parents.fromlist(parents)
        self.depths.fromlist(depths)
        self.takes.fromlist(takes)
        self.added.fromlist(added)
        return kind, node, number

    def _next_entry(self, node: Node) -> int:
        """Return the entry that leaves when this node is taken: a queue's oldest, and else the newest."""
        entry, found = self.lasts[node], NEVER
        while entry != NEVER and (found == NEVER or self.search.frontier is Frontier.QUEUE):
            if self.taken_at[entry] == NEVER:
                found = entry
            entry = self.earlier[entry]
        if found == NEVER:
            raise LookupError(f"the search takes {self.graph.name(node)}, which it has not added")
        return found

    def by_entry(self) -> tuple[Nodes, Nodes]:
        return _view(self.nodes), _view(self.parents)

    def index(self) -> None:
        """Work out what follows from the new entries, for many of them at once."""
        if len(self.later) == len(self.nodes):
            return
        new = np.arange(len(self.later), len(self.nodes), dtype=np.int32)
        self.later.frombytes(np.full_like(new, NEVER).tobytes())
        earlier = _view(self.earlier)[new]
        is_first = earlier == NEVER
        firsts, repeats = new[is_first], new[~is_first]
        nodes = _view(self.nodes)[firsts]
        self.firsts[nodes], self.first_depths[nodes] = firsts, _view(self.depths)[firsts]
        _view(self.later)[earlier[~is_first]] = repeats
        self.repeats.frombytes(repeats.tobytes())


class EventRecorder:
    """Runs a textbook search. It reads one event ahead, as only that shows that a step is over."""

    def __init__(self, search: Search, question: Question, checks: bool) -> None:
        """To check each event is too slow for large boards."""
        graph, start, end = question.graph, question.start, NOWHERE if question.end is None else question.end
        self._search, self._end = search, end
        self.ending: Ending | None = None
        self.turn_ends, self.start_takes = array("I", [0]), array("I", [0])
        self.estimates = estimates = search.estimator(graph, end) if search.estimator else None
        origins = {Side.START: start, Side.END: end}
        self._logs = {side: EventLog(graph, origins[side], search, estimates) for side in search.sides}
        estimate = () if estimates is None else (_by_node(estimates),)
        self._route: list[Node] | None = None
        self._fault, events = "", search.textbook(graph, start, end, *estimate)
        self._events = self._to_its_return(checked(events, graph) if checks else events)
        self._event_work = LAYER_EVENT if search.has_layers else EVENT
        self._step_work = graph.most_moves * PLAIN_JUMP
        self._steps, self._ahead = 0, next(self._events)
        if not self._is_ahead(TAKE):
            self.ending = self._ending(Side.START)

    def _to_its_return(self, events: Events) -> Iterator[Event]:
        try:
            self._route = yield from events
        except Exception as error:  # the code is there to be changed, so it can fail in any way
            self._fault = fault_in(self._search, error)
        yield RETURN, 0, 0

    def _is_ahead(self, kind: str) -> bool:
        return self._ahead[0] is kind

    def pull(self, turns: int, budget: int) -> int:
        """Record so many turns, and return the work. The budget may stop it in the middle of a layer."""
        last_turn, work, side = len(self.turn_ends) + turns, 0, Side.START
        while self._is_ahead(TAKE) and len(self.turn_ends) < last_turn and work < budget:
            steps = max(1, (budget - work) // (2 * self._event_work + self._step_work))
            if not self._search.has_layers:
                steps = min(steps, last_turn - len(self.turn_ends))
            _, _, side_number = self._ahead
            side = self._search.sides[side_number]
            work += self._record(steps, side)
        for log in self._logs.values():
            log.index()
        if not self._is_ahead(TAKE):
            self.ending = self._ending(side)
        return ARRAYS + work

    def _record(self, most_steps: int, side: Side) -> int:
        """Record some steps of one side, and the turns that they end. Return the work."""
        log = self._logs[side]
        takes, entries = len(log.takes), len(log.nodes)
        self._ahead = log.record(self._ahead, most_steps, self._events)
        steps, start_takes = len(log.takes) - takes, len(self._logs[Side.START].takes)
        self._steps += steps
        if not self._search.has_layers:  # each step is a turn
            self.turn_ends.extend(range(self._steps - steps + 1, self._steps + 1))
            own = range(start_takes - steps + 1, start_takes + 1)
            self.start_takes.extend(own if side is Side.START else [start_takes] * steps)
        elif not self._is_ahead(TAKE):
            self.turn_ends.append(self._steps)
            self.start_takes.append(start_takes)
        if self._is_ahead(END_OF_LAYER):
            self._ahead = next(self._events)
        return LOOP + steps * self._step_work + (steps + len(log.nodes) - entries) * self._event_work

    def _ending(self, last_side: Side) -> Ending:
        """Return the ending. Its moves are the depths that the search told, so a changed search shows."""
        sides = {side: self.side_after(side, len(log.takes)) for side, log in self._logs.items()}
        route, last, other = self._route, sides[last_side], sides.get(last_side.other)
        if route is None:
            ran_out = last_side.other if other and last.waiting and not other.waiting else last_side
            return Ending(None, np.empty(0, np.intp), ran_out, fault=self._fault)
        meeting: Nodes = np.array([self._end])
        if other:
            meeting = last.added_after(0).cells
            meeting = meeting[other.holds(meeting)]
        depth = int(np.min(sum(side.depths_of(meeting) for side in sides.values())))
        return Ending(len(route) - 1 if self._search.counts_costs else depth, meeting, route=np.array(route))

    def side_after(self, side: Side, taken: int) -> SideSnapshot:
        """Return the side as it stood when it had taken so many nodes."""
        return EventSide(self._logs[side], taken)


class EventSide(SideSnapshot):
    """A log at one step. Its arrays are made only for a snapshot that is looked at."""

    _log: EventLog

    def __init__(self, log: EventLog, taken: int, added: int | None = None) -> None:
        self._log, self.graph, self.origin_node = log, log.graph, log.nodes[0]
        self.taken, self.added = taken, added or log.added[taken]
        self.reached = self.added - bisect_left(log.repeats, self.added)

    def _so_far(self, by_entry: "array[int]") -> Nodes:
        return _view(by_entry)[: self.added]

    def _latest(self, nodes: Nodes) -> Nodes:
        entries: Nodes = _view(self._log.lasts)[nodes]
        while (to_come := entries >= self.added).any():
            entries[to_come] = _view(self._log.earlier)[entries[to_come]]
        return entries

    @cached_property
    def _is_latest(self) -> Mask:
        return self._so_far(self._log.later) >= self.added

    @cached_property
    def deepest(self) -> int:
        return int(self._so_far(self._log.depths).max())

    @cached_property
    def _waiting(self) -> Nodes:
        log = self._log
        entries = np.flatnonzero(self._so_far(log.taken_at) >= self.taken)
        if log.search.frontier is not Frontier.PRIORITY_QUEUE:
            return entries[::-1] if log.search.frontier is Frontier.STACK else entries
        costs = _view(log.depths)[entries] * log.search.counts_costs
        estimates = 0 if log.estimates is None else log.estimates[_view(log.nodes)[entries]]
        ties = _view(log.nodes)[entries] if log.graph.ties_by_name else -costs
        return entries[np.lexsort((ties, costs + estimates))]  # stable, so the oldest wins a tie

    def waiting_entries(self) -> Nodes:
        return self._waiting

    @cached_property
    def reached_nodes(self) -> Nodes:
        log = self._log
        return np.delete(self._so_far(log.nodes), _view(log.repeats)[: self.added - self.reached])

    def reached_node(self, number: int) -> Node:
        """A table wants only a few of what may be a million."""
        repeats = self._log.repeats
        return self._log.nodes[
            number + bisect_right(range(len(repeats)), number, key=lambda at: repeats[at] - at)
        ]

    @cached_property
    def _stale_takes(self) -> Nodes:
        """The numbers of the takes that were skipped, in rising order."""
        log = self._log
        repeats = _view(log.repeats)[: self.added - self.reached]
        is_queue = log.search.frontier is Frontier.QUEUE
        takes = _view(log.taken_at)[repeats if is_queue else _view(log.earlier)[repeats]]
        repeats, takes = repeats[takes < self.taken], takes[takes < self.taken]
        return np.sort(takes if is_queue else takes[repeats < _view(log.added)[takes]])

    @property
    def taken_nodes(self) -> Nodes:
        log = self._log
        return _view(log.nodes)[np.delete(_view(log.takes)[: self.taken], self._stale_takes)]

    def history(self, node: Node) -> list[Entry]:
        entries, number = [], int(self._log.firsts[node])
        while number < self.added:
            entries.append(self.entry(number))
            number = self._log.later[number]
        return entries

    def take_number(self, entry: Entry) -> int:
        take = self._log.taken_at[entry.number]
        if take >= self.taken:
            return 0
        before, up_to = self._stale_takes.searchsorted([take, take + 1]).tolist()
        return take + 1 - int(before) if before == up_to else 0

    @cached_property
    def fringe(self) -> Nodes:
        log = self._log
        return self._so_far(log.nodes).compress((self._so_far(log.taken_at) >= self.taken) & self._is_latest)

    def entry(self, number: int) -> Entry:
        log = self._log
        node, earlier = log.nodes[number], log.earlier[number]
        is_queue = log.search.frontier is Frontier.QUEUE
        return Entry(
            node,
            self.graph.place(node),
            log.depths[number],
            number,
            estimate=0 if log.estimates is None else int(log.estimates[node]),
            earlier_depth=None if earlier == NEVER else log.depths[earlier],
            is_stale=earlier != NEVER if is_queue else log.later[number] < self.added,
        )

    @property
    def last_entry(self) -> Entry | None:
        return self.entry(self._log.takes[self.taken - 1]) if self.taken else None

    def layer(self, depth: int) -> Squares:
        chosen = (self._so_far(self._log.depths) == depth) & self._is_latest
        return Squares(self.graph, self._so_far(self._log.nodes)[chosen])

    def layer_sizes(self) -> Nodes:
        return np.bincount(self._so_far(self._log.depths)[self._is_latest], minlength=self.deepest + 1)

    def waits(self, nodes: Nodes) -> Mask:
        return _view(self._log.taken_at)[self._latest(nodes)] >= self.taken

    def depths_of(self, nodes: Nodes) -> Nodes:
        depths, held = np.full(nodes.shape, NEVER, np.int32), self.holds(nodes)
        depths[held] = _view(self._log.depths)[self._latest(nodes[held])]
        return depths
