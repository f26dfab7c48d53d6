"""What explains a picture: its caption, code, frontiers and table, and its layers as a chart or a tree."""

from explorer.playback.picture import Caption, OwnCode, Picture, search_of
from explorer.playback.table import table_of
from explorer.solver.listing import listing_of
from explorer.solver.searches import Frontier, Search
from explorer.view.chart import draw_chart
from explorer.view.drawing import Drawing
from explorer.view.frontier import draw_frontiers, frontiers_height, frontiers_of, keyed_rows_for
from explorer.view.rect import GAP, Rect, cut_bottom
from explorer.view.table import TableLayout
from explorer.view.text import BODY, HEADLINE, NOTE, Paragraph
from explorer.view.tree import draw_tree, fits_a_tree

BACK_ROW = 18  # the size of type that a class can read
SHORT_RESULT = 16  # letters


def set_caption(caption: Caption, enlarge: float = 1.0, result_size: float = 48) -> list[Paragraph]:
    """Return a large headline, a first sentence in ink, and the rest more quietly."""
    result_size = min(result_size, 36) if len(caption.headline) > SHORT_RESULT else result_size
    headline = HEADLINE._replace(size=(result_size if caption.is_result else HEADLINE.size) * enlarge)
    body = BODY._replace(size=BODY.size * enlarge)
    lines = (
        Paragraph(line, body._replace(role="muted") if number else body, 2 * enlarge)
        for number, line in enumerate(caption.lines)
    )
    return [Paragraph(caption.headline, headline), *lines]


def aspect_of(picture: Picture) -> float:
    """Return how much wider than high the board's room should be."""
    return max(1.0, picture.scene.size.width / picture.scene.size.height)


def code_of(picture: Picture) -> OwnCode:
    live = picture.snapshot.line if picture.snapshot else 0
    return picture.own_code or OwnCode(listing_of(search_of(picture)), live)


def cut_frontier_card(area: Rect, picture: Picture, size: float) -> Rect:
    """Cut it from the bottom of the area, for type of this size, or smaller where its chips need that."""
    kinds = [search_of(picture).frontier] * len(search_of(picture).sides)
    if picture.own_code:
        kinds = [Frontier.QUEUE] * max(1, len(picture.own_code.frontiers))
    keyed_rows = keyed_rows_for(picture.scene.own_graph)
    return cut_bottom(area, frontiers_height(kinds, min(size, area.w / 27), keyed_rows) + 24, GAP / 2)


def draw_frontier_pane(drawing: Drawing, rect: Rect, picture: Picture) -> None:
    if frontiers := frontiers_of(picture):
        draw_frontiers(drawing, rect, frontiers)
    else:
        drawing.text(picture.scene.say("The squares that wait will appear here."), rect, NOTE, "centre")


def has_chart(search: Search) -> bool:
    return search.has_layers or len(search.sides) > 1


def shows_tree(picture: Picture) -> bool:
    return picture.links and fits_a_tree(picture.scene)


def table_layout(rect: Rect, picture: Picture, first: int | None = None) -> TableLayout | None:
    """A table that grows by a row at each step has its last size from the first."""
    if not (snapshot := picture.snapshot):
        return None
    return TableLayout(
        rect, table_of(snapshot), first, rows=snapshot.graph.open_count + (not snapshot.search.counts_costs)
    )


def draw_table_pane(drawing: Drawing, rect: Rect, picture: Picture) -> None:
    if layout := table_layout(rect, picture):
        layout.draw(drawing)
    else:
        drawing.text("The search’s table will appear here.", rect, NOTE, "centre")


def draw_layers_pane(drawing: Drawing, rect: Rect, picture: Picture) -> None:
    """Draw the tree, or the layers' sizes. A search that has no layers gets its table."""
    snapshot, search = picture.snapshot, search_of(picture)
    if snapshot and shows_tree(picture):
        draw_tree(drawing, rect, snapshot)
    elif not has_chart(search):
        draw_table_pane(drawing, rect, picture)
    elif snapshot:
        draw_chart(drawing, rect, snapshot)
    else:
        drawing.text("The size of each layer will appear here.", rect, NOTE, "centre")
