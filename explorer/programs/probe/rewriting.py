"""Rewrites a syntax tree so that each site reports what passes through it. Lines keep their numbers.

q.append(item)      becomes    q.append(__one__(site, q, item))
q.popleft()                    __one__(site, q, q.popleft())
for item in layer              for item in __each__(site, layer)
"""

from __future__ import annotations

import ast
from enum import Enum
from typing import Container, NamedTuple


class Operation(str, Enum):
    POP = "pop"  # q.popleft(), heappop(q)
    LOOP = "loop"  # for square in layer
    READ = "read"  # square = q[head]
    ASK = "ask"  # neighbours(square)
    ENTER = "enter"  # a function that calls itself
    PUSH = "push"  # q.append(square), q[tail] = square
    GATHER = "gather"  # layer.add(square), or a comprehension: a second copy may come to nothing
    MARK = "mark"  # seen[x][y] = True
    RESULT = "result"  # return, print


# In each, the likeliest comes first.
TAKING = (Operation.POP, Operation.LOOP, Operation.READ, Operation.ASK, Operation.ENTER)
ADDING = (Operation.PUSH, Operation.GATHER, Operation.MARK)


class Site(NamedTuple):
    kind: Operation
    line: int
    name: str  # of the container, as the program writes it
    scope: int  # the first line of the function around it, or 0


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
_PLAIN = (ast.Name, ast.Attribute, ast.Subscript, ast.Constant, ast.Tuple, ast.BinOp, ast.UnaryOp)
_INDEX = getattr(ast, "Index", ())  # Python 3.8 wraps every index in one


def _is_plain(node: ast.AST) -> bool:
    """Returns whether it can be worked out a second time with no effect on the program."""
    parts = (part for part in ast.walk(node) if isinstance(part, ast.expr))
    return all(isinstance(part, _PLAIN) for part in parts)


def _index(node: ast.Subscript) -> ast.expr:
    return getattr(node.slice, "value", node.slice) if isinstance(node.slice, _INDEX) else node.slice


def _name(node: ast.AST | None) -> str:
    if isinstance(node, ast.Call):  # list(layer), layer.items()
        return _name(node.args[0] if node.args else getattr(node.func, "value", None))
    if isinstance(node, ast.Subscript):
        return _name(node.value)
    return str(getattr(node, "id", "") or getattr(node, "attr", ""))


def _call(function: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(function, ast.Load()), list(arguments), [])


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


class Rewriter(ast.NodeTransformer):
    """Lists every site, in the same order each time, and rewrites those that are wanted."""

    def __init__(self, tree: ast.AST, wanted: Container[int] | None) -> None:
        self.sites: list[Site] = []
        self._wanted, self._aliases = wanted, _aliases(tree)
        self._scope = 0

    def _site(self, kind: Operation, node: ast.expr | ast.stmt, name: str) -> ast.expr | None:
        number = len(self.sites)
        self.sites.append(Site(kind, node.lineno, name, self._scope))
        return ast.Constant(number) if self._wanted is None or number in self._wanted else None

    def _noted(
        self,
        kind: Operation,
        item: ast.expr,
        container: ast.expr | None,
        name: str = "",
        hook: str = "__one__",
    ) -> ast.expr:
        site = self._site(kind, item, name or _name(container))
        if site is None or isinstance(item, ast.Starred):
            return item
        holder = container if container and _is_plain(container) else ast.Constant(None)
        return ast.copy_location(_call(hook, site, holder, item), item)

    def _looped(self, items: ast.expr) -> ast.expr:
        if isinstance(items, ast.Call) and _name(items.func) == "range":
            return items
        site = self._site(Operation.LOOP, items, _name(items))
        return ast.copy_location(_call("__each__", site, items), items) if site else items

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        method, name = _name(node.func), ""
        owner = node.func.value if isinstance(node.func, ast.Attribute) else None
        if owner is None:
            method, name = self._aliases.get(method, (method, ""))
        if method in ("heappush", "heappop") and node.args:
            owner, method = node.args[0], "push" if method == "heappush" else "pop"
        if method in ("print", "write") and not any(keyword.arg == "file" for keyword in node.keywords):
            return node if "stderr" in (name, _name(owner)) else self._noted(Operation.RESULT, node, None)
        if method in POPS and not (method == "get" and node.args) and (owner or name or method != "deque"):
            return node if _name(owner) == "collections" else self._noted(Operation.POP, node, owner, name)
        if node.args:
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
        elif method in ("remove", "discard"):
            node.args[-1] = self._noted(Operation.READ, last, owner, name)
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
        self.generic_visit(node)
        target, first = node.targets[0], (getattr(node.value, "elts", None) or [node.value])[0]
        if isinstance(first, ast.Subscript) and not isinstance(first.slice, ast.Slice):
            node.value = self._noted(Operation.READ, node.value, first.value)
        if not isinstance(target, ast.Subscript):
            return [node]
        node.value = self._noted(Operation.PUSH, node.value, target.value)
        indices, grid = [_index(target)], target.value
        while isinstance(grid, ast.Subscript):
            indices, grid = [_index(grid), *indices], grid.value
        if not _is_plain(target) or any(isinstance(part, ast.Slice) for part in ast.walk(target)):
            return [node]
        key = ast.copy_location(ast.Tuple(indices, ast.Load()), node)
        mark = self._noted(Operation.MARK, key, grid, hook="__grid__" if len(indices) == 2 else "__one__")
        return [node] if mark is key else [node, ast.copy_location(ast.Expr(mark), node)]

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        self.generic_visit(node)
        node.value = node.value and self._noted(Operation.RESULT, node.value, None, name="return")
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        outer, self._scope = self._scope, node.lineno
        is_recursive = any(
            isinstance(part, ast.Call) and _name(part.func) == node.name for part in ast.walk(node)
        )
        self.generic_visit(node)
        site = self._site(Operation.ENTER, node, "") if is_recursive else None
        if site:
            names: list[ast.expr] = [
                ast.Name(argument.arg, ast.Load()) for argument in node.args.args if argument.arg != "self"
            ]
            entering = ast.Expr(_call("__call_of__", site, ast.Tuple(names, ast.Load())))
            node.body.insert(0, ast.copy_location(entering, node))
        self._scope = outer
        return node
