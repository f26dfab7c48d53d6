"""The lines of a Python program that a mistake may point to. Each is 0 where it is not clear."""

import ast
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

from explorer.programs.following.notes import Item
from explorer.programs.source import Source

Node = TypeVar("Node", bound=ast.AST)
_ORDER = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class Landmarks:
    def __init__(self, source: Source | None) -> None:
        self._nodes = source.nodes if source else []

    def _all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self._nodes if isinstance(node, kind)]

    def _loops_around(self, line: int) -> list[ast.For | ast.While]:
        """Returns the loops that hold a line, the outermost first."""
        loops = (node for node in self._nodes if isinstance(node, ast.For | ast.While))
        return [loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]

    def _loop_body(self, line: int) -> list[ast.stmt]:
        """Returns the statements of the innermost loop around a line."""
        return loops[-1].body if (loops := self._loops_around(line)) else []

    def _tables(self) -> list[ast.List | ast.Tuple | ast.Set]:
        """Returns the literals that could be tables of jumps."""
        literals = {
            node: _numbers(node) for node in self._nodes if isinstance(node, ast.List | ast.Tuple | ast.Set)
        }
        return [
            node
            for node, numbers in literals.items()
            if len(numbers) >= 3 and -4 <= min(numbers) <= 0 and max(numbers) <= 4 and len(set(numbers)) > 1
        ]

    def is_in_the_loop(self, line: int, other: int) -> bool:
        """Returns whether a line is in the innermost loop around the other."""
        return any(loop in self._loops_around(line) for loop in self._loops_around(other)[-1:])

    def may_leave_the_loop(self, take_line: int, result_line: int) -> bool:
        """Returns whether the search has answered from inside its loop, or can break out of it."""
        loops = self._loops_around(take_line)[-1:]
        exits = any("exit" in _last_name(call.func) for call in _within(loops, ast.Call))
        return exits or bool(_within(loops, ast.Break)) or self.is_in_the_loop(result_line, take_line)

    def answers_early(self, line: int) -> bool:
        """Returns whether the recursive function on this line tests what its own calls return."""
        functions = [node for node in self._all(ast.FunctionDef) if node.lineno == line]
        tests = [*(node.test for node in _within(functions, ast.If)), *_within(functions, ast.BoolOp)]
        return any(_last_name(call.func) in (functions[0].name, "any") for call in _within(tests, ast.Call))

    def jumps(self, wanted: set[Item], count: int, false: Item | None = None) -> list[int]:
        """Returns the table of so many jumps, if it lacks a wanted one or holds the false one."""
        tables = sorted(self._tables(), key=lambda table: (table.lineno, table.col_offset))
        tables = [table for table in tables if len(_numbers(table)) >= count - 1][:2]
        contents = [_numbers(table) for table in tables]
        readings = [set(zip(numbers[::2], numbers[1::2], strict=False)) for numbers in contents]
        readings += [set(pairwise(numbers)) for numbers in contents if len(numbers) == count + 1]
        readings += [set(zip(*contents, strict=False))] if len(contents) == 2 else []
        if any(wanted <= jumps and false not in jumps for jumps in readings):
            return []
        rows = [row.lineno for table in tables for row in table.elts if tuple(_numbers(row)) == false]
        uneven = [table for table in tables if sum(_numbers(table))]
        return rows[:1] or sorted({table.lineno for table in uneven or tables})

    def short_loop(self, add_line: int, jumps: int) -> int:
        """Returns a loop that does not get to all of the jumps, by its range or by a slice."""
        loops = self._loops_around(add_line)
        if not loops or not isinstance(loop := loops[-1], ast.For):
            return 0
        limits = [_numbers(limit) for limit in getattr(loop.iter, "args", ())]
        is_range = _last_name(getattr(loop.iter, "func", loop)) == "range"
        is_nested = len(loops) > 1 and isinstance(loops[-2], ast.For)
        is_short = is_range and all(limits) and limits not in ([[jumps]], [[0], [jumps]]) and not is_nested
        is_short |= isinstance(loop.iter, ast.Tuple | ast.List) and len(loop.iter.elts) < jumps
        return loop.lineno if is_short or _within([loop.iter], ast.Slice) else 0

    def landing(self, add_line: int) -> list[int]:
        """Returns the lines on which a jump is added to a square."""
        assignments = (node for node in self._loop_body(add_line) if isinstance(node, ast.Assign))
        return [node.lineno for node in assignments if node.lineno < add_line and _within([node], ast.BinOp)][
            :2
        ]

    def first_count(self, take_line: int, result_line: int) -> int:
        """Returns the one line, just before the search, that gives something the value 1."""
        if any(node.lineno == result_line for node in self._all(ast.BinOp)):
            return 0
        loops = self._loops_around(take_line)
        begin = next((loop.lineno for loop in reversed(loops) if isinstance(loop, ast.While)), take_line)
        values = [node.value for node in self._all(ast.Assign)]
        for node in self._nodes:
            values += getattr(node, "values", getattr(node, "elts", []))[-1:]
        lines = {
            value.lineno for value in values if begin - 6 <= value.lineno < begin and _numbers(value) == [1]
        }
        return _only(lines - {table.lineno for table in self._tables()})

    def hasty_break(self, add_line: int) -> int:
        """Returns a `break` that leaves the loop over the jumps when one of them fails the bounds."""
        tests = (
            node
            for node in _within(self._loops_around(add_line)[-1:], ast.If)
            if _compares(node.test, _ORDER)
        )
        branches = (node for test in tests for node in (*test.body[:1], *test.orelse))
        return next((node.lineno for node in branches if isinstance(node, ast.Break)), 0)

    def end_test(self, take_line: int) -> int:
        """Returns the one test for equality that ends the search."""
        tests = _within(self._loops_around(take_line)[-1:], ast.If)
        leaving = (node for node in tests if isinstance(node.body[-1], ast.Return | ast.Break))
        return _only(node.lineno for node in leaving if _compares(node.test, (ast.Eq, ast.Is)))

    def bounds(self, add_line: int) -> int:
        """Returns the one test that compares two values with limits: in the add's loop, or else anywhere."""
        lines = {test.lineno for test in self._all(ast.BoolOp) if _compares(test, _ORDER) >= 2}
        return _only({line for line in lines if self.is_in_the_loop(line, add_line)} or lines)

    def tight_bounds(self, add_line: int) -> int:
        """Returns the test of the bounds, if it may leave out an edge: it has a 1, or lets no 0 through."""
        line = self.bounds(add_line)
        tests = [node for node in self._all(ast.BoolOp) if node.lineno == line]
        return (
            line
            if any(re.search(r"\b1\b|\b0 (<|>=) | (>|<=) 0\b", ast.unparse(test)) for test in tests)
            else 0
        )

    def signs_let_through(self, add_line: int) -> list[tuple[int, str]]:
        """Returns each test on the way to the add that asks for one sign: its line, and that sign."""
        around = (node for node in self._all(ast.If) if node.lineno <= add_line <= (node.end_lineno or 0))
        tests = [(node.test, ast.Eq) for node in around]
        skips = (
            node
            for node in _within(self._loop_body(add_line), ast.If)
            if isinstance(node.body[0], ast.Continue)
        )
        return [
            (test.lineno, str(sign.value))
            for whole, operator in (*tests, *((node.test, ast.NotEq) for node in skips))
            for test in _within([whole], ast.Compare)
            if isinstance(test.ops[0], operator)
            and isinstance(sign := test.comparators[0], ast.Constant)
            and isinstance(sign.value, str)
        ]

    def calls_of(self, name: str) -> int:
        """Returns in how many places a function calls itself."""
        functions = [node for node in self._all(ast.FunctionDef) if node.name == name]
        return sum(_last_name(call.func) == name for call in _within(functions, ast.Call))

    def filled(self, name: str) -> int:
        """Returns the last line that puts something into a row of this table."""
        rows = (node.value for node in self._all(ast.Attribute) if node.attr in ("append", "add"))
        cells = (node.value for node in self._all(ast.Subscript) if isinstance(node.ctx, ast.Store))
        lines = (
            row.lineno
            for row in (*rows, *cells)
            if isinstance(row, ast.Subscript) and _last_name(row.value) == name
        )
        return max(lines, default=0)

    @property
    def has_no_lower_bound(self) -> bool:
        """Whether it tests the bounds, but compares nothing with 0 or -1."""
        tests = [node for node in self._all(ast.Compare) if isinstance(node.ops[0], _ORDER)]
        sides = (side for test in tests for side in (test.left, *test.comparators))
        return len(tests) > 1 and not any(_numbers(side) in ([0], [-1]) for side in sides)

    @property
    def has_a_heap(self) -> bool:
        return any(_last_name(node) in ("heappop", "PriorityQueue") for node in self._nodes)

    def tests_before(self, add_line: int) -> list[int]:
        """Returns the tests in the add's loop that come before it."""
        return [node.lineno for node in _within(self._loop_body(add_line), ast.If) if node.lineno <= add_line]

    def kept_between_runs(self) -> int:
        """Returns where a function first uses a table that is made outside it, and that it changes."""
        outer = {_last_name(node.targets[0]) for node in self._all(ast.Assign) if not node.col_offset}
        for function in self._all(ast.FunctionDef):
            own = {_last_name(node.targets[0]) for node in _within([function], ast.Assign)}
            stores = (node for node in _within([function], ast.Subscript) if isinstance(node.ctx, ast.Store))
            changed = {_last_name(getattr(node.value, "value", node.value)) for node in stores} & outer - own
            if uses := [node.lineno for node in _within([function], ast.Name) if node.id in changed]:
                return min(uses)
        return 0

    def line_with(self, text: str) -> int:
        """Returns the first line with a string that holds this text."""
        return min((node.lineno for node in self._all(ast.Constant) if text in str(node.value)), default=0)

    def odd_depth(self, add_line: int) -> int:
        """Returns the line that gives a new square its depth, if nothing in the add's loop adds 1."""
        body = self._loop_body(add_line)
        sums = [
            node for node in _within(body, ast.BinOp) if isinstance(node.op, ast.Add) and _numbers(node.right)
        ]
        if sums:
            return 0 if any(_numbers(node.right) == [1] for node in sums) else sums[0].lineno
        for node in _within(body, ast.Assign):
            if isinstance(node.targets[0], ast.Subscript) and isinstance(node.value, ast.Subscript):
                return node.lineno
        return 0

    def list_lookup(self) -> tuple[int, str] | None:
        """Returns the line in a loop that asks whether something is in a growing list, and that list."""
        methods = (call.func for call in self._all(ast.Call) if isinstance(call.func, ast.Attribute))
        lists = {_last_name(method.value) for method in methods if method.attr == "append"} - {""}
        for node in self._all(ast.Compare):
            name = _last_name(node.comparators[0])
            if (
                isinstance(node.ops[0], ast.In | ast.NotIn)
                and name in lists
                and self._loops_around(node.lineno)
            ):
                return node.lineno, name
        return None

    def made_jumps(self, add_line: int) -> int:
        """Returns where the jumps of the add's loop are worked out, if they are not written out."""
        names = {_last_name(getattr(loop, "iter", loop)) for loop in self._loops_around(add_line)[-1:]} - {""}
        computed = (node for node in self._all(ast.Assign) if not _numbers(node.value))
        return _only(node.lineno for node in computed if _last_name(node.targets[0]) in names)

    def grid(self, name: str) -> int:
        """Returns where the rows of this grid are made."""
        made = [node for node in self._all(ast.Assign) if name in map(_last_name, node.targets)]
        lines = [node.lineno for node in made if isinstance(node.value, ast.BinOp)]
        appends = (node for node in self._all(ast.Attribute) if node.attr == "append")
        lines += [node.lineno for node in appends if _last_name(node.value) == name]
        return max(lines or [node.lineno for node in made], default=0)

    def counter(self, result_line: int) -> tuple[str, int]:
        """Returns the name on that line that is counted up, and the one line that does so."""
        names = {node.id for node in self._all(ast.Name) if node.lineno == result_line}
        rises = [node for node in self._all(ast.AugAssign) if _numbers(node.value) == [1]]
        rises = [node for node in rises if _last_name(node.target) in names]
        return (_last_name(rises[0].target), rises[0].lineno) if len(rises) == 1 else ("", 0)


def _within(trees: Iterable[ast.AST], kind: type[Node]) -> list[Node]:
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]


def _only(lines: Iterable[int]) -> int:
    return found[0] if len(found := list(lines)) == 1 else 0


def _compares(test: ast.expr, operators: tuple[type[ast.cmpop], ...]) -> int:
    """Returns how many of a test's comparisons use one of these operators."""
    return sum(isinstance(node.ops[0], operators) for node in _within([test], ast.Compare))


def _last_name(node: ast.AST) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _numbers(node: ast.expr) -> list[int]:
    """Returns the whole numbers of a literal, however it is nested."""
    if isinstance(node, ast.List | ast.Tuple | ast.Set):
        parts = [_numbers(part) for part in node.elts]
        return [number for part in parts for number in part] if all(parts) else []
    with suppress(ValueError, TypeError):
        value = ast.literal_eval(node)
        return [value] if type(value) is int else []
    return []
