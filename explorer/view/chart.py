"""The chart of layer sizes: the start's side from the left, the end's from the right."""

import pygame
from pygame import FRect

from explorer.playback.captions import origin_name
from explorer.solver.layer import Side
from explorer.trace.trace import Snapshot
from explorer.ui.canvas import SMALL, Align, Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import columns, cut_bottom, cut_top

MOST_BARS = 40  # on each side; more become an outline through that many of them
FIGURE = Style(15, Weight.SEMIBOLD)


def layer_size(snapshot: Snapshot, side: Side, depth: int) -> int:
    starts, span = snapshot.trace.logs[side].layer_starts, snapshot.spans[side]
    return (span.tail if depth == span.depth else starts[depth + 1]) - starts[depth]


def draw_chart(canvas: Canvas, rect: FRect, snapshot: Snapshot) -> None:
    # The slots depend only on what has been seen, so the chart does not give the count away.
    slots = max(8 // len(snapshot.spans), *(span.depth + 1 for span in snapshot.spans.values()))
    sizes = {}
    for side, span in snapshot.spans.items():
        depths = {round(n * span.depth / MOST_BARS) for n in range(MOST_BARS + 1)}
        sizes[side] = {depth: layer_size(snapshot, side, depth) for depth in sorted(depths)}
    tallest = max(8, *(max(by_depth.values()) for by_depth in sizes.values()))
    for side, half in zip(sizes, columns(rect, len(sizes), gap=10), strict=True):
        align: Align = "centre" if len(sizes) > 1 else "left"
        legend = f"moves from {origin_name(snapshot.trace, side)}"
        canvas.text(
            legend, cut_bottom(half, 18), FIGURE._replace(size=14), align, canvas.theme.of(side).solid
        )
        axis, _ = cut_bottom(half, 20), cut_top(half, 20)
        bars = {}
        for depth, size in sizes[side].items():
            slot, height = depth if side is Side.START else slots - 1 - depth, max(3, half.h * size / tallest)
            bars[depth] = FRect(half.x + slot * half.w / slots, half.bottom - height, half.w / slots, height)
        if slots > MOST_BARS:
            _draw_outline(canvas, list(bars.values()), side)
        else:
            _draw_bars(canvas, bars, snapshot, side)
        _draw_figures(canvas, axis, bars, sizes[side])


def _draw_bars(canvas: Canvas, bars: dict[int, FRect], snapshot: Snapshot, side: Side) -> None:
    span, shades = snapshot.spans[side], canvas.theme.of(side)
    for depth, bar in bars.items():
        in_queue = (
            snapshot.trace.logs[side].layer_starts[depth] + layer_size(snapshot, side, depth) > span.head
        )
        canvas.box(
            bar.inflate(-bar.w * 0.23, 0), shades.solid if in_queue else shades.tint, min(4, bar.w / 6)
        )


def _draw_outline(canvas: Canvas, bars: list[FRect], side: Side) -> None:
    shades, last = canvas.theme.of(side), bars[-1]
    corners = [bars[0].midbottom, *(bar.midtop for bar in bars), last.midbottom]
    points = [(x * canvas.scale, y * canvas.scale) for x, y in corners]
    pygame.draw.polygon(canvas.surface, shades.tint, points)
    pygame.draw.aalines(canvas.surface, shades.solid, False, points)
    canvas.box(FRect(last.centerx - 1.5, last.y, 3, last.h), shades.solid)


def _draw_figures(canvas: Canvas, axis: FRect, bars: dict[int, FRect], sizes: dict[int, int]) -> None:
    """Every bar's size and depth where there is room, and else the last bar's."""
    last = max(bars)
    roomy = text_width(f"{max(sizes.values()):,}", FIGURE) + 5 <= bars[last].w
    for depth in bars if roomy else (last,):
        bar = bars[depth]
        above = bar.y if roomy else min(other.y for other in bars.values())
        for text, top, style in ((f"{sizes[depth]:,}", above - 20, FIGURE), (str(depth), axis.y, SMALL)):
            width = text_width(text, style) + 4
            left = max(axis.left, min(bar.centerx - width / 2, axis.right - width))
            canvas.text(text, FRect(left, top, width, 20), style, "centre")
