"""The search tree, a row for each move. The end's tree grows upwards, towards the start's."""

from collections import defaultdict
from itertools import accumulate
from math import sqrt

import numpy as np

from explorer.board.graph import Node, Side
from explorer.board.own_graph import OwnGraph
from explorer.board.scene import Scene
from explorer.playback.picture import Picture
from explorer.trace.snapshot import SideSnapshot, Snapshot
from explorer.view.drawing import Drawing
from explorer.view.rect import Point, Rect, around, cut_left
from explorer.view.text import Font, Style

LARGEST_BOARD = 10  # beyond that, a layer is wider than a pane
FEWEST_ROWS = 6
SMALLEST_NAME = 10
LEAST_ROW = 15  # its height: a deeper tree shows only the rows around the node that was taken last


def fits_a_tree(scene: Scene) -> bool:
    return bool(scene.own_graph) or scene.size.area <= LARGEST_BOARD**2


def is_deep(picture: Picture) -> bool:
    """Return whether its first row may be another than the start's, and so reach into the corners."""
    sides = picture.snapshot.sides.values() if picture.snapshot else ()
    return sum(searched.deepest for searched in sides) > FEWEST_ROWS + 2


Row = dict[Node, float]  # how far across each node stands


def _rows(searched: SideSnapshot) -> list[Row]:
    """Each row is in its parents' order, so that no links cross."""
    nodes = np.array(list(dict.fromkeys(searched.added_after(1).cells.tolist())), np.intp)
    children = defaultdict(list)
    for node, parent in zip(nodes.tolist(), searched.parents_of(nodes).tolist(), strict=True):
        children[parent].append(node)
    rows, row = [], [searched.origin_node]
    while row:
        rows.append({node: (place + 0.5) / len(row) for place, node in enumerate(row)})
        row = [child for node in row for child in children[node]]
    return rows


def _first_row(searched: SideSnapshot, rows: list[Row], most: int) -> int:
    last = searched.last_entry.node if searched.last_entry else searched.origin_node
    busy = next(number for number, row in enumerate(rows) if last in row)
    return max(0, min(busy + 2, len(rows)) - most)


def _heights(trees: list[list[Row]], room: float, tallest: float) -> tuple[float, list[list[float]]]:
    """Return a node's height, and each row's distance from its tree's edge. Many links get more room."""
    rows = max(FEWEST_ROWS, sum(map(len, trees)))
    height = min(tallest, max(room / rows * 0.55, min(16, room / rows - 1)))
    weights = [[sqrt(len(row)) for row in tree[1:]] for tree in trees]
    spare = room - height * rows - 8 * (len(trees) - 1)
    unit = min(14, max(0, spare) / max(1, sum(map(sum, weights))))
    return height, [
        list(accumulate((height + unit * gap for gap in gaps), initial=height / 2)) for gaps in weights
    ]


def draw_tree(drawing: Drawing, rect: Rect, snapshot: Snapshot) -> None:
    rect = rect.copy()
    trees, firsts = [_rows(searched) for searched in snapshot.sides.values()], [0] * len(snapshot.sides)
    if sum(map(len, trees)) * LEAST_ROW > rect.h:
        most = max(2, int(rect.h / len(trees) / (LEAST_ROW + 9)))
        firsts = [
            _first_row(searched, rows, most)
            for searched, rows in zip(snapshot.sides.values(), trees, strict=True)
        ]
        trees = [rows[first : first + most] for rows, first in zip(trees, firsts, strict=True)]
    height, distances = _heights(trees, rect.h, 38 if isinstance(snapshot.graph, OwnGraph) else 26)
    gutter, figure = (
        cut_left(rect, 20 if any(firsts) else 16, gap=2),
        Style(min(18, height * 0.9), Font.SEMIBOLD),
    )
    for side, rows, first, from_edge in zip(snapshot.sides, trees, firsts, distances, strict=True):
        centres: dict[int, Point] = {}
        for depth, row in enumerate(rows):
            y = rect.y + from_edge[depth] if side is Side.START else rect.bottom - from_edge[depth]
            centres |= {node: (rect.x + share * rect.w, y) for node, share in row.items()}
            if figure.size >= SMALLEST_NAME:
                at = Rect(gutter.x, y - height / 2, gutter.w, height)
                drawing.text(str(first + depth), at, figure, colour=drawing.theme.shades(side).solid)
        _draw_links(drawing, snapshot.sides[side], side, centres)
        for row in rows:
            width = min(max(40, 10 * len(snapshot.graph.widest_name) + 12), rect.w / len(row) - 1.5)
            _draw_row(drawing, snapshot, side, row, centres, (width, height))


def _draw_links(drawing: Drawing, searched: SideSnapshot, side: Side, centres: dict[int, Point]) -> None:
    nodes, colour = np.array(list(centres)), drawing.theme.shades(side).solid
    for link in zip(nodes.tolist(), searched.parents_of(nodes).tolist(), strict=True):
        if link[1] in centres and link[0] != link[1]:
            drawing.line([centres[node] for node in link], colour)


def _draw_row(
    drawing: Drawing, snapshot: Snapshot, side: Side, row: Row, centres: dict[int, Point], size: Point
) -> None:
    theme, meeting = drawing.theme, set(snapshot.meeting.cells.tolist())
    waiting = snapshot.sides[side].waits(np.array(list(row))).tolist()
    (solid, tint), radius = theme.shades(side), size[1] / 2 if side is Side.START else 3
    style = Style(min(max(18, 0.6 * size[1]), size[1] * 0.8, size[0] * 0.62), Font.SEMIBOLD)
    for node, waits in zip(row, waiting, strict=True):
        box, name = around(centres[node], *size), snapshot.graph.name(node)
        if node in meeting:
            drawing.box(box.inflate(0, 7), theme.meeting, 3)
        drawing.box(box, solid if waits else tint, radius)
        if style.size >= SMALLEST_NAME and drawing.ruler.text_width(name, style) * 0.85 <= box.w:
            drawing.text(name, box, style, "centre", theme.card if waits else theme.ink)
