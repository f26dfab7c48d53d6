"""A textbook search's own source: the lines that the code pane shows and lights, and a copy to take away."""

import ast
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from explorer.solver.searches import Search
from explorer.solver.textbook import tools

EXAMPLE = '''class Graph:
    """Nodes and one-way edges, given as {node: {next node: cost}}."""

    ties_by_name = True

    def __init__(self, edges):
        self.edges = edges

    def moves_from(self, node):
        return sorted(self.edges.get(node, {}))

    def moves_to(self, node):
        return sorted(first for first in self.edges if node in self.edges[first])

    def cost(self, first, second):
        return self.edges[first][second]


if __name__ == "__main__":
    graph = Graph({"A": {"B": 1, "C": 4}, "B": {"C": 1}, "C": {"D": 1}, "D": {}})
'''
EXAMPLE_ESTIMATES = '    estimates = {"A": 2, "B": 2, "C": 1, "D": 0}\n'


class Listing(NamedTuple):
    file: str
    lines: tuple[str, ...]


class LiveLines(NamedTuple):
    """The numbers of the lines of a listing that do each kind of work."""

    take: int
    add: int
    found_at_once: int  # returns a route before anything is taken
    found: int
    no_route: int


@cache
def listing_of(search: Search) -> Listing:
    """Return the search's function as a student would write it, with no yields and no annotations."""
    lines = tuple(line for line in _unannotated(search.textbook) if not _is_yield(line))
    return Listing(PurePath(inspect.getfile(search.textbook)).name, lines)


@cache
def live_lines(search: Search) -> LiveLines:
    """Return which lines to light. A yield tells of the line before it."""
    number, told, returns = 0, {}, []
    for line in map(str.strip, _unannotated(search.textbook)):
        number += not _is_yield(line)
        if event := re.match(r"yield (\w+)", line):
            told[event[1]] = number
        elif line.startswith("return") and not line.startswith("return None"):
            returns.append(number)
    return LiveLines(told["take"], told["add"], returns[0], returns[-1], no_route=number)


def copyable(search: Search) -> str:
    """Return the listing as a Python file that runs alone, with all that it uses and a small example."""
    code = "\n".join(listing_of(search).lines)
    for tool in (tools.PriorityQueue, tools.route_via, tools.route_to):  # each before those that it uses
        if tool.__name__ in code:
            code = "\n".join([code, "", "", *_unannotated(tool)])
    imports = {
        "deque": "from collections import deque\n",
        "heappush": "from heapq import heappop, heappush\n",
        ", inf)": "from math import inf\n",
    }
    head = "".join(line for name, line in imports.items() if name in code)
    if about := inspect.getdoc(inspect.getmodule(search.textbook)):
        head = f'"""{about}\n"""\n\n{head}'
    example, arguments = EXAMPLE, 'graph, "A", "D"'
    if search.estimator:
        example, arguments = example + EXAMPLE_ESTIMATES, f"{arguments}, estimates.get"
    example += f"    print({search.textbook.__name__}({arguments}))\n"
    return "\n\n\n".join(filter(None, (head.strip(), code, example)))


def _is_yield(line: str) -> bool:
    return line.lstrip().startswith("yield ")


def _unannotated(definition: Callable[..., object]) -> list[str]:
    """Return the lines of a function or a class, with its comments but without its annotations."""
    source = inspect.getsource(definition)
    lines, cuts = source.splitlines(), []
    for node in ast.walk(ast.parse(source)):
        if annotation := getattr(node, "annotation", None) or getattr(node, "returns", None):
            cuts.append((annotation.lineno - 1, annotation.col_offset, annotation.end_col_offset))
    for row, first, stop in sorted(cuts, reverse=True):
        line = lines[row].encode()  # the tree counts its columns in bytes
        lines[row] = (line[:first].rstrip(b" :->") + line[stop:]).decode()
    return [line.replace(" = ", "=") if line.lstrip().startswith("def ") else line for line in lines]
