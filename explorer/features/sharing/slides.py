"""Pictures for slides: boards and their caption as one drawing, which any painter can take."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from explorer.errors import InputError, quoted
from explorer.playback.picture import Caption, Pane, Picture
from explorer.view.board import PLAIN, Extras, draw_board
from explorer.view.camera import Camera, SheetView, view_of
from explorer.view.code import CodeLayout
from explorer.view.drawing import Drawing
from explorer.view.graph import legible_view, plan_for
from explorer.view.panes import (
    BACK_ROW,
    aspect_of,
    code_of,
    cut_frontier_card,
    draw_frontier_pane,
    draw_table_pane,
    set_caption,
)
from explorer.view.rect import Rect, columns, cut_bottom, cut_right, cut_top, inset
from explorer.view.shapes import Shape
from explorer.view.svg import to_svg
from explorer.view.text import SMALL, VECTOR_RULER, Ruler
from explorer.view.theme import DARK, LIGHT, Theme

WIDTHS = range(200, 3001)
BOARD, CAPTION, CODE = 600, 128, 480  # layout units
POINT = 0.75  # a pixel in a PDF, as in CSS


@dataclass(frozen=True)
class Look:
    width: int = 800
    dark: bool = False
    caption: bool = True
    extras: Extras = PLAIN
    pane: Pane | None = None  # the code or the table, which come with the frontier
    camera: Camera = field(default_factory=Camera)

    def __post_init__(self) -> None:
        if self.width not in WIDTHS:
            raise InputError(
                f"the width must be {WIDTHS[0]} to {WIDTHS[-1]} pixels, not {quoted(self.width)}"
            )

    @property
    def theme(self) -> Theme:
        return DARK if self.dark else LIGHT


def draw_slide(
    pictures: Sequence[Picture], caption: Caption, look: Look, ruler: Ruler
) -> tuple[list[Shape], tuple[int, int]]:
    """Return the shapes, and their size in pixels. A pane is beside one board, and under two."""
    tall = BOARD if look.pane or look.camera.zoom > 1 else 56 + (BOARD - 56) / aspect_of(pictures[0])
    page = Rect(0, 0, BOARD * len(pictures), tall + CAPTION * look.caption)
    if look.pane:
        page.w, page.h = (2 * BOARD, page.h + 16) if len(pictures) == 1 else (page.w, page.h + CODE + 180)
    drawing = Drawing(look.theme, ruler, look.width / page.w)
    size = look.width, round(page.h * drawing.scale)
    drawing.box(page, look.theme.card)
    beside = cut_right(page, BOARD) if look.pane and len(pictures) == 1 else None
    if look.caption:
        drawing.prose(
            set_caption(caption, result_size=40), inset(cut_bottom(page, CAPTION), 40, 4).move(0, -6)
        )
    for picture, area in zip(pictures, columns(page, len(pictures)), strict=True):
        board = Rect(cut_top(area, tall).x + 8, 20, BOARD - 28, tall - 28)
        view = view_of(picture.scene, board, drawing.scale, look.camera)
        if isinstance(view, SheetView):
            view = legible_view(view, ruler, finest=1)
            if not plan_for(view, ruler).is_legible:
                note = "Some names or weights have no room: export it wider"
                drawing.text(note, Rect(board.x, 0, board.w, 20), SMALL, "centre")
        draw_board(drawing, view, picture, look.extras)
        if look.pane:
            _draw_panes(drawing, inset(beside, 14, 20) if beside else inset(area, 10, 8), picture, look.pane)
    return drawing.shapes, size


def _draw_panes(drawing: Drawing, rect: Rect, picture: Picture, pane: Pane) -> None:
    frontier = cut_frontier_card(rect, picture, 17)
    for card in (frontier, rect):
        drawing.box(card, drawing.theme.card, 11, drawing.theme.border)
    draw_frontier_pane(drawing, inset(frontier, 16, 12), picture)
    if pane is Pane.TABLE:
        draw_table_pane(drawing, inset(rect, 18, 12), picture)
    else:
        CodeLayout(inset(rect, 18, 12), code_of(picture), BACK_ROW).draw(drawing)


def svg_file(pictures: Sequence[Picture], caption: Caption, look: Look) -> bytes:
    return to_svg(*draw_slide(pictures, caption, look, VECTOR_RULER), _title(caption, look)).encode()


def pdf_file(pictures: Sequence[Picture], caption: Caption, look: Look) -> bytes:
    from explorer.view.pdf import Pdf  # only now, as its library is slow to load

    shapes, size = draw_slide(pictures, caption, look, VECTOR_RULER)
    pdf = Pdf(size, POINT, _title(caption, look))
    pdf.add_page(shapes)
    return pdf.finish()


def _title(caption: Caption, look: Look) -> str:
    """A picture without its caption must not give the answer away in its title."""
    return caption.headline if look.caption else "A board"
