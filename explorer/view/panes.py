"""What explains a picture: its caption, its code, its frontiers, and its layers as a chart or a tree."""

from explorer.playback.picture import Caption, OwnCode, Picture
from explorer.solver.listing import listing_of
from explorer.solver.searches import SEARCHES, Frontier, Search
from explorer.view.chart import draw_chart, draw_frontier_chart
from explorer.view.drawing import Drawing
from explorer.view.frontier import draw_frontiers, frontiers_height, frontiers_of
from explorer.view.rect import GAP, Rect, cut_bottom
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


def search_of(picture: Picture) -> Search:
    return picture.snapshot.search if picture.snapshot else SEARCHES[picture.scene.search]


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
    return cut_bottom(area, frontiers_height(kinds, min(size, area.w / 27)) + 24, GAP / 2)


def draw_frontier_pane(drawing: Drawing, rect: Rect, picture: Picture) -> None:
    if frontiers := frontiers_of(picture):
        draw_frontiers(drawing, rect, frontiers)
    else:
        drawing.text("The squares that wait will appear here.", rect, NOTE, "centre")


def shows_tree(picture: Picture) -> bool:
    return picture.links and fits_a_tree(picture)


def draw_layers_pane(drawing: Drawing, rect: Rect, picture: Picture) -> None:
    snapshot, has_layers = picture.snapshot, search_of(picture).has_layers
    if snapshot is None and has_layers:
        drawing.text("The size of each layer will appear here.", rect, NOTE, "centre")
    elif snapshot is None:
        drawing.text("The size of the frontier will appear here.", rect, NOTE, "centre")
    elif shows_tree(picture):
        draw_tree(drawing, rect, snapshot)
    elif has_layers or snapshot.two_sided:
        draw_chart(drawing, rect, snapshot)
    else:
        draw_frontier_chart(drawing, rect, snapshot)
