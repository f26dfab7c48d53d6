"""The frontier of a user's program, under the name that the program has for it."""

from pygame import FRect

from explorer.playback.picture import OwnCode, OwnFrontier
from explorer.ui.canvas import Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import cut_left, cut_top, grid
from explorer.view.chips import draw_chip
from explorer.view.frontier import BETWEEN, CHIP, EMPTY, HEADING, SPACE, draw_gap, draw_heading, shown_places


def own_frontiers_height(own: OwnCode, size: float) -> float:
    return size * (max(1, len(own.frontiers)) * (HEADING + CHIP + BETWEEN) - BETWEEN)


def draw_own_frontiers(canvas: Canvas, rect: FRect, own: OwnCode) -> None:
    size = rect.h / own_frontiers_height(own, 1)
    for frontier, row in zip(own.frontiers, grid(rect, 1, len(own.frontiers), size * BETWEEN), strict=True):
        heading, count = cut_top(row, size * HEADING).move(0, -size * 0.2), f"{frontier.waiting:,} waiting"
        notes = [f"{count}, the oldest first, with depths", f"{count}, the oldest first", count]
        draw_heading(
            canvas, heading, frontier.side, frontier.title, notes if frontier.waiting else [EMPTY], size
        )
        if frontier.waiting:
            _draw_chips(canvas, row, frontier, size)


def _draw_chips(canvas: Canvas, row: FRect, frontier: OwnFrontier, size: float) -> None:
    waiting = frontier.waiting
    newest = [frontier.chip(place) for place in range(max(0, waiting - 8), waiting)]
    names = (frontier.chip(0).name, *(chip.name for chip in newest), "m88", f"{waiting:,}")
    pitch = max(text_width(name, Style(size, Weight.BOLD)) for name in names) + size * 0.8 + SPACE
    room = max(3, int((row.w + SPACE) / pitch))
    places = shown_places(waiting, room, sum(chip.is_new for chip in newest), new_in_front=False)
    for place in places:
        slot = cut_left(row, pitch - SPACE, SPACE)
        if place is None:
            draw_gap(canvas, slot, waiting - len(places) + 1, size)
        else:
            name, depth, is_new, is_wrong = frontier.chip(place)
            draw_chip(canvas, slot, frontier.side, (name, str(depth)), size, is_new, is_wrong=is_wrong)
