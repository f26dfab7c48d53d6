"""What can stand on a square. Each mark is drawn around (x, y), for a square of the given width."""

from reportlab.graphics import renderPDF

from explorer.board.side import Side
from explorer.features.worksheets.knight import knight
from explorer.features.worksheets.pen import BLACK, WHITE, Pen

BLOCK_GREY = 0.3


def outline(pen: Pen, x: float, y: float, width: float, side: Side, grey: float = WHITE) -> None:
    """The start's side is round and the end's is square, as in the window."""
    pen.setFillGray(grey)
    pen.setLineWidth(max(0.6, width / 22))
    if side is Side.START:
        pen.circle(x, y, width / 2, fill=True)
    else:
        half = 0.46 * width  # a square looks larger than a circle of its width
        pen.roundRect(x - half, y - half, 2 * half, 2 * half, width / 10, fill=True)


def number(pen: Pen, x: float, y: float, width: float, side: Side, depth: int, solid: bool = False) -> None:
    outline(pen, x, y, width, side, BLACK if solid else WHITE)
    pen.stamp(x, y, str(depth), 0.72 * width, grey=WHITE if solid else BLACK)


def start(pen: Pen, x: float, y: float, width: float) -> None:
    outline(pen, x, y, 0.9 * width, Side.START)
    pen.saveState()
    pen.transform(0.66 * width, 0, 0, 0.66 * width, x - 0.01 * width, y + 0.025 * width)
    renderPDF.draw(knight(), pen, 0, 0)
    pen.restoreState()


def end(pen: Pen, x: float, y: float, width: float) -> None:
    outline(pen, x, y, 0.9 * width, Side.END)
    flag = pen.beginPath()
    flag.moveTo(x - 0.19 * width, y - 0.28 * width)
    for across, up in ((-0.19, 0.29), (0.27, 0.12), (-0.13, -0.03), (-0.13, -0.28)):
        flag.lineTo(x + across * width, y + up * width)
    pen.setFillGray(BLACK)
    pen.drawPath(flag, stroke=False, fill=True)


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
