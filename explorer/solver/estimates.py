"""Estimates of the cost from every node to the end, as an array by node."""

from collections.abc import Callable

from explorer.board.board import Board
from explorer.board.graph import Graph, Node, Nodes
from explorer.board.pieces import STEP, Piece

Estimator = Callable[[Graph, Node], Nodes]
OVERDONE = 3  # times a safe estimate


def safe(graph: Graph, end: Node) -> Nodes:
    """Return the graph's own estimates. A board's are never too high, but a teacher's may be."""
    return graph.estimates(end)


def too_high(graph: Graph, end: Node) -> Nodes:
    """Return squares across plus squares up, which forgets that one move can cover several."""
    if not isinstance(graph, Board):
        return graph.estimates(end) * OVERDONE
    across, up = graph.distances(end)
    return graph.by_cell((across + up) * graph.lowest_cost * overdone(graph.piece))


def overdone(piece: Piece) -> int:
    """Return what across plus up is multiplied by. For a piece that takes one step, it would be safe."""
    return OVERDONE if piece == STEP else 1
