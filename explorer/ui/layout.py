"""Cutting a rectangle into parts. Each cut takes its part off the rectangle that it is given."""

from pygame import FRect

GAP = 14
SMALLEST_PAGE = (880, 640)  # in layout units: every screen is made to fit this
NARROW_PAGE = 1000  # below this width the panels close up, as the board would be too small


def scale_for(size: tuple[int, int], text_size: float) -> float:
    """Pixels per layout unit: 1 at 1280 × 800, and never so many that the smallest page would not fit."""
    width, height = size
    natural = max(0.92, min(width / 1280, height / 800))
    return max(0.05, min(natural * text_size, width / SMALLEST_PAGE[0], height / SMALLEST_PAGE[1]))


def cut_top(rect: FRect, height: float, gap: float = 0) -> FRect:
    part = FRect(rect.x, rect.y, rect.w, height)
    rect.update(rect.x, rect.y + height + gap, rect.w, max(0, rect.h - height - gap))
    return part


def cut_bottom(rect: FRect, height: float, gap: float = 0) -> FRect:
    part = FRect(rect.x, rect.bottom - height, rect.w, height)
    rect.h = max(0, rect.h - height - gap)
    return part


def cut_left(rect: FRect, width: float, gap: float = 0) -> FRect:
    part = FRect(rect.x, rect.y, width, rect.h)
    rect.update(rect.x + width + gap, rect.y, max(0, rect.w - width - gap), rect.h)
    return part


def cut_right(rect: FRect, width: float, gap: float = 0) -> FRect:
    part = FRect(rect.right - width, rect.y, width, rect.h)
    rect.w = max(0, rect.w - width - gap)
    return part


def inset(rect: FRect, x: float, y: float) -> FRect:
    return rect.inflate(-2 * x, -2 * y)


def centred(rect: FRect, width: float, height: float) -> FRect:
    return FRect(rect.centerx - width / 2, rect.centery - height / 2, width, height)


def columns(rect: FRect, count: int, gap: float = 0) -> list[FRect]:
    width = (rect.w - gap * (count - 1)) / count
    return [FRect(rect.x + n * (width + gap), rect.y, width, rect.h) for n in range(count)]


def grid(rect: FRect, across: int, down: int, gap: float = 0) -> list[FRect]:
    """Row by row."""
    height = (rect.h - gap * (down - 1)) / down
    rows = (FRect(rect.x, rect.y + n * (height + gap), rect.w, height) for n in range(down))
    return [cell for row in rows for cell in columns(row, across, gap)]


def is_narrow(page: FRect) -> bool:
    return page.w < NARROW_PAGE


def board_and_panel(area: FRect, narrowest: float = 400, aspect: float = 1.0) -> tuple[FRect, FRect]:
    """The board as large as it can be, with a panel beside it, both in the middle of the area."""
    left, right, gap = (6, 12, 14) if is_narrow(area) else (20, 20, 24)
    board = FRect(area.x + left, area.y + 16, area.w - left - right, area.h - 20)
    panel_width = min(660, max(narrowest, board.w - board.h * aspect - 40))
    board = centred(board, min(board.w, board.h * aspect + 40 + panel_width), board.h)
    panel = cut_right(board, panel_width, gap)
    panel.h -= 12
    return board, panel
