"""Each side's colours."""

from explorer.board.side import Side
from explorer.ui.theme import Shades, Theme


def shades(theme: Theme, side: Side) -> Shades:
    return theme.start if side is Side.START else theme.end
