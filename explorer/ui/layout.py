"""How large the page is, and how it is shared between the board and its panel."""

from explorer.view.rect import Rect, centred, cut_right

SMALLEST_PAGE = (880, 640)  # in layout units: every screen is made to fit this
NARROW_PAGE = 1000  # below this width the panels close up, as the board would be too small


def scale_for(size: tuple[int, int], text_size: float) -> float:
    """Return the pixels in a layout unit: 1 at 1280 × 800, and never too many for the smallest page."""
    width, height = size
    natural = max(0.92, min(width / 1280, height / 800))
    return max(0.05, min(natural * text_size, width / SMALLEST_PAGE[0], height / SMALLEST_PAGE[1]))


def is_narrow(page: Rect) -> bool:
    return page.w < NARROW_PAGE


def board_and_panel(area: Rect, narrowest: float = 400, aspect: float = 1.0) -> tuple[Rect, Rect]:
    """Return the largest board that fits and a panel beside it, both in the middle of the area."""
    left, right, gap = (6, 12, 14) if is_narrow(area) else (20, 20, 24)
    board = Rect(area.x + left, area.y + 16, area.w - left - right, area.h - 20)
    panel_width = min(660, max(narrowest, board.w - board.h * aspect - 40))
    board = centred(board, min(board.w, board.h * aspect + 40 + panel_width), board.h)
    panel = cut_right(board, panel_width, gap)
    panel.h -= 12
    return board, panel
