"""Each side's frontier in its true order: front to back, with depths, and the newcomers marked."""

from pygame import FRect

from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.solver.searches import Frontier
from explorer.trace.snapshot import Entry, Snapshot
from explorer.ui.canvas import Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import cut_left, cut_right, cut_top, grid
from explorer.view.shades import shades
from explorer.view.stamps import sign
from explorer.words import say

HEADING, CHIP, BETWEEN = 1.65, 2.5, 0.3  # heights, in sizes of the type
SPACE = 5  # between chips
ENOUGH = 9  # chips: the next to be taken, and all that one step can add
_TITLES = {Frontier.QUEUE: "Queue from {origin}", Frontier.STACK: "Stack from {origin}"}
_ENDS = {Frontier.QUEUE: ("front", "back"), Frontier.STACK: ("top", "bottom")}


def frontiers_height(sides: int, size: float) -> float:
    return size * (sides * (HEADING + CHIP + BETWEEN) - BETWEEN)


def draw_frontiers(canvas: Canvas, rect: FRect, snapshot: Snapshot, joined: int) -> None:
    """The type is as large as the height allows."""
    size = rect.h / frontiers_height(len(snapshot.sides), 1)
    for side, row in zip(snapshot.sides, grid(rect, 1, len(snapshot.sides), size * BETWEEN), strict=True):
        new = joined if side is snapshot.side else 0
        _draw_heading(canvas, cut_top(row, size * HEADING).move(0, -size * 0.2), snapshot, side, new, size)
        _draw_chips(canvas, row, snapshot, side, new, size)


def _draw_heading(canvas: Canvas, row: FRect, snapshot: Snapshot, side: Side, new: int, size: float) -> None:
    title = say(_TITLES[snapshot.search.frontier], origin=snapshot.origin_name(side))
    bold, note = Style(size, Weight.BOLD), Style(size, role="muted")
    at = cut_left(row, min(text_width(title, bold) + 3, row.w * 0.6), gap=10)
    canvas.text(title, at, bold, colour=shades(canvas.theme, side).solid)
    waiting = len(snapshot.sides[side].frontier)
    notes = [f"{waiting:,} waiting, with depths", f"{waiting:,} waiting"]
    if new:
        notes = [
            f"{waiting:,} waiting, with depths; {new:,} new (+)",
            f"{waiting:,} waiting; {new:,} new",
        ]
    if not waiting:
        notes = ["It is empty."]
    canvas.text(next((it for it in notes if text_width(it, note) <= row.w), notes[-1]), row, note)


def _places(waiting: int, room: int, new: int, new_in_front: bool) -> list[int | None]:
    """Both ends of a frontier, with None for its middle. The newcomers' end gets the room that they need."""
    if waiting <= room:
        return list(range(waiting))
    room -= 1
    new_end = min(room - 1, max(new, room // 2)) if new < waiting else room // 2
    front = new_end if new_in_front else room - new_end
    return [*range(front), None, *range(waiting - (room - front), waiting)]


def _short_name(scene: Scene, entry: Entry) -> str:
    return scene.name(entry.square).strip("()").replace(" ", "")


def _draw_chips(canvas: Canvas, row: FRect, snapshot: Snapshot, side: Side, new: int, size: float) -> None:
    reach, kind, scene = snapshot.sides[side], snapshot.search.frontier, snapshot.scene
    if not (waiting := len(reach.frontier)):
        return
    quiet = Style(size, role="muted")
    front, back = _ENDS[kind]
    canvas.text(front, cut_left(row, text_width(front, quiet) + 3, gap=SPACE), quiet)
    back_rect = cut_right(row, text_width(back, quiet) + 3)
    widest = _short_name(scene, Entry((scene.size - 1, scene.size - 1), 0, 0))
    text = max(text_width(it, Style(size, Weight.BOLD)) for it in (widest, f"{reach.deepest}", "m8"))
    gap_width = max(text_width(it, quiet) for it in (f"{waiting:,}", "more")) + SPACE + 2
    pitch = max(text * 0.85 + 4 + SPACE, min(text + size + SPACE, (row.w - gap_width) / ENOUGH))
    room = waiting if waiting * pitch <= row.w else max(2, int((row.w - gap_width) / pitch + 0.01)) + 1
    places = _places(waiting, min(room, waiting - (waiting * pitch > row.w)), new, kind is Frontier.STACK)
    for place in places:
        if place is None:
            upper, lower = grid(cut_left(row, gap_width - SPACE, SPACE).inflate(0, -size * 0.3), 1, 2)
            canvas.text(f"{waiting - len(places) + 1:,}", upper, quiet, "centre")
            canvas.text("more", lower, quiet, "centre")
        else:
            entry = reach.waiting_at(place)
            chip, is_new = cut_left(row, pitch - SPACE, SPACE), entry.number >= reach.added - new
            _draw_chip(canvas, chip, side, _short_name(scene, entry), entry.depth, is_new, size)
    canvas.text(back, FRect(row.topleft, back_rect.size), quiet, "right")


def _draw_chip(
    canvas: Canvas, chip: FRect, side: Side, name: str, depth: int, is_new: bool, size: float
) -> None:
    theme, radius = canvas.theme, size * (0.75 if side is Side.START else 0.2)
    if is_new:
        canvas.box(chip.inflate(5, 5), theme.meeting, radius + 2.5)
    canvas.box(chip, shades(theme, side).solid, radius)
    upper, lower = grid(chip.inflate(-2, -size * 0.3), 1, 2)
    canvas.text(name, upper, Style(size, Weight.BOLD), "centre", theme.card)
    canvas.text(str(depth), lower, Style(size), "centre", theme.card)
    if is_new:
        canvas.stamp(sign("plus", theme.ink, theme, canvas.px(size * 0.8)), (chip.right - 3, chip.top + 1))
