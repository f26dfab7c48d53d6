"""Runs a textbook search that a student may have changed, and says where it went wrong."""

import inspect
import traceback
from pathlib import PurePath

from explorer.board.graph import Graph, Node
from explorer.solver.events import ADD, Events
from explorer.solver.searches import Search
from explorer.trace.snapshot import NEVER

SPARE_EVENTS = 100_000


def fault_in(search: Search, error: Exception) -> str:
    """Return the error, after the search's file and its line there."""
    file = inspect.getfile(search.textbook)
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    line = f", line {lines[-1]} in an editor" if lines else ""  # the code pane has numbers of its own
    return f"{PurePath(file).name}{line}: {type(error).__name__}: {error}"


def checked(events: Events, graph: Graph) -> Events:
    """Pass the events on. One that no record could hold is an error at the search's own yield."""
    # A right search adds a node once for each edge at most, and takes it as often.
    most = SPARE_EVENTS + 2 * graph.node_limit * (1 + graph.most_moves)
    for _ in range(most):
        try:
            kind, _, number = event = next(events)
        except StopIteration as returned:
            route: list[Node] | None = returned.value
            return route
        if kind is ADD and not (isinstance(number, int) and 0 <= number < NEVER):
            events.throw(ValueError(f"a depth must be a whole number from 0, not {number}"))
        yield event
    events.throw(RuntimeError("the search goes on without end"))
    return None
