"""Dictionaries and lists in JSON or Python. They are parsed, and never run."""

import ast
import re
import warnings
from decimal import Decimal

from explorer.errors import InputError, quoted
from explorer.formats.fields import within
from explorer.formats.graphs.said import (
    Mention,
    Said,
    is_number,
    parse_name,
    parse_weight,
)


def read_code(text: str) -> Said:
    source = re.sub(
        r"(?m)^[^\S\n]+|(?:^|(?<=\s))//.*", "", text.translate(str.maketrans("“”‘’\xa0", "\"\"'' "))
    )
    try:
        with warnings.catch_warnings(action="ignore"):
            statement, *more = ast.parse(source).body
    except SyntaxError as error:
        why = "it is nested too deeply" if "nested" in error.msg else error.msg
        raise InputError(f"line {error.lineno}: the dictionary is broken ({why})") from None
    except (ValueError, RecursionError, MemoryError):
        raise InputError("the dictionary is nested too deeply, or has a number that is too long") from None
    if more:
        raise InputError(f"line {more[0].lineno}: there is more text after the graph: delete it")
    value = getattr(statement, "value", statement)
    said = Said(
        "a dictionary" if isinstance(value, ast.Dict) else "a list",
        {1} if isinstance(value, ast.Dict) else set(),
    )
    for key, *rest in _items(value):
        with within(f"line {key.lineno}"):
            if isinstance(value, ast.Dict) and isinstance(key, ast.Tuple) and key.elts:  # by its two ends
                said.mentions.append(_coded_edge(_coded_name(key.elts[0]), [*key.elts[1:], *rest], True))
                continue
            first = _coded_name(key)
            if isinstance(value, ast.Dict):
                said.nodes.append(first)
                said.mentions += (_coded_edge(first, item, True) for item in _items(rest[0]))
            else:
                said.mentions.append(_coded_edge(first, rest or [key, key, key], False))
    keys = set(said.nodes)
    for line, first, second, weight, _ in said.mentions:
        if weight is None and is_number(second) and not is_number(first) and second not in keys:
            raise InputError(f'line {line}: {second} could be a node or a weight: write {{"A": {{"B": 7}}}}')
    said.mentions = [
        mention for mention in said.mentions if mention.weight is None or mention.weight.is_finite()
    ]
    return said


def _items(value: ast.AST) -> list[list[ast.expr]]:
    """Return a dictionary's keys with their values, or a list's items, each as a list of its parts."""
    if isinstance(value, ast.Dict):
        return [[key or item, item] for key, item in zip(value.keys, value.values, strict=True)]
    if isinstance(value, ast.List | ast.Tuple | ast.Set):
        return [getattr(item, "elts", None) or [item] for item in value.elts]
    if _coded(value) in ("None", "null", "set()"):
        return []
    raise InputError(f"{quoted(_coded(value))} is not a list or dictionary of neighbours")


def _coded(value: ast.AST) -> str:
    try:
        return str(value.value) if isinstance(value, ast.Constant) else ast.unparse(value)
    except (ValueError, RecursionError):
        raise InputError("the dictionary is nested too deeply, or has a number that is too long") from None


def _coded_name(value: ast.expr) -> str:
    return parse_name(_coded(value))


def _coded_edge(first: str, parts: list[ast.expr], is_one_way: bool) -> Mention:
    second, *weights = parts
    if len(weights) > 1:
        raise InputError("an edge needs two nodes, and may have a weight")
    weight = None
    for written in map(_coded, weights):
        is_endless = re.fullmatch(r"(?i)(?:\w+\.)?inf(?:inity)?|float\(.inf.\)", written)
        weight = Decimal("inf") if is_endless else parse_weight(written)
    return Mention(second.lineno, first, _coded_name(second), weight, is_one_way)
