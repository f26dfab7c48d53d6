"""A textbook search's own source, for the code pane."""

import inspect
from functools import cache
from pathlib import PurePath
from typing import NamedTuple

from explorer.solver.searches import Search


class Listing(NamedTuple):
    file: str
    first_line: int
    lines: tuple[str, ...]


@cache
def listing_of(search: Search) -> Listing:
    lines, first = inspect.getsourcelines(search.textbook)
    return Listing(PurePath(inspect.getfile(search.textbook)).name, first, tuple(map(str.rstrip, lines)))
