"""Rewrites a syntax tree so that each site reports what passes through it. Lines keep their numbers.

q.append(item)      becomes    q.append(__one__(site, q, item))
q.popleft()                    __one__(site, q, q.popleft())
for item in layer              for item in __each__(site, layer)
grid[r][c]                     __look__(site, grid, (r, c))[r][c]
"""

from __future__ import annotations

import ast
from copy import deepcopy
from enum import Enum
from typing import Any, Container, Iterator, NamedTuple

from .words import Words


class Operation(str, Enum):
    POP = "pop"  # q.popleft(), heappop(q)
    LOOP = "loop"  # for square in layer
    READ = "read"  # square = q[head], or min(waiting)
    ASK = "ask"  # neighbours(square)
    ENTER = "enter"  # a function that calls itself for several states
    PUSH = "push"  # q.append(square), q[tail] = square
    GATHER = "gather"  # layer.add(square), or a comprehension: a second copy may come to nothing
    MARK = "mark"  # seen[x][y] = True
    LOOK = "look"  # grid[r][c], square in seen
    COMPARE = "compare"  # square == end
    PRINT = "print"
    RETURN = "return"


class Site(NamedTuple):
    kind: Operation
    line: int
    name: str  # of the container, as the program writes it
    scope: int  # the first line of the function around it, or 0
    words: tuple[str, ...] = ()  # for the parts of its item or key


POPS = {"pop", "popleft", "popitem", "get", "get_nowait", "dequeue", "deque", "poll", "pop_front"}
PUSHES = {
    "append",
    "appendleft",
    "insert",
    "put",
    "put_nowait",
    "push",
    "push_back",
    "enqueue",
    "enque",
    "offer",
}
BULK = {"extend": Operation.PUSH, "extendleft": Operation.PUSH, "update": Operation.GATHER}
_PLAIN = (ast.Name, ast.Attribute, ast.Subscript, ast.Constant, ast.Tuple, ast.List, ast.BinOp, ast.UnaryOp)
_INDEX = getattr(ast, "Index", ())  # Python 3.8 wraps every index in one


def _is_plain(node: ast.AST) -> bool:
    """Returns whether it can be worked out a second time with no effect on the program."""
    parts = (part for part in ast.walk(node) if isinstance(part, ast.expr))
    return all(isinstance(part, _PLAIN) for part in parts)


def _index(node: ast.Subscript) -> ast.expr:
    return getattr(node.slice, "value", node.slice) if isinstance(node.slice, _INDEX) else node.slice


def _chain(node: ast.Subscript) -> list[ast.Subscript]:
    """Returns the subscripts of grid[r][c], from the first."""
    return [*_chain(node.value), node] if isinstance(node.value, ast.Subscript) else [node]


def _key(node: ast.Subscript) -> ast.expr | None:
    """Returns a copy of the indices as one tuple, if they can be worked out a second time."""
    key = ast.Tuple([_index(part) for part in _chain(node)], ast.Load())
    has_slice = any(isinstance(part, ast.Slice) for part in ast.walk(key))
    return ast.copy_location(deepcopy(key), node) if _is_plain(key) and not has_slice else None


def _name(node: ast.AST | None) -> str:
    if isinstance(node, ast.Call):  # list(layer), layer.items()
        return _name(node.args[0] if node.args else getattr(node.func, "value", None))
    if isinstance(node, ast.Subscript):
        return _name(node.value)
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


def _statement(note: ast.expr) -> list[ast.stmt]:
    """Returns the note as a statement, or none if its site is not wanted."""
    return [ast.copy_location(ast.Expr(note), note)] if isinstance(note, ast.Call) else []


def _aliases(tree: ast.AST) -> dict[str, tuple[str, str]]:
    """Returns the method and the container behind each name such as `push = q.append`."""
    found = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.alias) and node.asname:
            found[node.asname] = node.name, ""
        elif isinstance(node, ast.Assign):
            names, values = (getattr(side, "elts", [side]) for side in (node.targets[0], node.value))
            for name, value in zip(names, values):
                if isinstance(name, ast.Name) and isinstance(value, ast.Attribute):
                    found[name.id] = value.attr, _name(value.value)
    return found


def _branches_out(function: ast.FunctionDef) -> bool:
    """Returns whether it calls itself in a loop or in several places. Once only is no search."""

    def calls(node: ast.AST) -> int:
        return sum(
            isinstance(part, ast.Call) and _name(part.func) == function.name for part in ast.walk(node)
        )

    kinds = (ast.For, ast.ListComp, ast.GeneratorExp)
    loops = (node for node in ast.walk(function) if isinstance(node, kinds))
    mapped = (node for node in ast.walk(function) if isinstance(node, ast.Call) and _name(node.func) == "map")
    return calls(function) > 1 or any(map(calls, loops)) or function.name in map(_name, mapped)


def _looks(tree: ast.AST) -> Iterator[tuple[Operation, Any, str, ast.expr]]:
    """Yields each look and comparison: the node and the field that hold the table, and the key."""
    inner = {node.value for node in ast.walk(tree) if isinstance(node, ast.Subscript)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Subscript) and node not in inner:
            key = _key(node)
            if key and any(isinstance(part, ast.Name) for part in ast.walk(key)):
                yield Operation.LOOK, _chain(node)[0], "value", key
        elif (
            isinstance(node, ast.Call) and _name(node.func) == "get" and isinstance(node.func, ast.Attribute)
        ):
            if node.args and _is_plain(node.args[0]):
                yield Operation.LOOK, node.func, "value", ast.Tuple([deepcopy(node.args[0])], ast.Load())
        elif isinstance(node, ast.Compare) and len(node.ops) == 1 and _is_plain(node.left):
            if isinstance(node.ops[0], (ast.In, ast.NotIn)) and _is_plain(node.comparators[0]):
                yield Operation.LOOK, node, "comparators", ast.Tuple([deepcopy(node.left)], ast.Load())
            elif isinstance(node.ops[0], (ast.Eq, ast.NotEq)):
                yield Operation.COMPARE, node, "comparators", deepcopy(node.left)


def rewrite(tree: ast.Module, wanted: Container[int] | None) -> list[Site]:
    """Returns every site, in the same order each time, and rewrites those that are wanted."""
    looks, rewriter = list(_looks(tree)), _Rewriter(tree, wanted)
    rewriter.visit(tree)
    for kind, node, field, key in looks:  # last, or the containers above would not be plain any more
        table = node.value if field == "value" else node.comparators[0]
        site = rewriter.site(kind, node, _name(table), rewriter.words.of(key))
        if site:
            arguments = (table, key) if kind is Operation.LOOK else (key, table)
            call = ast.copy_location(_call(f"__{kind.value}__", site, *arguments), table)
            setattr(node, field, call if field == "value" else [call])
    return rewriter.sites


def guarded(tree: ast.Module) -> None:
    """Makes each move end quietly at a negative index: a turn of a loop, a call, or what an `if` holds."""

    def tried(body: list[ast.stmt], instead: ast.stmt) -> ast.stmt:
        handler = ast.ExceptHandler(ast.Name("__below_zero__", ast.Load()), None, [instead])
        return ast.copy_location(ast.Try(body, [handler], [], []), body[0])

    def is_a_plain_if(node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and not isinstance(
            node.body[-1], (ast.Continue, ast.Return, ast.Break)
        )

    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.For, ast.While, ast.If, ast.FunctionDef)):
            node.body = [tried([part], ast.Pass()) if is_a_plain_if(part) else part for part in node.body]
        if isinstance(node, ast.For):
            node.body = [tried(node.body, ast.Pass())]
        elif isinstance(node, ast.FunctionDef) and _branches_out(node):
            node.body = [tried(node.body, ast.Return(ast.Constant(0)))]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.AST, wanted: Container[int] | None) -> None:
        self.sites: list[Site] = []
        self._wanted, self._aliases = wanted, _aliases(tree)
        self._counters = {_name(node.target) for node in ast.walk(tree) if isinstance(node, ast.AugAssign)}
        self.words, self._scope = Words(tree), 0

    def site(
        self, kind: Operation, node: ast.expr | ast.stmt, name: str, words: tuple[str, ...] = ()
    ) -> ast.expr | None:
        number = len(self.sites)
        self.sites.append(Site(kind, node.lineno, name, self._scope, words))
        return ast.Constant(number) if self._wanted is None or number in self._wanted else None

    def _noted(
        self,
        kind: Operation,
        item: ast.expr,
        container: ast.expr | None,
        name: str = "",
        hook: str = "__one__",
    ) -> ast.expr:
        words = (
            self.words.given(item)
            if isinstance(item, ast.Call) and kind is Operation.POP
            else self.words.of(item)
        )
        site = self.site(kind, item, name or _name(container), words)
        if site is None or isinstance(item, ast.Starred):
            return item
        holder = deepcopy(container) if container and _is_plain(container) else ast.Constant(None)
        return ast.copy_location(_call(hook, site, holder, item), item)

    def _result(self, kind: Operation, value: ast.expr) -> ast.expr:
        site = self.site(kind, value, "")
        return ast.copy_location(_call("__result__", site, value), value) if site else value

    def _looped(self, items: ast.expr) -> ast.expr:
        if isinstance(items, ast.Call) and _name(items.func) == "range":
            return items
        site = self.site(Operation.LOOP, items, _name(items), self.words.given(items))
        return ast.copy_location(_call("__each__", site, items), items) if site else items

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        called = node.func.body if isinstance(node.func, ast.IfExp) else node.func
        method, name = _name(called), ""
        owner = called.value if isinstance(called, ast.Attribute) else None
        if owner is None:
            method, name = self._aliases.get(method, (method, ""))
        if method in ("heappush", "heappop") and node.args:
            owner, method = node.args[0], "push" if method == "heappush" else "pop"
        if method in ("print", "write") and not any(keyword.arg == "file" for keyword in node.keywords):
            return node if "stderr" in (name, _name(owner)) else self._result(Operation.PRINT, node)
        if method == "min" and len(node.args) == 1 and node.keywords:
            return self._noted(Operation.READ, node, node.args[0])
        if method in ("remove", "discard") and node.args:
            node.args[0] = self._noted(Operation.POP, node.args[0], owner, name)
        elif method in POPS and not (method == "get" and node.args) and (owner or name or method != "deque"):
            return node if _name(owner) == "collections" else self._noted(Operation.POP, node, owner, name)
        elif node.args:
            self._note_argument(node, method, owner, name)
        return node

    def _note_argument(self, node: ast.Call, method: str, owner: ast.expr | None, name: str) -> None:
        last = node.args[-1]
        if method in PUSHES:
            node.args[-1] = self._noted(Operation.PUSH, last, owner, name)
        elif method == "add":
            node.args[-1] = self._noted(Operation.GATHER, last, owner, name)
        elif method in BULK:
            node.args[-1] = self._noted(BULK[method], last, owner, name, hook="__many__")
        elif method.startswith("neighbo"):
            node.args[0] = self._noted(Operation.ASK, node.args[0], None)

    def visit_For(self, node: ast.For) -> ast.For:
        self.generic_visit(node)
        node.iter = self._looped(node.iter)
        return node

    def _visit_comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> ast.expr:
        self.generic_visit(node)
        for loop in node.generators:
            loop.iter = self._looped(loop.iter)
        node.elt = self._noted(Operation.GATHER, node.elt, None)
        return node

    visit_ListComp = visit_SetComp = visit_GeneratorExp = _visit_comprehension

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        self.generic_visit(node)
        if isinstance(node.target, ast.Name) and isinstance(node.op, (ast.Add, ast.BitOr)):
            kind = Operation.PUSH if isinstance(node.op, ast.Add) else Operation.GATHER
            node.value = self._noted(kind, node.value, ast.Name(node.target.id, ast.Load()), hook="__many__")
        return node

    def visit_Assign(self, node: ast.Assign) -> list[ast.stmt]:
        target, value = node.targets[0], node.value
        key = _key(target) if isinstance(target, ast.Subscript) else None
        first = (getattr(value, "elts", None) or [value])[0]
        read = deepcopy(_chain(first)[0]) if isinstance(first, ast.Subscript) and _key(first) else None
        self.generic_visit(node)
        before, after = [], []
        if read and _is_plain(read):
            before = _statement(self._noted(Operation.READ, read, read.value))
        if isinstance(value, ast.BinOp) and getattr(value.left, "id", 0) == getattr(
            target, "id", 1
        ):  # q = q + [square]
            value.right = self._noted(Operation.PUSH, value.right, value.left, hook="__many__")
        if key and isinstance(target, ast.Subscript):
            if _name(_index(target)) in self._counters:
                node.value = self._noted(Operation.PUSH, node.value, target.value)
            after = _statement(self._noted(Operation.MARK, key, _chain(target)[0].value))
        return [*before, node, *after]

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        node.value = node.value and self._result(Operation.RETURN, node.value)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer, self._scope, is_a_search = self._scope, node.lineno, _branches_out(node)
        self.generic_visit(node)
        names: list[ast.expr] = [
            ast.Name(each.arg, ast.Load()) for each in node.args.args if each.arg != "self"
        ]
        words = self.words.of(ast.Tuple(names, ast.Load()))
        site = self.site(Operation.ENTER, node, node.name, words) if is_a_search else None
        if site:
            entering = ast.Expr(_call("__call_of__", site, ast.Tuple(names, ast.Load())))
            node.body.insert(0, ast.copy_location(entering, node))
        self._scope = outer
        return node
