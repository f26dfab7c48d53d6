"""From a text to a graph, with an account of how it was read; and whether a text is meant as a graph."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial

from explorer.board.layout import laid_out
from explorer.board.own_graph import ONE, Edge
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.doubts import Doubt, Reading, ReadScene
from explorer.formats.graphs.code import read_code
from explorer.formats.graphs.lists import heading_of, read_columns, read_list
from explorer.formats.graphs.matrices import read_matrix
from explorer.formats.graphs.misreadings import check_reading
from explorer.formats.graphs.said import (
    MAX_LENGTH,
    MAX_LINES,
    Mention,
    Said,
    is_number,
)
from explorer.solver.searches import BFS, DIJKSTRA
from explorer.words import listed, say

MAX_LINE = 6000  # characters: room for a row of the largest matrix
DIRECTIONS = ("one-way", "two-way")  # what an edge with no arrow can be
# What the same keys give on Chinese, Japanese and Arabic keyboards.
_PUNCTUATION = str.maketrans("，、､،：；؛。．٫（）【】［］｛｝＝－＞》＜《｜＃", ",,,,:;;...()[][]{}=->><<|#")
_LOOKS_LIKE_AN_EDGE = re.compile(
    r"""(?x) \W{0,3} [^\W\d][\w ]{0,30}
    (?: -+> | → | [-–] \s* \w+ [\s:=(]+ [-\d] | : \s* \w | ["']: \s* [\[{]
      | [\s,;]+ [^\W\d]\w* [\s,;]+ -?\.?\d[\d.,]* \s? [a-z]* $
      | (?<!\d) , \s* [^\W\d]{2,} $ | \( \w+ \) \s* = )"""
)


def read_graph(text: str) -> Said:
    if len(text) > MAX_LENGTH or text.count("\n") > MAX_LINES:
        raise InputError(f"a graph’s text can have up to {MAX_LINES:,} lines and {MAX_LENGTH:,} characters")
    text = text.translate(_PUNCTUATION)
    lines = dict(_lines(text))
    if not lines:
        raise InputError("it has no nodes")
    if re.match(r"(?:[^=:{\[\n]{1,60}(?::[^={\n]{1,60})?=\s*)?[{\[]", "\n".join(lines.values()).lstrip()):
        return read_code(text)
    for number, line in lines.items():
        if len(line) > MAX_LINE:
            raise InputError(
                f"line {number} has over {MAX_LINE:,} characters: put each edge on a line of its own"
            )
    return read_matrix(lines) or read_columns(lines) or read_list(lines)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield each line that says something, with its number, and without its bullet or comment."""
    for number, line in enumerate(re.sub("[ \xa0\u202f\u3000]+", " ", text).split("\n"), 1):
        line = re.sub(
            r"(?:^|\s)(?:#(?=[ \w])|//).*|^ *(?:[-*•]|\d{1,3}[.)]) (?=[^\W\d]|\d+ ?-)|\u200b", "", line
        ).rstrip()
        if line.strip(" \t,;|") and not re.fullmatch(r"sep=.|[|:+ ]*[-=]{2}[-=|:+ ]*", line):
            yield number, line


def is_lettered(said: Said) -> bool:
    """Return whether it is surely meant as a graph: it has a graph's signs, or weights between names."""
    named = [
        mention for mention in said.mentions if not (is_number(mention.first) or is_number(mention.second))
    ]
    has_weights = all(mention.weight is not None for mention in named)
    return bool(said.mentions) and (said.is_marked or (has_weights and 2 * len(named) > len(said.mentions)))


def is_plausible(said: Said) -> bool:
    """Return whether bare words or numbers make a graph that someone might mean."""
    pairs = {frozenset((mention.first, mention.second)) for mention in said.mentions}
    edges, names = sum(len(pair) == 2 for pair in pairs), {name for pair in pairs for name in pair}
    if said.form == "a matrix":
        return 0 < edges == len(pairs)
    is_weighted = {mention.weight is not None for mention in said.mentions}
    is_joined = len(names) < 2 * edges or (
        edges == 1 and all(len(name) == 1 and name.isalpha() for name in names)
    )
    return (
        is_joined and len(is_weighted) == 1 and 2 * (len(said.mentions) + len(said.nodes)) < 3 * edges + 0.5
    )


def looks_like_a_graph(text: str) -> bool:
    """Return whether the text is meant as a graph, right or wrong."""
    text = text[:MAX_LENGTH].translate(_PUNCTUATION)
    lines = [line.strip()[:200] for line in text[:5000].split("\n")[:40] if re.search(r"\w", line)]
    is_matrix = lines and re.fullmatch(r"(?:[\s,;|]*[^\W\d]\w*){2,}[\s,;|]*", lines[0])
    rows = sum(bool(re.match(r"\W*[^\W\d]\w*(?:[\s,;|]+[-\d∞]+){2}", line)) for line in lines[1:])
    edges = sum(bool(_LOOKS_LIKE_AN_EDGE.match(line)) for line in lines)
    is_code = (
        re.search(r"""\{\s*\(?(["']).{1,30}?\1(?::\s*[\[{]|,.*\):)""", text[:200]) and '"format"' not in text
    )
    return (
        bool(is_code and not text.lstrip().startswith('{"'))
        or any(map(heading_of, lines[:3]))
        or 2 * max(edges, rows * bool(is_matrix)) >= max(1, len(lines))
    )


def graph_of(said: Said) -> ReadScene | Doubt[ReadScene]:
    """Return the scene, or a doubt if the text gives an edge with no arrow a weight for each direction."""
    if said.form == "a list":  # the other forms say which is which
        check_reading(said)
    unweighted = [mention for mention in said.mentions if mention.weight is None]
    if 0 < len(unweighted) < len(said.mentions):
        line, first, second, *_ = unweighted[0]
        raise InputError(f"line {line}: the edge from {first} to {second} has no weight, but other edges do")
    plain_edges = {(one.first, one.second): one for one in said.mentions if not one.is_one_way}
    for (first, second), one in plain_edges.items():
        if (other := plain_edges.get((second, first))) and other.weight != one.weight:
            why = f"Lines {one.line} and {other.line} both join {first} and {second}, with different weights."
            readings = {
                "one-way": Reading(
                    "Each edge leads from its first node to its second", partial(_read, said.with_arrows())
                ),
                "two-way": Reading("Edges lead both ways, and the cheaper one counts", partial(_read, said)),
            }
            return Doubt("edges", "Are the edges one-way?", why, readings)
    return _read(said)


def _merged(mentions: Sequence[Mention]) -> tuple[list[Edge], list[str]]:
    """Return the edges, each once, and remarks on those that were left out."""
    weights: dict[tuple[str, str], Decimal] = {}
    loops, repeats = dict[str, None](), dict[frozenset[str], str]()
    for _, first, second, given, is_one_way in mentions:
        edge = Edge(first, second, ONE if given is None else given, is_one_way)
        if first == second:
            loops[first] = None
            continue
        for way in edge.ways:
            if way in weights:
                repeats.setdefault(frozenset(way), edge.name)
            weights[way] = min(edge.weight, weights.get(way, edge.weight))
    edges = [
        Edge(first, second, weight, weights.get((second, first)) != weight)
        for (first, second), weight in weights.items()
        if weights.get((second, first)) != weight or first < second
    ]
    remarks = []
    if loops:
        sentence = "The {count:loop|loops} at {nodes} {count:was|were} left out, as no route needs one."
        remarks.append(say(sentence, count=len(loops), nodes=listed(list(loops))))
    if repeats:
        remarks.append(
            f"Edges listed more than once keep their lowest weight: {listed([*repeats.values()], 4)}."
        )
    return edges, remarks


def _read(said: Said) -> ReadScene:
    edges, remarks = _merged(said.mentions)
    graph = laid_out(said.nodes, edges).with_estimates(said.estimates)
    is_weighted = any(mention.weight is not None for mention in said.mentions)
    sentence = "Read as a graph of {nodes:# node|# nodes} and {edges:# edge|# edges}, from {form}."
    sentences = [say(sentence, nodes=graph.node_limit, edges=len(edges), form=said.form)]
    if one_way := [edge.name for edge in graph.edges if edge.is_one_way]:
        sentences.append(
            "All are one-way." if len(one_way) == len(edges) > 1 else f"One-way: {listed(one_way, 4)}."
        )
    joined = {name for edge in edges for name in (edge.first, edge.second)}
    if lone := [vertex.name for vertex in graph.vertices if vertex.name not in joined]:
        sentences.append(say("{names} {count:has|have} no edge.", names=listed(lone), count=len(lone)))
    spellings: dict[str, str] = {}
    for name in (vertex.name for vertex in graph.vertices):
        if (other := spellings.setdefault(name.casefold(), name)) != name and len(sentences) < 6:
            sentences.append(f"{other} and {name} are two different nodes.")
    if said.estimates:
        sentences.append("It has estimates, which A* and greedy search use.")
    search = DIJKSTRA if is_weighted else BFS
    start, end = (graph.place_of(name) if name else None for name in map(said.ends.get, ("start", "end")))
    return ReadScene(
        Scene(own_graph=graph, start=start, end=end, search=search.name),
        " ".join((*sentences, *remarks, *said.remarks)),
    )


def estimates_in(text: str) -> dict[str, Decimal]:
    """Return the estimates of a text that has nothing else, such as h(A) = 7, and otherwise none."""
    if not re.match(r"\s*h ?[(（]", text):
        return {}
    said = read_graph(text)
    return {} if said.mentions or said.nodes else said.estimates
