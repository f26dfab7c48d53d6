"""Trace tables, as exam papers have them. Rows are made only when asked for: there may be a million."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.own_graph import OwnGraph
from explorer.solver.searches import Frontier
from explorer.trace.snapshot import Entry, Snapshot
from explorer.words import ordinal

UNREACHED, NOTHING = "∞", "–"
MOST_LISTED = 26 * 26  # nodes of a graph or a board. On a larger one a frontier is only counted
_FRONTIERS = {Frontier.QUEUE: "Queue", Frontier.STACK: "Stack", Frontier.PRIORITY_QUEUE: "Priority queue"}


class Cell(NamedTuple):
    text: str
    struck: tuple[str, ...] = ()  # its earlier values, the oldest first


class Row(NamedTuple):
    cells: list[Cell]
    is_lit: bool = False  # whether this step has changed it


class Column(NamedTuple):
    heading: str
    share: float  # of the width
    is_quiet: bool = False
    keeps_end: bool = False  # of a list that is too long, and not its beginning


class Table(NamedTuple):
    columns: list[Column]
    size: int
    row: Callable[[int], Row]
    busy: int  # the row that should be in view

    def window(self, room: int, first: int | None = None) -> range:
        """Return so many of its rows: from the first that is asked for, or else around the busy one."""
        first = self.busy - room * 2 // 3 if first is None else first
        first = max(0, min(first, self.size - room))
        return range(first, min(self.size, first + room))


def table_of(snapshot: Snapshot) -> Table:
    """Return a row for each node where the search counts costs, and else one for each step."""
    return _by_node(snapshot) if snapshot.search.counts_costs else _by_step(snapshot)


def _previous(snapshot: Snapshot, side: Side, entry: Entry) -> str:
    return snapshot.graph.name(snapshot.sides[side].parent_of(entry)) if entry.number else ""


def _changes(values: Sequence[str]) -> Cell:
    return Cell(values[-1] or NOTHING, tuple(values[:-1]))


def _by_node(snapshot: Snapshot, is_plain: bool = False) -> Table:
    """A plain one has numbers that a spreadsheet can read."""
    graph, searched = snapshot.graph, snapshot.sides[Side.START]
    is_own = isinstance(graph, OwnGraph)  # then every node has a row, and else those that are reached
    size = graph.node_limit if is_own else searched.reached
    changed, estimates = snapshot.added.cells.tolist(), snapshot.estimates
    columns = [Column("Node", 1 + len(graph.widest_name) / 5), Column("Distance", 2.2)]
    columns.append(Column("Previous", 1.7 + len(graph.widest_name) / 3))
    if estimates is not None:
        columns += Column("Estimate", 1.7), Column("Total", 2.0)
    columns.append(Column("Taken", 1.3, is_quiet=True))

    def written(cost: int) -> str:
        return graph.written(cost).replace(",", "") if is_plain else graph.written(cost)

    def row(number: int) -> Row:
        history = searched.history(node := number if is_own else searched.reached_node(number))
        cells = [
            Cell(graph.name(node)),
            _changes([written(entry.depth) for entry in history] or [UNREACHED]),
            _changes([_previous(snapshot, Side.START, entry) for entry in history] or [""]),
        ]
        if estimates is not None:
            totals = [written(entry.depth + entry.estimate) for entry in history]
            cells += Cell(written(int(estimates[node]))), _changes(totals or [UNREACHED])
        takes = [
            str(take) if is_plain else ordinal(take)
            for entry in history
            if (take := searched.take_number(entry))
        ]
        return Row([*cells, Cell(", ".join(takes))], node in changed)

    last = searched.last_entry.node if searched.last_entry else searched.origin_node
    busy = max(changed, default=last) if is_own else size
    return Table(columns, size, row, busy)


def _names(squares: Squares) -> str:
    """If any node has a space in its name, every list has commas."""
    graph = squares.graph
    names = list(map(graph.short_name, squares.cells.tolist()))
    known = [vertex.name for vertex in graph.vertices] if isinstance(graph, OwnGraph) else names
    return (", " if any(" " in name for name in known) else " ").join(names) or NOTHING


def _lists(snapshot: Snapshot) -> tuple[str, str]:
    """Return the frontier and the visited nodes of the side whose turn it is. A stack marks what it takes."""
    searched = snapshot.sides[snapshot.side]
    is_stack = snapshot.search.frontier is Frontier.STACK
    if snapshot.graph.open_count > MOST_LISTED:
        return f"{searched.waiting:,} waiting", "" if is_stack else f"{searched.reached:,}"
    visited = searched.taken_nodes if is_stack else searched.reached_nodes
    return _names(searched.frontier), _names(Squares(snapshot.graph, visited))


def _by_step(snapshot: Snapshot) -> Table:
    frontier, wide = snapshot.search.frontier, len(snapshot.graph.widest_name) / 6
    heading = "Stack, top first" if frontier is Frontier.STACK else _FRONTIERS[frontier]
    columns = [Column("Step", 1.0, is_quiet=True), Column("Taken", 1.3 + wide)]
    columns += Column(heading, 3.0), Column("Visited", 3.4, keeps_end=True)
    if snapshot.two_sided:
        columns.insert(1, Column("From", 1.1 + wide, is_quiet=True))

    def row(step: int) -> Row:
        then = snapshot.at(step)
        entry, origin = then.current_entry, then.origin_name(then.side)
        name = then.graph.name(entry.node) if entry else NOTHING
        taken = Cell("", (name,)) if entry and entry.is_stale else Cell(name)
        cells = [Cell(str(step)), *([Cell(origin)] if then.two_sided else []), taken]
        return Row([*cells, *map(Cell, _lists(then))], step == snapshot.step)

    return Table(columns, snapshot.taken + 1, row, snapshot.taken)


def plain_rows(snapshot: Snapshot) -> Iterator[list[str]]:
    """Yield the table for a spreadsheet, its headings first. It begins with node, distance and previous."""
    return _plain_by_node(snapshot) if snapshot.search.counts_costs else _plain_by_step(snapshot)


def _plain_by_node(snapshot: Snapshot) -> Iterator[list[str]]:
    table = _by_node(snapshot, is_plain=True)
    yield [*(column.heading.lower() for column in table.columns), "earlier distances", "earlier previous"]
    for number in range(table.size):
        name, *cells = table.row(number).cells
        texts = ["" if cell.text in (UNREACHED, NOTHING) else cell.text for cell in cells]
        earlier = (" → ".join(cell.struck) for cell in cells[:2])
        yield [name.text, *texts, *earlier]


def _plain_by_step(snapshot: Snapshot) -> Iterator[list[str]]:
    """Stale entries are left out. The nodes that were not taken come last, with no step."""
    graph, frontier, sides = snapshot.graph, _FRONTIERS[snapshot.search.frontier].lower(), snapshot.two_sided
    yield ["node", "distance", "previous", *["from"] * sides, "step", frontier, "visited"]

    def begun(side: Side, entry: Entry) -> list[str]:
        origin = [snapshot.origin_name(side)] * sides
        return [graph.name(entry.node), str(entry.depth), _previous(snapshot, side, entry), *origin]

    for step in range(1, snapshot.taken + 1):
        then = snapshot.at(step)
        if (entry := then.current_entry) and not entry.is_stale:
            lists = ("" if text == NOTHING else text for text in _lists(then))
            yield [*begun(then.side, entry), str(step), *lists]
    for side, searched in snapshot.sides.items():
        for entry in map(searched.entry, searched.waiting_entries().tolist()):
            if not entry.is_stale:
                yield [*begun(side, entry), "", "", ""]
    for node in range(graph.node_limit) if isinstance(graph, OwnGraph) else ():
        if not any(searched.history(node) for searched in snapshot.sides.values()):
            yield [graph.name(node), *[""] * (5 + sides)]
