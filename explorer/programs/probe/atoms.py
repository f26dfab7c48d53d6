"""A program's values as plain numbers and strings. None of the program's own code runs for that."""

from __future__ import annotations

import re
from collections import deque
from typing import Any

SCALARS = frozenset((int, str, float, bool))
WHOLE, ENDS = 16, 4  # a longer sequence is a path, of which so many parts are kept at each end
DEEPEST = 3
MOST_CELLS = 1_100_000
_SEQUENCES = (tuple, list, deque)
_objects: dict[int, tuple[object, list[Any]]] = {}
_TWO_NUMBERS = re.compile(r"\(?(-?[0-9]{1,9})[ ,:_]+(-?[0-9]{1,9})\)?")


def atoms_of(item: Any, level: int = 0, owner: type | None = None) -> list[Any]:
    """Returns an item flattened. An object's links to others of its class are left out."""
    kind = type(item)
    if kind is str:
        pair = _TWO_NUMBERS.fullmatch(item)
        return [int(pair[1]), int(pair[2])] if pair else [item[-80:]]
    if kind in SCALARS:
        return [item]
    if kind is complex:
        return [round(item.real), round(item.imag)]
    if item is None or kind is owner or level > DEEPEST or isinstance(item, set) or callable(item):
        return []
    if kind.__module__ == "numpy":
        return atoms_of(item.tolist(), level) if item.size <= WHOLE else []
    if isinstance(item, frozenset):
        return ["".join(sorted(str(atom) for part in item for atom in atoms_of(part, level + 1)))]
    if isinstance(item, _SEQUENCES):
        parts: Any = (
            item if len(item) <= WHOLE else [item[place] for place in (*range(ENDS), *range(-ENDS, 0))]
        )
    elif isinstance(item, dict):
        parts = item.values() if len(item) <= WHOLE and not owner else ()
    else:
        return _as_first_seen(item, level)
    return [atom for part in parts for atom in atoms_of(part, level + 1, owner)]


def _as_first_seen(item: Any, level: int) -> list[Any]:
    """An object may be changed while it waits, as by `node.seen = True`, and is still the same one."""
    if id(item) not in _objects:
        atoms = [atom for part in _fields(item) for atom in atoms_of(part, level + 1, type(item))]
        _objects[id(item)] = item, atoms
    return _objects[id(item)][1]


def _fields(item: Any) -> Any:
    try:
        return object.__getattribute__(item, "__dict__").values()
    except AttributeError:
        return [getattr(item, name, None) for name in getattr(type(item), "__slots__", ())]


def cells_in(table: Any) -> int:
    """Returns about how many values it holds, or 0 if it can be neither a grid nor a graph."""
    if isinstance(table, (set, frozenset)):
        return len(table)
    if isinstance(table, dict):
        return len(table) + sum(len(row) for row in table.values() if isinstance(row, (list, dict, set)))
    if isinstance(table, (list, tuple)) or getattr(table, "ndim", 0) == 2:
        return sum(len(row) + 1 for row in table if hasattr(type(row), "__len__"))
    return 0


def rows_of(table: Any) -> list[Any]:
    """Returns each key's atoms with its row: a string, a list of values or of their atoms, or one value."""
    if isinstance(table, (set, frozenset)):
        return [[atoms_of(key), True] for key in table]
    pairs = table.items() if isinstance(table, dict) else enumerate(table)
    return [[atoms_of(key), _row(row)] for key, row in pairs]


def _row(row: Any) -> Any:
    row = row.tolist() if type(row).__module__ == "numpy" else row
    if row is None or type(row) in SCALARS:
        return row
    if isinstance(row, dict):
        return [atoms_of(pair) for pair in row.items()]
    if not isinstance(row, (*_SEQUENCES, set, frozenset, bytes, bytearray)):
        return None
    if SCALARS.issuperset(map(type, row)):
        return list(row)
    return [part if part is None or type(part) in SCALARS else atoms_of(part) for part in row]
