"""The rules of an exercise on a graph. They leave no choice, so whoever follows them arrives at the key."""

import re

from explorer.board.graph import Side
from explorer.board.own_graph import OwnGraph
from explorer.solver.searches import BIDIRECTIONAL, Frontier
from explorer.trace.snapshot import Snapshot
from explorer.view.scripts import isolated
from explorer.words import ordinal

_NEAREST = "Always take the node with the lowest distance that you have not taken yet."
_TOTALS = (
    "The h beside a node is its estimate. Always take the waiting node with the lowest distance plus "
    "estimate. If you find a shorter way to a node you have taken, it waits again."
)
_BY_NODE = (
    "When you find a shorter way to a node, cross out the old values and write the new ones. An equal way "
    "changes nothing. Number the nodes in the order you take them."
)
_BY_STEP = {
    Frontier.QUEUE: "At each step, take the front node and add its unvisited neighbours at the back. "
    "A node counts as visited once it joins the queue.",
    Frontier.STACK: "At each step, take the top node, which then counts as visited. Push its unvisited "
    "neighbours, even those on the stack already, so that the first by name is on top. If the top node is "
    "visited, drop it without using a row.",
    Frontier.PRIORITY_QUEUE: "At each step, take the node with the lowest estimate, h, and add its unvisited "
    "neighbours. A node counts as visited once it joins the queue. Write the queue with the lowest h first.",
}


def instructions(result: Snapshot) -> str:
    search, graph = result.search, result.scene.own_graph
    assert graph
    if search.counts_costs:
        steps = [_TOTALS if search.estimator else _NEAREST, _BY_NODE]
    else:
        steps = [_BY_STEP[search.frontier], *["The search ignores the weights."] * graph.has_costs]
    return " ".join((_course(result, graph), *steps, _ties(graph)))


def _course(result: Snapshot, graph: OwnGraph) -> str:
    """Return where the search starts, and when it stops."""
    scene, start = result.scene, isolated(result.origin_name(Side.START))
    if not scene.end:
        return f"Start at {start}, and keep going until there is no node left to take."
    end = isolated(scene.name(scene.end))
    if scene.end == scene.start and result.search.has_layers:
        return f"Start at {start}. It is the end too, so take nothing."
    if result.two_sided:
        turns = (
            f"They take turns, and the one from {start} begins."
            if result.search.twin is BIDIRECTIONAL.twin
            else f"The one with the shorter queue has the next turn, or in a tie the one from {start}."
        )
        has_arrows = any(edge.is_one_way for edge in graph.edges)
        backwards = f" The one from {end} follows arrows backwards." * has_arrows
        return (
            f"Run one search from {start} and one from {end}, each with its own queue and visited nodes. "
            f"{turns}{backwards} A turn takes all the nodes that were in the queue when it began. Stop after "
            "the turn in which both have visited the same node, or a queue is left empty."
        )
    if result.search.has_layers:
        return (
            f"Start at {start}, and work a layer at a time. A layer is all the nodes that are in the queue "
            f"when it begins. When {end} joins the queue, take the rest of the current layer, and then stop."
        )
    return f"Start at {start}. Stop as soon as you take {end}, without looking at its neighbours."


def _ties(graph: OwnGraph) -> str:
    """Only plain letters, or plain numbers, have an order on which every reader agrees."""
    names = [vertex.name for vertex in graph.vertices]
    for plain in ("[A-Z][a-z]*[0-9]*", "[A-Z]+[0-9]*", "[a-z]+[0-9]*", "[0-9]+"):
        if all(re.fullmatch(plain, name) for name in names):
            return "When you have a choice, go by name: A before B, and 2 before 10."
    order = ", ".join(f"{ordinal(place)} {isolated(name)}" for place, name in enumerate(names, 1))
    return f"When you have a choice, go by name, in this order: {order}."
