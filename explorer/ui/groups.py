"""Commands under their headings, shared out over columns."""

from collections.abc import Sequence
from itertools import product

from explorer.ui.widgets import Command, Group

Row = Command | Group  # the latter is a heading


def in_columns(commands: Sequence[Command], across: int) -> list[list[Row]]:
    """Return columns that are as short as they can be with every group whole."""
    groups: list[list[Row]] = [
        [group, *members] for group in Group if (members := [one for one in commands if one.group is group])
    ]

    def shared_out(places: Sequence[int]) -> list[list[Row]]:
        columns: list[list[Row]] = [[] for _ in range(across)]
        for rows, place in zip(groups, places, strict=True):
            columns[place] += rows
        return [column for column in columns if column]

    ways = map(shared_out, product(range(across), repeat=len(groups)))
    return min(ways, key=lambda columns: max(map(len, columns)))
