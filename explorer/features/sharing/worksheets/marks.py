"""What can stand on a square. Each mark is drawn around (x, y), for a square of the given width."""

from reportlab.graphics import renderPDF

from explorer.board.side import Side
from explorer.features.sharing.worksheets.men import drawing_of
from explorer.features.sharing.worksheets.pen import BLACK, WHITE, Pen
from explorer.view.puzzle_pictures import star_points

BLOCK_GREY, STAR_GREY = 0.3, 0.75


def outline(pen: Pen, x: float, y: float, width: float, side: Side, grey: float = WHITE) -> None:
    """The start's side is round and the end's is square, as in the window."""
    pen.setFillGray(grey)
    pen.setLineWidth(max(0.6, width / 22))
    if side is Side.START:
        pen.circle(x, y, width / 2, fill=True)
    else:
        half = 0.46 * width  # a square looks larger than a circle of its width
        pen.roundRect(x - half, y - half, 2 * half, 2 * half, width / 10, fill=True)


def number(
    pen: Pen, x: float, y: float, width: float, side: Side, depth: int | str, solid: bool = False
) -> None:
    outline(pen, x, y, width, side, BLACK if solid else WHITE)
    pen.stamp(x, y, str(depth), 0.72 * width / max(1, len(str(depth)) / 2.2), grey=WHITE if solid else BLACK)


def man(pen: Pen, x: float, y: float, width: float, name: str, is_white: bool) -> None:
    pen.saveState()
    pen.transform(0.9 * width, 0, 0, 0.9 * width, x, y)
    renderPDF.draw(drawing_of(name, is_white), pen, 0, 0)
    pen.restoreState()


def start(pen: Pen, x: float, y: float, width: float, name: str = "knight", is_white: bool = False) -> None:
    outline(pen, x, y, 0.9 * width, Side.START)
    man(pen, x - 0.01 * width, y + 0.025 * width, 0.66 / 0.9 * width, name, is_white)


def star(pen: Pen, x: float, y: float, width: float) -> None:
    path, (first, *rest) = (
        pen.beginPath(),
        [(x + dx, y + dy - 0.04 * width) for dx, dy in star_points(0.42 * width)],
    )
    path.moveTo(*first)
    for point in rest:
        path.lineTo(*point)
    path.close()
    pen.setFillGray(STAR_GREY)
    pen.setLineWidth(width / 24)
    pen.drawPath(path, fill=True)


def hatching(pen: Pen, x: float, y: float, width: float) -> None:
    """For an attacked square."""
    half = width / 2
    pen.setLineWidth(0.4)
    for shift in (0, width / 3, 2 * width / 3):
        pen.line(x - half + shift, y - half, x + half, y + half - shift)
        pen.line(x - half, y - half + shift, x + half - shift, y + half)


def end(pen: Pen, x: float, y: float, width: float) -> None:
    outline(pen, x, y, 0.9 * width, Side.END)
    flag(pen, x, y, width)


def flag(pen: Pen, x: float, y: float, width: float) -> None:
    path = pen.beginPath()
    path.moveTo(x - 0.19 * width, y - 0.28 * width)
    for across, up in ((-0.19, 0.29), (0.27, 0.12), (-0.13, -0.03), (-0.13, -0.28)):
        path.lineTo(x + across * width, y + up * width)
    pen.setFillGray(BLACK)
    pen.drawPath(path, stroke=False, fill=True)


def block(pen: Pen, x: float, y: float, width: float) -> None:
    pen.saveState()
    pen.setFillGray(BLOCK_GREY)
    pen.rect(x - width / 2, y - width / 2, width, width, stroke=False, fill=True)
    pen.setStrokeGray(WHITE)
    pen.setLineWidth(width / 14)
    pen.setLineCap(1)
    arm = 0.17 * width
    pen.lines([(x - arm, y - arm, x + arm, y + arm), (x - arm, y + arm, x + arm, y - arm)])
    pen.restoreState()
