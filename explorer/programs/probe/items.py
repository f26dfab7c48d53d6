"""The integers in an item of a frontier, whatever it is made of. Two of them may be a square."""

from __future__ import annotations

import re
from math import isfinite
from typing import Any

MOST = 8
DEEPEST = 3


def numbers_in(item: Any, level: int = 0) -> list[int]:
    if isinstance(item, (tuple, list)):
        if len(item) <= MOST and all(type(part) is int for part in item):
            return list(item)
        return _in_parts(item, level)
    if isinstance(item, bool) or item is None:
        return []
    if isinstance(item, int):
        return [int(item)]
    if isinstance(item, float):
        return [round(item) if isfinite(item) else 0]
    if isinstance(item, complex):
        return numbers_in((item.real, item.imag))
    if isinstance(item, str):
        return [int(digits) for digits in re.findall(r"-?[0-9]{1,9}", item[:80])][:MOST]
    if type(item).__module__ == "numpy":
        return numbers_in(item.tolist(), level) if getattr(item, "size", MOST + 1) <= MOST else []
    return _in_parts(_fields(item), level)


def _fields(item: Any) -> list[Any]:
    """Read past any property, so that none of the program's code runs. A parent is left out."""
    if isinstance(item, dict):
        return list(item.values()) if len(item) <= MOST else []
    try:
        fields = list(object.__getattribute__(item, "__dict__").values())
    except AttributeError:
        slots = getattr(type(item), "__slots__", ())
        fields = [getattr(item, name, None) for name in slots]
    return [field for field in fields if type(field) is not type(item)]


def _in_parts(parts: Any, level: int) -> list[int]:
    if not parts or level > DEEPEST:
        return []
    if all(isinstance(part, (tuple, list)) for part in (parts[0], parts[-1])) and _is_path(parts):
        parts = parts[0], parts[-1]  # so that its last square has the same place, however long it grows
    return [number for part in parts[:MOST] for number in numbers_in(part, level + 1)][:MOST]


def _is_path(parts: Any) -> bool:
    return len(parts) != 3 or isinstance(parts[1], (tuple, list))
