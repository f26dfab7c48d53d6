"""The lines of a Python program that a mistake may point to. Each is 0 where it is not clear."""

import ast
from collections.abc import Iterator
from contextlib import suppress

from explorer.board.pieces import KNIGHT, Jump
from explorer.programs.source import Source

_ORDER = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_HALF = sorted(dx for dx, _ in KNIGHT.jumps)


class Landmarks:
    def __init__(self, source: Source | None) -> None:
        self._nodes = source.nodes if source else []

    def _tables(self) -> Iterator[ast.List | ast.Tuple | ast.Set]:
        for node in self._nodes:
            if isinstance(node, ast.List | ast.Tuple | ast.Set):
                numbers = _numbers(node)
                if len(numbers) >= 6 and min(numbers) < 0 and max(map(abs, numbers)) <= 4:
                    yield node

    def jumps(self, jump: Jump | None = None) -> list[int]:
        """The table of jumps, if something is wrong with it. Of a long one, the line with this jump."""
        tables = sorted(self._tables(), key=lambda table: (table.lineno, table.col_offset))[:2]
        numbers = [_numbers(table) for table in tables]
        in_halves = len(numbers) == 2 and set(zip(*numbers, strict=False))
        in_pairs = [set(zip(it[::2], it[1::2], strict=False)) for it in numbers]
        if set(KNIGHT.jumps) in (in_halves, *in_pairs):
            return []
        rows = [row.lineno for table in tables for row in table.elts if jump and _numbers(row) == list(jump)]
        uneven = [table.lineno for table, it in zip(tables, numbers, strict=True) if sorted(it) != _HALF]
        return rows[:1] or sorted(set(uneven or [table.lineno for table in tables]))

    def short_loop(self, add_line: int) -> int:
        """A loop that does not get to all of the jumps, by its range or by a slice."""
        for loop in (it for it in self._loops_around(add_line)[-1:] if isinstance(it, ast.For)):
            limits = [_numbers(it) for it in getattr(loop.iter, "args", ())]
            is_short = (
                _last_name(getattr(loop.iter, "func", loop)) == "range"
                and all(limits)
                and limits not in ([[8]], [[0], [8]])
            )
            is_outer = len(self._loops_around(add_line)) > 1 and isinstance(
                self._loops_around(add_line)[-2], ast.For
            )
            if (is_short and not is_outer) or any(isinstance(it, ast.Slice) for it in ast.walk(loop.iter)):
                return loop.lineno
        return 0

    def landing(self, add_line: int) -> list[int]:
        """Where a jump is added to a square."""
        nodes = (node for loop in self._loops_around(add_line)[-1:] for node in loop.body)
        sums = (
            it
            for it in nodes
            if isinstance(it, ast.Assign) and any(isinstance(n, ast.BinOp) for n in ast.walk(it))
        )
        return [node.lineno for node in sums if node.lineno < add_line][:2]

    def first_count(self, take_line: int, result_line: int) -> int:
        """The one line, just before the search, that gives something the value 1."""
        if any(isinstance(it, ast.BinOp) and it.lineno == result_line for it in self._nodes):
            return 0
        loops = self._loops_around(take_line)
        begin = next((loop.lineno for loop in reversed(loops) if isinstance(loop, ast.While)), take_line)
        lines = set()
        for node in self._nodes:
            parts = (
                [node.value]
                if isinstance(node, ast.Assign)
                else getattr(node, "values", getattr(node, "elts", []))[-1:]
            )
            lines |= {it.lineno for it in parts if begin - 6 <= it.lineno < begin and _numbers(it) == [1]}
        tables = {table.lineno for table in self._tables()}
        return min(lines - tables) if len(lines - tables) == 1 else 0

    def _loops_around(self, line: int) -> list[ast.For | ast.While]:
        """The outermost first."""
        loops = (node for node in self._nodes if isinstance(node, ast.For | ast.While))
        return [loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]

    def is_in_the_loop(self, line: int, other: int) -> bool:
        """In the innermost one around the other line."""
        return any(loop in self._loops_around(line) for loop in self._loops_around(other)[-1:])

    def _tests_in_the_loop(self, line: int) -> list[ast.If]:
        loops = self._loops_around(line)[-1:]
        return [node for loop in loops for node in ast.walk(loop) if isinstance(node, ast.If)]

    def hasty_break(self, add_line: int) -> int:
        """A `break` that leaves the loop over the jumps when one of them fails the bounds."""
        tests = (it for it in self._tests_in_the_loop(add_line) if _compares(it.test, _ORDER))
        breaks = (node for it in tests for node in (*it.body[:1], *it.orelse) if isinstance(node, ast.Break))
        return next((node.lineno for node in breaks), 0)

    def end_test(self, take_line: int) -> int:
        """The one test for equality that ends the search."""
        lines = [
            it.lineno
            for it in self._tests_in_the_loop(take_line)
            if _compares(it.test, (ast.Eq, ast.Is)) and isinstance(it.body[-1], ast.Return | ast.Break)
        ]
        return lines[0] if len(lines) == 1 else 0

    def bounds(self, add_line: int) -> int:
        """The one test that compares at least two values with limits: in the add's loop, or else anywhere."""
        tests = (node for node in self._nodes if isinstance(node, ast.BoolOp))
        lines = {test.lineno for test in tests if _compares(test, _ORDER) >= 2}
        lines = {line for line in lines if self.is_in_the_loop(line, add_line)} or lines
        return lines.pop() if len(lines) == 1 else 0

    def upper_bounds_only(self, add_line: int) -> int:
        """The test of the bounds, if nothing in the program is compared with 0 or -1."""
        tests = (
            node for node in self._nodes if isinstance(node, ast.Compare) and isinstance(node.ops[0], _ORDER)
        )
        has_lower = any(
            _numbers(side) in ([0], [-1]) for test in tests for side in (test.left, *test.comparators)
        )
        return 0 if has_lower else self.bounds(add_line)

    def odd_depth(self, add_line: int) -> int:
        """In the add's loop, where nothing adds 1: the line that gives a new square its depth."""
        nodes = [
            node for loop in self._loops_around(add_line)[-1:] for it in loop.body for node in ast.walk(it)
        ]
        sums = [
            it
            for it in nodes
            if isinstance(it, ast.BinOp) and isinstance(it.op, ast.Add) and _numbers(it.right)
        ]
        if any(_numbers(it.right) == [1] for it in sums):
            return 0
        copies = [
            it
            for it in nodes
            if isinstance(it, ast.Assign)
            and isinstance(it.targets[0], ast.Subscript)
            and isinstance(it.value, ast.Subscript)
        ]
        return next(iter([it.lineno for it in sums] + [it.lineno for it in copies]), 0)

    def list_lookup(self) -> tuple[int, str] | None:
        """The line inside a loop that asks whether something is in a list that grows, and the list's name."""
        lists = {
            _last_name(node.func.value)
            for node in self._nodes
            if isinstance(node, ast.Call)
            and isinstance(node.func, ast.Attribute)
            and node.func.attr == "append"
        }
        for node in self._nodes:
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
                name = _last_name(node.comparators[0])
                if name and name in lists and self._loops_around(node.lineno):
                    return node.lineno, name
        return None

    def made_jumps(self, add_line: int) -> int:
        """Where the jumps that the add's loop goes through are worked out, if they are not written out."""
        names = [_last_name(getattr(loop, "iter", loop)) for loop in self._loops_around(add_line)[-1:]]
        lines = [
            node.lineno
            for node in self._nodes
            if isinstance(node, ast.Assign)
            and not _numbers(node.value)
            and names[:1] == [_last_name(node.targets[0])] != [""]
        ]
        return lines[0] if len(lines) == 1 else 0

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


def _compares(test: ast.expr, operators: tuple[type[ast.cmpop], ...]) -> int:
    """How many times."""
    return sum(isinstance(it, ast.Compare) and isinstance(it.ops[0], operators) for it in ast.walk(test))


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
