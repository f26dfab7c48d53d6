"""A trace table, with old values struck through and this step's rows lit."""

from explorer.playback.table import Cell, Column, Table
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, cut_left, cut_top
from explorer.view.text import LONGEST_LINE, Font, Style

LARGEST, SMALLEST = 25, 18  # sizes of the type. The back row must read the smallest
ROW, TALLEST_ROW = 1.42, 2.2  # in sizes of the type
PAD = 10


class TableLayout:
    """All of its rows if the smallest type has room, and else those around the busy one."""

    def __init__(self, rect: Rect, table: Table, first: int | None = None, rows: int = 0) -> None:
        """`first` is the top row, once the user has scrolled. Room is kept for so many `rows` to come."""
        self.rect, self.table, rows = rect, table, 1 + max(rows, table.size)
        by_width = rect.w / sum(column.share for column in table.columns) / 2.15
        smallest = SMALLEST if rect.h > 8 * SMALLEST * ROW else 15
        self.size = min(
            LARGEST, max(min(smallest, rect.w / 24), by_width), max(smallest, rect.h / rows / ROW / 1.15)
        )
        self._height = min(TALLEST_ROW * self.size, max(ROW * self.size, rect.h / rows))
        self.shown = table.window(max(1, int(rect.h / self._height + 0.01) - 1), first)

    def _cells(self, row: Rect) -> list[Rect]:
        row, columns = row.inflate(-2 * PAD, 0), self.table.columns
        unit = row.w / sum(column.share for column in columns)
        return [cut_left(row, column.share * unit - 6, gap=6) for column in columns]

    def draw(self, drawing: Drawing) -> None:
        rect, table, theme, area = self.rect, self.table, drawing.theme, self.rect.copy()
        heading = Style(min(self.size, 18), Font.SEMIBOLD, "muted")
        for column, at in zip(table.columns, self._cells(cut_top(area, self._height)), strict=True):
            drawing.text(column.heading, at, heading)
        for row in map(table.row, self.shown):
            line = cut_top(area, self._height)
            drawing.box(Rect(line.x, line.y, line.w, 1), theme.border)
            if row.is_lit:
                drawing.box(line.inflate(0, -3).move(0, 0.5), theme.highlight, 6)
            for column, cell, at in zip(table.columns, row.cells, self._cells(line), strict=True):
                style = (
                    Style(0.9 * self.size, role="muted") if column.is_quiet else Style(self.size, Font.BOLD)
                )
                draw_cell(drawing, at, cell, column, style)
        drawing.scroll_mark(Rect(rect.right + 6, rect.y, 4, rect.h), self.shown, table.size)


def draw_cell(
    drawing: Drawing, rect: Rect, cell: Cell, column: Column, style: Style, smallest: float = 0.75
) -> None:
    """It shrinks to fit, down to this share of its size. Then the oldest values go, or one end of a list."""
    rect, width, struck = rect.copy(), drawing.ruler.text_width, list(cell.struck)
    old = style._replace(font=Font.REGULAR, role="muted")

    def needs() -> float:
        return width(cell.text[:LONGEST_LINE], style) + sum(
            width(value, old) + 0.4 * style.size for value in struck
        )

    while len(struck) > 1 and needs() * smallest > rect.w:
        struck.pop(0)
    shrink = max(smallest, min(1.0, rect.w / max(1, 1.04 * needs())))
    style, old = style._replace(size=style.size * shrink), old._replace(size=old.size * shrink)
    for value in struck:
        at = cut_left(
            rect, min(width(value, old) + 2, rect.w / (2 if cell.text else 1)), 0.4 * style.size - 2
        )
        drawing.text(value, at, old)
        drawing.box(Rect(at.x - 1, at.centery, at.w + 1, max(0.7, style.size / 13)), drawing.theme.muted)
    text, way = cell.text, -1 if column.keeps_end else 1
    if width(text[:LONGEST_LINE], style) > rect.w and not struck:
        room = 4 * (rect.w - 1.5 * style.size)
        kept = text[::way][: drawing.ruler.fitting(text[::way], round(style.size * 4), style.font, room)]
        text = f"{kept.rpartition(' ')[0] or kept} …"[::way]
    drawing.text(text, rect, style)
