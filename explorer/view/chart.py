"""The chart of layer sizes: the start's side from the left, the end's from the right."""

from explorer.board.graph import Side
from explorer.trace.snapshot import Snapshot
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, columns, cut_bottom, cut_top
from explorer.view.shapes import Polygon
from explorer.view.text import SMALL, Align, Font, Style

MOST_BARS = 40  # on each side; more become an outline through that many of them
FIGURE = Style(15, Font.SEMIBOLD)


def draw_chart(drawing: Drawing, rect: Rect, snapshot: Snapshot) -> None:
    # The slots depend only on what has been seen, so the chart does not give the count away.
    slots = max(8 // len(snapshot.sides), *(searched.deepest + 1 for searched in snapshot.sides.values()))
    sizes = {}
    for side, searched in snapshot.sides.items():
        depths = {round(n * searched.deepest / MOST_BARS) for n in range(MOST_BARS + 1)}
        sizes[side] = {depth: searched.layer_size(depth) for depth in sorted(depths)}
    tallest = max(8, *(max(by_depth.values()) for by_depth in sizes.values()))
    for side, half in zip(sizes, columns(rect, len(sizes), gap=10), strict=True):
        align: Align = "centre" if len(sizes) > 1 else "left"
        legend = f"moves from {snapshot.origin_name(side)}"
        drawing.text(
            legend, cut_bottom(half, 18), FIGURE._replace(size=14), align, drawing.theme.shades(side).solid
        )
        axis, _ = cut_bottom(half, 20), cut_top(half, 20)
        bars = {}
        for depth, size in sizes[side].items():
            slot, height = depth if side is Side.START else slots - 1 - depth, max(3, half.h * size / tallest)
            bars[depth] = Rect(half.x + slot * half.w / slots, half.bottom - height, half.w / slots, height)
        if slots > MOST_BARS:
            _draw_outline(drawing, list(bars.values()), side)
        else:
            _draw_bars(drawing, bars, snapshot, side)
        _draw_figures(drawing, axis, bars, sizes[side])


def _draw_bars(drawing: Drawing, bars: dict[int, Rect], snapshot: Snapshot, side: Side) -> None:
    solid, tint = drawing.theme.shades(side)
    for depth, bar in bars.items():
        colour = solid if snapshot.sides[side].layer_waits(depth) else tint
        drawing.box(bar.inflate(-bar.w * 0.23, 0), colour, min(4, bar.w / 6))


def _draw_outline(drawing: Drawing, bars: list[Rect], side: Side) -> None:
    (solid, tint), last = drawing.theme.shades(side), bars[-1]
    corners = [
        (bars[0].centerx, last.bottom),
        *((bar.centerx, bar.y) for bar in bars),
        (last.centerx, last.bottom),
    ]
    drawing.add(Polygon([(x * drawing.scale, y * drawing.scale) for x, y in corners], tint))
    drawing.line(corners, solid)
    drawing.box(Rect(last.centerx - 1.5, last.y, 3, last.h), solid)


def _draw_figures(drawing: Drawing, axis: Rect, bars: dict[int, Rect], sizes: dict[int, int]) -> None:
    """Every bar's size and depth where there is room, and else the last bar's."""
    last = max(bars)
    roomy = drawing.ruler.text_width(f"{max(sizes.values()):,}", FIGURE) + 5 <= bars[last].w
    for depth in bars if roomy else (last,):
        bar = bars[depth]
        near = [other.y for other in bars.values() if abs(other.x - bar.x) < 50]
        above = bar.y if roomy else min(near)
        for text, top, style in ((f"{sizes[depth]:,}", above - 20, FIGURE), (f"{depth:,}", axis.y, SMALL)):
            width = drawing.ruler.text_width(text, style) + 4
            left = max(axis.x, min(bar.centerx - width / 2, axis.right - width))
            drawing.text(text, Rect(left, top, width, 20), style, "centre")
