"""The lines of a Python program that a mistake may point to. Each is 0 where it is not clear."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from explorer.board.pieces import Jump

_ORDER = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class Landmarks:
    def __init__(self, tree: ast.Module | None) -> None:
        self._nodes = list(ast.walk(tree)) if tree else []

    def _tables(self) -> Iterator[ast.List | ast.Tuple | ast.Set]:
        for node in self._nodes:
            if isinstance(node, ast.List | ast.Tuple | ast.Set):
                numbers = _numbers(node)
                if len(numbers) >= 6 and min(numbers) < 0 and max(map(abs, numbers)) <= 4:
                    yield node

    def jumps(self, jump: Jump | None = None) -> int:
        """The table of jumps or, if it has several lines, the one with this jump."""
        tables = list(self._tables())
        rows = (row for table in tables for row in table.elts if jump and _numbers(row) == list(jump))
        return next((row.lineno for row in rows), min((table.lineno for table in tables), default=0))

    def bounds(self) -> int:
        """The one test that compares at least two values with limits."""
        lines = set()
        for node in self._nodes:
            if isinstance(node, ast.BoolOp):
                tests = [it for it in ast.walk(node) if isinstance(it, ast.Compare)]
                if sum(isinstance(it.ops[0], _ORDER) for it in tests) >= 2:
                    lines.add(node.lineno)
        return lines.pop() if len(lines) == 1 else 0

    def grid(self, name: str) -> int:
        """Where the rows of this grid are made."""
        found = []
        for node in self._nodes:
            if isinstance(node, ast.Assign) and name in map(_last_name, node.targets):
                found.append((isinstance(node.value, ast.BinOp), node.lineno))
            elif isinstance(node, ast.Attribute) and (_last_name(node.value), node.attr) == (name, "append"):
                found.append((True, node.lineno))
        return max(found, default=(False, 0))[1]

    def counter(self, result_line: int) -> tuple[str, int]:
        """The name on that line that is counted up, and the one line that does so."""
        names = {it.id for it in self._nodes if isinstance(it, ast.Name) and it.lineno == result_line}
        rises = [
            (_last_name(node.target), node.lineno)
            for node in self._nodes
            if isinstance(node, ast.AugAssign)
            and _last_name(node.target) in names
            and _numbers(node.value) == [1]
        ]
        return rises[0] if len(rises) == 1 else ("", 0)


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _numbers(node: ast.expr) -> list[int]:
    """Of a literal, however it is nested."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        parts = [_numbers(part) for part in node.elts]
        return [number for part in parts for number in part] if all(parts) else []
    with suppress(ValueError, TypeError):
        value = ast.literal_eval(node)
        return [value] if type(value) is int else []
    return []
