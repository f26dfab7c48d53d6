"""One entry of a frontier, as a chip with its square's name and a number."""

from pygame import FRect

from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.ui.canvas import Canvas, Style
from explorer.ui.fonts import Weight
from explorer.ui.layout import centred, grid
from explorer.view.shades import shades
from explorer.view.stamps import sign


def short_name(scene: Scene, square: Square) -> str:
    return scene.name(square).strip("()").replace(" ", "")


def draw_chip(
    canvas: Canvas,
    chip: FRect,
    side: Side,
    lines: tuple[str, str],
    size: float,
    is_new: bool,
    is_stale: bool = False,
    is_wrong: bool = False,
) -> None:
    """A new one has a ring and a plus, and a wrong one a cross. A stale one is pale, and struck through."""
    theme, radius = canvas.theme, size * (0.75 if side is Side.START else 0.2)
    solid = theme.bad if is_wrong else shades(theme, side).solid
    fill, ink = (theme.border, theme.muted) if is_stale else (solid, theme.card)
    if is_new:
        canvas.box(chip.inflate(5, 5), theme.meeting, radius + 2.5)
    canvas.box(chip, fill, radius)
    upper, lower = grid(chip.inflate(-2, -size * 0.3), 1, 2)
    canvas.text(lines[0], upper, Style(size, Weight.BOLD), "centre", ink)
    canvas.text(lines[1], lower, Style(size), "centre", ink)
    if is_stale:
        canvas.box(centred(upper, upper.w * 0.8, 1.4).move(0, 1), theme.bad)
    if is_new or is_wrong:
        icon = "cross" if is_wrong else "plus"
        canvas.stamp(sign(icon, theme.ink, theme, canvas.px(size * 0.8)), (chip.right - 3, chip.top + 1))
