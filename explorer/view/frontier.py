"""Each side's frontier in its true order: front to back, with depths, and the newcomers marked."""

import numpy as np
from pygame import FRect

from explorer.board.side import Side
from explorer.playback.picture import Picture
from explorer.solver.searches import Frontier, Search
from explorer.trace.snapshot import Entry, Snapshot
from explorer.ui.canvas import Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import cut_left, cut_right, cut_top, grid
from explorer.view.chips import draw_chip, short_name
from explorer.view.shades import shades
from explorer.words import say

HEADING, CHIP, BETWEEN = 1.65, 2.5, 0.3  # heights, in sizes of the type
KEYED_ROWS = 2  # a priority queue has wider chips, and its middle matters more
SPACE = 5  # between chips
ENOUGH = 9  # chips: the next to be taken, and all that one step can add
_TITLES = {
    Frontier.QUEUE: "Queue from {origin}",
    Frontier.STACK: "Stack from {origin}",
    Frontier.PRIORITY_QUEUE: "Priority queue",
}
_KEYS = {  # by whether the search counts costs, and whether it has an estimate
    (True, False): "cost so far",
    (False, True): "estimate",
    (True, True): "cost so far + estimate",
}
EMPTY = "It is empty."
ENDS = {Frontier.QUEUE: ("front", "back"), Frontier.STACK: ("top", "bottom")}


def frontiers_height(search: Search, size: float) -> float:
    rows = KEYED_ROWS if search.frontier is Frontier.PRIORITY_QUEUE else 1
    return size * (len(search.sides) * (HEADING + rows * (CHIP + BETWEEN)) - BETWEEN)


def draw_frontiers(canvas: Canvas, rect: FRect, snapshot: Snapshot, picture: Picture) -> None:
    """The type is as large as the height allows."""
    size = rect.h / frontiers_height(snapshot.search, 1)
    for side, row in zip(snapshot.sides, grid(rect, 1, len(snapshot.sides), size * BETWEEN), strict=True):
        new, heading = joined(picture, side), cut_top(row, size * HEADING).move(0, -size * 0.2)
        if snapshot.search.frontier is Frontier.PRIORITY_QUEUE:
            _draw_keyed_chips(canvas, row, snapshot, new, size, picture.hides_order)
        else:
            _draw_chips(canvas, row, snapshot, side, new, size)
        notes = notes_on(snapshot, side, picture)
        draw_heading(canvas, heading, side, title_of(snapshot, side), notes, size)


def joined(picture: Picture, side: Side) -> int:
    """How many of this side's entries are new."""
    return picture.joined if picture.snapshot and side is picture.snapshot.side else 0


def title_of(snapshot: Snapshot, side: Side) -> str:
    return say(_TITLES[snapshot.search.frontier], origin=snapshot.origin_name(side))


def notes_on(snapshot: Snapshot, side: Side, picture: Picture) -> list[str]:
    """Ways to say what the chips show, the longest first."""
    if not (waiting := snapshot.sides[side].waiting):
        return [EMPTY]
    if snapshot.search.frontier is Frontier.PRIORITY_QUEUE:
        return _keyed_notes(snapshot.search, waiting, picture.hides_order)
    return _notes(waiting, joined(picture, side))


def figure_of(entry: Entry, search: Search) -> str:
    """What stands under a chip's name: its depth, or what a priority queue orders it by."""
    if search.counts_costs and search.estimator:
        return f"{entry.depth} + {entry.estimate}"
    return str(entry.key(search) if search.frontier is Frontier.PRIORITY_QUEUE else entry.depth)


def _notes(waiting: int, new: int) -> list[str]:
    if new:
        return [f"{waiting:,} waiting, with depths; {new:,} new (+)", f"{waiting:,} waiting; {new:,} new"]
    return [f"{waiting:,} waiting, with depths", f"{waiting:,} waiting"]


def _keyed_notes(search: Search, waiting: int, hides_order: bool) -> list[str]:
    key = _KEYS[search.counts_costs, bool(search.estimator)]
    count = f"{waiting:,} waiting"
    if hides_order:
        return [f"{count}, unsorted. Under each: {key}", f"unsorted, with {key}", "unsorted"]
    return [f"{count}, the next first. Under each: {key}", f"{count}, with {key}", key]


def draw_heading(canvas: Canvas, row: FRect, side: Side, title: str, notes: list[str], size: float) -> None:
    bold, note = Style(size, Weight.BOLD), Style(size, role="muted")
    at = cut_left(row, min(text_width(title, bold) + 3, row.w * 0.6), gap=10)
    canvas.text(title, at, bold, colour=shades(canvas.theme, side).solid)
    canvas.text(next((it for it in notes if text_width(it, note) <= row.w), notes[-1]), row, note)


def shown_places(waiting: int, room: int, new: int, new_in_front: bool) -> list[int | None]:
    """Both ends of a frontier, with None for its middle. The newcomers' end gets the room that they need."""
    if waiting <= room:
        return list(range(waiting))
    room -= 1
    new_end = min(room - 1, max(new, room // 2)) if new < waiting else room // 2
    front = new_end if new_in_front else room - new_end
    return [*range(front), None, *range(waiting - (room - front), waiting)]


def _draw_chips(canvas: Canvas, row: FRect, snapshot: Snapshot, side: Side, new: int, size: float) -> None:
    reach, kind, scene = snapshot.sides[side], snapshot.search.frontier, snapshot.scene
    if not (waiting := reach.waiting):
        return
    quiet = Style(size, role="muted")
    front, back = ENDS[kind]
    canvas.text(front, cut_left(row, text_width(front, quiet) + 3, gap=SPACE), quiet)
    back_rect = cut_right(row, text_width(back, quiet) + 3)
    widest = short_name(scene, scene.size.last_square)
    text = max(text_width(it, Style(size, Weight.BOLD)) for it in (widest, f"{reach.deepest}", "m8"))
    gap_width = max(text_width(it, quiet) for it in (f"{waiting:,}", "more")) + SPACE + 2
    pitch = max(text * 0.85 + 4 + SPACE, min(text + size + SPACE, (row.w - gap_width) / ENOUGH))
    room = waiting if waiting * pitch <= row.w else max(2, int((row.w - gap_width) / pitch + 0.01)) + 1
    places = shown_places(
        waiting, min(room, waiting - (waiting * pitch > row.w)), new, kind is Frontier.STACK
    )
    for place in places:
        if place is None:
            draw_gap(canvas, cut_left(row, gap_width - SPACE, SPACE), waiting - len(places) + 1, size)
        else:
            entry = reach.waiting_at(place)
            chip, is_new = cut_left(row, pitch - SPACE, SPACE), entry.number >= reach.added - new
            draw_chip(
                canvas,
                chip,
                side,
                (short_name(scene, entry.square), str(entry.depth)),
                size,
                is_new,
                entry.is_stale,
            )
    canvas.text(back, FRect(row.topleft, back_rect.size), quiet, "right")


def draw_gap(canvas: Canvas, rect: FRect, hidden: int, size: float) -> None:
    for part, text in zip(grid(rect.inflate(0, -size * 0.3), 1, 2), (f"{hidden:,}", "more"), strict=True):
        canvas.text(text, part, Style(size, role="muted"), "centre")


def _draw_keyed_chips(
    canvas: Canvas, rect: FRect, snapshot: Snapshot, new: int, size: float, hides_order: bool
) -> None:
    """The front of a priority queue and, after a gap, those of the newcomers that stand further back."""
    reach, search, scene = snapshot.sides[Side.START], snapshot.search, snapshot.scene
    numbers = np.sort(reach.waiting_entries()) if hides_order else reach.waiting_entries()

    def key(number: int) -> str:
        return figure_of(reach.entry(number), search)

    newest = numbers[numbers >= reach.added - new].tolist()
    texts = ["more", short_name(scene, scene.size.last_square), *map(key, [*numbers[:40].tolist(), *newest])]
    width = max(text_width(text, Style(size, Weight.BOLD)) for text in texts)
    across = max(2, int((rect.w + SPACE) / (max(width, size * 2.2) + size * 0.9 + SPACE)))
    slots, shown = (
        grid(rect, across, KEYED_ROWS, max(SPACE, size * BETWEEN)),
        list[int | None](numbers[: across * KEYED_ROWS].tolist()),
    )
    if len(numbers) > len(slots):
        front = len(slots) - 1
        while front > 2 and front + sum(number not in shown[:front] for number in newest) >= len(slots):
            front -= 1
        shown = [*shown[:front], None, *(it for it in newest if it not in shown[:front])][: len(slots)]
    for slot, number in zip(slots, shown, strict=False):
        if number is None:
            draw_gap(canvas, slot, len(numbers) - len(shown) + 1, size)
        else:
            entry = reach.entry(number)
            lines = short_name(scene, entry.square), key(number)
            draw_chip(canvas, slot, Side.START, lines, size, number in newest, entry.is_stale)
