"""One page of a worksheet as a drawing. Lengths are in points, and a text's y is its baseline."""

from math import floor
from unicodedata import bidirectional, category

from explorer.errors import InputError
from explorer.playback.picture import Picture
from explorer.view.board import draw_board
from explorer.view.camera import Camera, SheetView, Viewport
from explorer.view.drawing import Drawing
from explorer.view.graph import plan_for
from explorer.view.rect import Point, Rect, inset
from explorer.view.scripts import directed, reads_leftwards
from explorer.view.shapes import Text
from explorer.view.text import BASELINE, VECTOR_RULER, Font, Style
from explorer.view.theme import PAPER

PIXELS = 5  # to a point: enough for the marks of the smallest diagram
BOARD_UNIT = 0.6  # points in a layout unit of the board, which makes its coordinates 10 points
LABEL_ROOM = 28 * BOARD_UNIT  # left of a board and below it
MARGIN, GAP = 38, 16
TEXT = 11  # the size of instructions
LEADING, TALL_LEADING = 1.25, 1.4  # the second is for scripts with marks above and below


def width_of(text: str, size: float, font: Font = Font.REGULAR) -> float:
    return VECTOR_RULER.measure(text, round(size * PIXELS), font) / PIXELS


def lines_of(text: str, size: float, width: float, font: Font = Font.REGULAR) -> tuple[str, ...]:
    return VECTOR_RULER.wrap(text, round(size * PIXELS), font, width * PIXELS)


def leading_of(text: str) -> float:
    is_tall = any(category(letter) == "Mn" or bidirectional(letter) == "AL" for letter in text)
    return TALL_LEADING if is_tall else LEADING


def height_of(text: str, size: float, width: float, font: Font = Font.REGULAR) -> float:
    """Of a paragraph."""
    return len(lines_of(text, size, width, font)) * leading_of(text) * size if text else 0


class Paper:
    """It begins with a title and a line for the name or, on the key, a heading."""

    def __init__(self, size: Point, title: str, key_heading: str | None) -> None:
        self.drawing, self.is_key = Drawing(PAPER, VECTOR_RULER, PIXELS), key_heading is not None
        self.area = area = inset(Rect(0, 0, *size), MARGIN, MARGIN)
        self._title(title)
        y, date = area.y + 52, area.right - 150
        if key_heading:
            self.write(area.x, y - 2, key_heading, 15, Font.BOLD)
        else:
            self.rule(self.write(area.x, y, "Name", TEXT) + 6, date - GAP, y + 2)
            self.rule(self.write(date, y, "Date", TEXT) + 6, area.right, y + 2)

    def _title(self, title: str) -> None:
        """It is on one line while that can stay large, and else on two of about equal length."""
        area = self.area

        def size_to_fit(line: str) -> float:
            return floor(PIXELS * area.w / max(1, width_of(line, 1, Font.BOLD))) / PIXELS

        if size_to_fit(title) >= 14:
            self._line(area.x, area.right, area.y + 20, title, title, min(24, size_to_fit(title)), Font.BOLD)
            return
        whole = width_of(title, 14, Font.BOLD)
        wraps = (lines_of(title, 14, whole * percent / 100, Font.BOLD) for percent in range(50, 102))
        lines = next(lines for lines in wraps if len(lines) <= 2)
        size = min(14, *map(size_to_fit, lines))
        for line, y in zip(lines, (area.y + 7, area.y + 25), strict=False):
            self._line(area.x, area.right, y, line, title, size, Font.BOLD)

    def foot(self, maker: str, place: str) -> None:
        self.write(self.area.x, self.area.bottom + 6, maker, 9)
        self.write(self.area.right, self.area.bottom + 6, place, 9, Font.BOLD, align=1)

    def write(
        self, x: float, y: float, text: str, size: float, font: Font = Font.REGULAR, align: float = 0
    ) -> float:
        """Write a line that starts at x (`align` 0) or ends there (1), and return its right edge."""
        width, pixels = width_of(text, size, font), round(size * PIXELS)
        left, middle = (x - align * width) * PIXELS, y * PIXELS - BASELINE * pixels
        self.drawing.add(Text(text, left, middle, width * PIXELS, pixels, font, PAPER.ink))
        return x + (1 - align) * width

    def paragraph(
        self, left: float, right: float, y: float, text: str, size: float, font: Font = Font.REGULAR
    ) -> float:
        """Write wrapped text, and return the baseline after its last line."""
        for line in lines_of(text, size, right - left, font) if text else ():
            self._line(left, right, y, line, text, size, font)
            y += leading_of(text) * size
        return y

    def _line(self, left: float, right: float, y: float, line: str, of: str, size: float, font: Font) -> None:
        """Write a line of a paragraph, on the side where that begins."""
        is_leftward = reads_leftwards(of)
        self.write(right if is_leftward else left, y, directed(line, is_leftward), size, font, is_leftward)

    def rule(self, left: float, right: float, y: float) -> None:
        self.drawing.line([(left, y), (right, y)], PAPER.ink, 0.6)

    def number(self, left: float, top: float, number: int) -> float:
        """Write an exercise's number in white on black, and return its right edge."""
        box = Rect(left, top, max(18, 6 + 6 * len(str(number))), 18)
        self.drawing.box(box, PAPER.ink, 3)
        self.drawing.text(str(number), box, Style(12, Font.BOLD), "centre", PAPER.card)
        return box.right

    def board(self, left: float, top: float, side: float, picture: Picture, flipped: bool = False) -> None:
        """Its coordinates begin at `left`, and its longer side is so long."""
        size, drawing = picture.scene.size, Drawing(PAPER, VECTOR_RULER, PIXELS * BOARD_UNIT)
        width, height = (side * squares / size.longest + LABEL_ROOM for squares in size)
        area = Rect(left, top, width, height).scaled(1 / BOARD_UNIT)
        draw_board(drawing, Viewport(area, drawing.scale, size, Camera(flipped=flipped)), picture)
        self.drawing.add(*drawing.shapes)

    def graph(self, rect: Rect, picture: Picture) -> None:
        graph, drawing = picture.scene.own_graph, Drawing(PAPER, VECTOR_RULER, PIXELS * BOARD_UNIT)
        assert graph
        view = SheetView(rect.scaled(1 / BOARD_UNIT), drawing.scale, graph, Camera())
        if not plan_for(view, VECTOR_RULER).is_legible:
            raise InputError("the graph is too crowded for every weight to be printed: move its nodes apart")
        draw_board(drawing, view, picture)
        self.drawing.add(*drawing.shapes)
