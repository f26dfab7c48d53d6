"""How the source writes an item or a key, part by part. The same words in both tie the two together."""

from __future__ import annotations

import ast


class Words:
    def __init__(self, tree: ast.AST) -> None:
        self._parts: dict[str, list[ast.expr]] = {}  # of a name that is packed or unpacked: `r, c = square`
        self._targets: dict[ast.AST, ast.expr] = {}  # by the value that is given to each
        for node in ast.walk(tree):
            if isinstance(node, (ast.For, ast.comprehension)):
                self._targets[node.iter] = node.target
            elif isinstance(node, ast.Assign):
                self._targets[node.value] = target = node.targets[0]
                for name, parts in ((target, node.value), (node.value, target)):
                    if isinstance(name, ast.Name) and isinstance(parts, (ast.Tuple, ast.List)):
                        self._parts[name.id] = parts.elts

    def of(self, item: ast.expr, depth: int = 0) -> tuple[str, ...]:
        """Returns the words for each part, such as `row Add 1`."""
        parts = getattr(item, "elts", None)
        if isinstance(item, ast.Name) and depth < 2:
            parts = self._parts.get(item.id)
        elif isinstance(item, ast.Call) and getattr(item.func, "id", "a")[0].isupper():
            parts = item.args
        if parts:
            return tuple(word for part in parts for word in self.of(part, depth + isinstance(item, ast.Name)))
        return (_plain(item),)

    def given(self, value: ast.expr) -> tuple[str, ...]:
        """Returns the words for what a value is assigned to, or what a loop calls its items."""
        return self.of(self._targets[value]) if value in self._targets else ()


def _plain(node: ast.AST) -> str:
    """Returns about its source, which Python 3.8 cannot give."""
    if isinstance(node, (ast.Name, ast.Constant)):
        return str(getattr(node, "id", None) or getattr(node, "value", ""))
    parts = [_plain(part) for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr_context)]
    if isinstance(node, ast.Subscript):
        return f"{parts[0]}[{parts[1]}]"
    return " ".join([*parts, getattr(node, "attr", "")]).strip() or type(node).__name__
