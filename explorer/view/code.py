"""The pseudocode with its live line, and the queues in their true order."""

from pygame import FRect

from explorer.playback.captions import live_line, origin_name
from explorer.playback.picture import Picture
from explorer.solver.layer import Side
from explorer.solver.searches import COMPARABLE, FLOOD, FLOOD_PSEUDOCODE
from explorer.trace.trace import Snapshot
from explorer.ui.canvas import NOTE, Canvas, Style, text_width
from explorer.ui.fonts import Weight
from explorer.ui.layout import centred, cut_bottom, cut_left, cut_top

CHIP = Style(14.5, Weight.SEMIBOLD)
TIGHTEST_LINE = 16.5


def draw_code_and_queues(canvas: Canvas, rect: FRect, picture: Picture) -> None:
    rect, snapshot = rect.copy(), picture.snapshot
    search = snapshot.trace.search if snapshot else picture.scene.search
    if snapshot:
        height = 46 if rect.h > 270 else 34
        for side in reversed(snapshot.spans):
            _draw_queue(canvas, cut_bottom(rect, height), snapshot, side)
        cut_bottom(rect, 4)
    code = FLOOD_PSEUDOCODE if search == FLOOD else COMPARABLE[search].pseudocode
    _draw_code(canvas, rect, code, live_line(snapshot, picture.fan) if snapshot else "")


def _draw_code(canvas: Canvas, rect: FRect, code: tuple[str, ...], live: str) -> None:
    """All of it if there is room, and else the lines around the live one."""
    lines = [line.partition(" @") for line in code]
    shown = min(len(lines), int(rect.h / TIGHTEST_LINE))
    at = next((n for n, (_, _, name) in enumerate(lines) if name == live), 0) if live else 0
    first = max(0, min(at - shown // 2, len(lines) - shown))
    height = min(27, rect.h / max(1, shown))
    for text, _, name in lines[first : first + shown]:
        row, is_live = cut_top(rect, height), bool(live) and name == live
        if is_live:
            canvas.box(row.inflate(16, 0), canvas.theme.highlight, 5)
        cut_left(row, 4 + 22 * text.count("\t"))
        canvas.text(
            text.strip(), row, Style(min(17, height - 2), Weight.SEMIBOLD if is_live else Weight.REGULAR)
        )


def _draw_queue(canvas: Canvas, row: FRect, snapshot: Snapshot, side: Side) -> None:
    scene, queue, colour = snapshot.trace.scene, snapshot.queue(side), canvas.theme.of(side).solid
    row = centred(row, row.w, min(35, row.h - 4))
    labels = {which: f"From {origin_name(snapshot.trace, which)}" for which in snapshot.spans}
    label_width = max(text_width(label, CHIP) for label in labels.values()) + 4
    canvas.text(labels[side], cut_left(row, label_width, gap=8), CHIP, colour=colour)
    for place, square in enumerate(queue[:20]):
        name, rest = scene.name(square).strip("()"), f"+{len(queue) - place:,}"
        width = max(row.h, text_width(name, CHIP) + 14)
        if width + (text_width(rest, NOTE) + 8 if place + 1 < len(queue) else 0) > row.w or place == 19:
            canvas.text(rest, row, NOTE)
            break
        chip = cut_left(row, width, gap=4)
        canvas.box(chip, colour, row.h / 2 if side is Side.START else 6)
        canvas.text(name, chip, CHIP, "centre", canvas.theme.card)
    if not queue:
        canvas.text("empty", row, NOTE)
