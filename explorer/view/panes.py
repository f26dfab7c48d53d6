"""The cards that explain a picture: its code, its frontiers, and its layers as a chart or as a tree."""

from pygame import FRect

from explorer.playback.picture import OwnCode, Picture
from explorer.solver.listing import listing_of
from explorer.solver.searches import SEARCHES, Search
from explorer.ui.canvas import NOTE, Canvas
from explorer.ui.layout import GAP, cut_bottom, inset
from explorer.ui.widgets import Drawing, Widget, card, label
from explorer.view.chart import draw_chart, draw_frontier_chart
from explorer.view.code import draw_code
from explorer.view.frontier import draw_frontiers, frontiers_height
from explorer.view.own_code import CodeLayout
from explorer.view.own_frontier import draw_own_frontiers, own_frontiers_height
from explorer.view.tree import draw_tree, fits_a_tree

BACK_ROW = 18  # the size of type that a class can read


def search_of(picture: Picture) -> Search:
    return picture.snapshot.search if picture.snapshot else SEARCHES[picture.scene.search]


def code_pane(rect: FRect, picture: Picture, smallest: float) -> Widget:
    if own := picture.own_code:
        return Drawing(rect, CodeLayout(rect, own).draw)
    listing, live = listing_of(search_of(picture)), picture.snapshot.line if picture.snapshot else None
    return Drawing(rect, lambda canvas: draw_code(canvas, rect, listing, live, smallest))


def code_card(rect: FRect, picture: Picture, smallest: float = BACK_ROW) -> list[Widget]:
    return [card(rect), code_pane(inset(rect, 18, 12), picture, smallest)]


def frontier_card(area: FRect, picture: Picture, size: float) -> list[Widget]:
    """Cut from the bottom of the area, for type of this size, or smaller where its chips need that."""
    size = min(size, area.w / 27)
    if own := picture.own_code:
        rect = cut_bottom(area, own_frontiers_height(own, size) + 24, GAP / 2)
        return [card(rect), own_frontiers_pane(inset(rect, 16, 12), own)]
    rect = cut_bottom(area, frontiers_height(search_of(picture), size) + 24, GAP / 2)
    inner, snapshot = inset(rect, 16, 12), picture.snapshot
    if snapshot is None:
        return [card(rect), label(inner, "The squares that wait will appear here.", NOTE, "centre")]
    return [
        card(rect),
        Drawing(inner, lambda canvas: draw_frontiers(canvas, inner, snapshot, picture)),
    ]


def own_frontiers_pane(rect: FRect, own: OwnCode) -> Widget:
    if not own.frontiers:
        return label(rect, "The squares that wait will appear here.", NOTE, "centre")
    return Drawing(rect, lambda canvas: draw_own_frontiers(canvas, rect, own))


def shows_tree(picture: Picture) -> bool:
    return picture.links and fits_a_tree(picture)


def layers_pane(rect: FRect, picture: Picture) -> Widget:
    snapshot = picture.snapshot
    if snapshot is None:
        has_layers = search_of(picture).has_layers
        text = (
            "The size of each layer will appear here."
            if has_layers
            else "The size of the frontier will appear here."
        )
        return label(rect, text, NOTE, "centre")
    chart = draw_chart if snapshot.search.has_layers or snapshot.two_sided else draw_frontier_chart

    def paint(canvas: Canvas) -> None:
        (draw_tree if shows_tree(picture) else chart)(canvas, rect, snapshot)

    return Drawing(rect, paint)


def aspect_of(picture: Picture) -> float:
    """How much wider than high the board's room should be."""
    return max(1.0, picture.scene.size.width / picture.scene.size.height)
