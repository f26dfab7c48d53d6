"""Frontiers in their true order, as chips: front to back, with depths, and the newcomers marked."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from explorer.board.graph import Graph, Side
from explorer.board.own_graph import OwnGraph
from explorer.playback.picture import OwnFrontier, Picture
from explorer.solver.searches import Frontier, Search
from explorer.trace.snapshot import Entry, Snapshot
from explorer.view import symbols
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, cut_left, cut_top, grid
from explorer.view.text import Font, Style
from explorer.words import say

HEADING, CHIP, BETWEEN = 1.65, 2.5, 0.3  # heights, in sizes of the type
KEYED_ROWS = 2  # a priority queue has wider chips, and its middle matters more
FEW_NODES = 12  # of a graph, for whose priority queue one row is enough
SPACE = 5  # between chips
ENOUGH = 9  # chips: the next to be taken, and all that one step can add
EMPTY = "It is empty."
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
_ENDS = {Frontier.QUEUE: ("front", "back"), Frontier.STACK: ("top", "bottom")}


class Ticket(NamedTuple):
    """What one chip says."""

    name: str
    figure: str  # its depth, or what a priority queue orders it by
    is_new: bool
    is_stale: bool = False
    is_wrong: bool = False


class Waiting(NamedTuple):
    """One frontier, as the window and a page both show it."""

    side: Side
    kind: Frontier
    title: str
    notes: list[str]  # ways to say what the chips show, the longest first
    size: int
    ticket: Callable[[int], Ticket]  # at a place, from the front
    newcomers: Sequence[int]  # their places
    widest: list[str]  # texts that a chip must have room for
    ends: tuple[str, str] | None = None
    keyed_rows: int = KEYED_ROWS

    def places(self, room: int) -> list[int | None]:
        """Return the places to show on so many chips, with None for all that are left out."""
        if self.size <= room:
            return list(range(self.size))
        room, new = room - 1, len(self.newcomers)
        if self.kind is Frontier.PRIORITY_QUEUE:  # its front, and the newcomers that stand further back
            front = room
            while front > 2 and front + sum(place >= front for place in self.newcomers) > room:
                front -= 1
            return [*range(front), None, *(place for place in self.newcomers if place >= front)][: room + 1]
        new_end = min(room - 1, max(new, room // 2)) if new < self.size else room // 2
        front = new_end if self.kind is Frontier.STACK else room - new_end
        return [*range(front), None, *range(self.size - (room - front), self.size)]


def frontiers_of(picture: Picture) -> list[Waiting]:
    if picture.own_code:
        return [own_frontier(frontier) for frontier in picture.own_code.frontiers]
    if not (snapshot := picture.snapshot):
        return []
    return [frontier_of(snapshot, side, picture.joined, picture.hides_order) for side in snapshot.sides]


def frontier_of(snapshot: Snapshot, side: Side, joined: int = 0, hides_order: bool = False) -> Waiting:
    """So many entries are new on the side whose turn it is."""
    searched, search, graph = snapshot.sides[side], snapshot.search, snapshot.graph
    new, kind = joined if side is snapshot.side else 0, search.frontier
    numbers = np.sort(searched.waiting_entries()) if hides_order else searched.waiting_entries()

    def ticket(place: int) -> Ticket:
        entry = searched.entry(int(numbers[place]))
        is_new = entry.number >= searched.added - new
        return Ticket(graph.short_name(entry.node), _figure(entry, search, graph), is_new, entry.is_stale)

    title = say(_TITLES[kind], origin=snapshot.origin_name(side))
    notes = _notes(search, len(numbers), new, hides_order)
    if isinstance(graph, OwnGraph):  # as its table has it
        notes = [note.replace("cost so far", "distance") for note in notes]
    newcomers = np.flatnonzero(numbers >= searched.added - new).tolist()
    widest = [graph.widest_name, str(searched.deepest), "m8"]
    return Waiting(
        side,
        kind,
        title,
        notes,
        len(numbers),
        ticket,
        newcomers,
        widest,
        _ENDS.get(kind),
        keyed_rows_for(graph),
    )


def own_frontier(frontier: OwnFrontier) -> Waiting:
    """Return the frontier of a user's program, under the name that the program has for it."""
    size = frontier.waiting

    def ticket(place: int) -> Ticket:
        name, depth, is_new, is_wrong = frontier.chip(place)
        return Ticket(name, str(depth), is_new, is_wrong=is_wrong)

    count, last = f"{size:,} {frontier.word}", range(max(0, size - ENOUGH), size)
    notes = (
        [f"{count}, the oldest first, with {frontier.figures}", f"{count}, the oldest first", count]
        if size
        else [EMPTY]
    )
    newcomers = [place for place in last if ticket(place).is_new]
    widest = ["m88", *(ticket(place).name for place in last)]
    return Waiting(frontier.side, Frontier.QUEUE, frontier.title, notes, size, ticket, newcomers, widest)


def _figure(entry: Entry, search: Search, graph: Graph) -> str:
    if search.frontier is not Frontier.PRIORITY_QUEUE:
        return str(entry.depth)
    parts = [entry.depth] * search.counts_costs + [entry.estimate] * bool(search.estimator)
    return " + ".join(map(graph.written, parts)).replace(",", "")


def keyed_rows_for(graph: Graph | None) -> int:
    """Return the rows of chips that a priority queue gets."""
    return 1 if isinstance(graph, OwnGraph) and graph.node_limit <= FEW_NODES else KEYED_ROWS


def _notes(search: Search, waiting: int, new: int, hides_order: bool) -> list[str]:
    count = f"{waiting:,} waiting"
    if not waiting:
        return [EMPTY]
    if search.frontier is Frontier.PRIORITY_QUEUE:
        key = _KEYS[search.counts_costs, bool(search.estimator)]
        if hides_order:
            return [f"{count} in no order, each with its {key}", f"unsorted, with {key}", "unsorted"]
        return [f"{count}, in order of {key}", f"in order of {key}", key]
    if new:
        joined = f"{new:,} just joined (+)"
        return [f"{count}, each with its depth. {joined}", f"{count}. {joined}", count]
    return [f"{count}, each with its depth", count]


def frontiers_height(kinds: Sequence[Frontier], size: float, keyed_rows: int = KEYED_ROWS) -> float:
    """Return the height that frontiers of these kinds take, in type of this size."""
    rows = sum(keyed_rows if kind is Frontier.PRIORITY_QUEUE else 1 for kind in kinds)
    return size * (len(kinds) * HEADING + rows * (CHIP + BETWEEN) - BETWEEN)


def draw_frontiers(drawing: Drawing, rect: Rect, frontiers: Sequence[Waiting]) -> None:
    """The type is as large as the height allows."""
    size = rect.h / frontiers_height([waiting.kind for waiting in frontiers], 1, frontiers[0].keyed_rows)
    for waiting, row in zip(frontiers, grid(rect, 1, len(frontiers), size * BETWEEN), strict=True):
        heading = cut_top(row, size * HEADING).move(0, -size * 0.2)
        if waiting.size:
            draw_chips = _draw_keyed_chips if waiting.kind is Frontier.PRIORITY_QUEUE else _draw_chips
            draw_chips(drawing, row, waiting, size)
        _draw_heading(drawing, heading, waiting, size)


def _draw_heading(drawing: Drawing, row: Rect, waiting: Waiting, size: float) -> None:
    bold, quiet, width = Style(size, Font.BOLD), Style(size, role="muted"), drawing.ruler.text_width
    title = cut_left(row, min(width(waiting.title, bold) + 3, row.w * 0.6), gap=10)
    drawing.text(waiting.title, title, bold, colour=drawing.theme.shades(waiting.side).solid)
    drawing.text(
        next((note for note in waiting.notes if width(note, quiet) <= row.w), waiting.notes[-1]), row, quiet
    )


def _draw_chips(drawing: Drawing, row: Rect, waiting: Waiting, size: float) -> None:
    quiet, width, count = Style(size, role="muted"), drawing.ruler.text_width, waiting.size
    front, back = waiting.ends or ("", "")
    if front:
        drawing.text(front, cut_left(row, width(front, quiet) + 3, gap=SPACE), quiet)
        row.w -= width(back, quiet) + 3
    letters = max(width(text, Style(size, Font.BOLD)) for text in waiting.widest)
    gap = max(width(text, quiet) for text in (f"{count:,}", "more")) + SPACE + 2
    pitch = max(letters * 0.85 + 4 + SPACE, min(letters + size + SPACE, (row.w - gap) / ENOUGH))
    room = count if count * pitch <= row.w else min(count - 1, max(2, int((row.w - gap) / pitch + 0.01)) + 1)
    places = waiting.places(room)
    slots = [cut_left(row, (gap if place is None else pitch) - SPACE, SPACE) for place in places]
    _fill_slots(drawing, slots, waiting, places, size)
    if back:
        drawing.text(back, Rect(row.x, row.y, width(back, quiet) + 3, row.h), quiet, "right")


def _draw_keyed_chips(drawing: Drawing, rect: Rect, waiting: Waiting, size: float) -> None:
    figures = (waiting.ticket(place).figure for place in [*range(min(40, waiting.size)), *waiting.newcomers])
    texts = {"more", waiting.widest[0], *figures}
    letters = max(size * 2.2, *(drawing.ruler.text_width(text, Style(size, Font.BOLD)) for text in texts))
    across = max(2, int((rect.w + SPACE) / (letters + size * 0.9 + SPACE)))
    slots = grid(rect, across, waiting.keyed_rows, max(SPACE, size * BETWEEN))
    _fill_slots(drawing, slots, waiting, waiting.places(len(slots)), size)


def _fill_slots(
    drawing: Drawing, slots: list[Rect], waiting: Waiting, places: list[int | None], size: float
) -> None:
    for slot, place in zip(slots, places, strict=False):
        if place is not None:
            _draw_chip(drawing, slot, waiting.side, waiting.ticket(place), size)
            continue
        words = f"{waiting.size - len(places) + 1:,}", "more"
        for part, text in zip(grid(slot.inflate(0, -size * 0.3), 1, 2), words, strict=True):
            drawing.text(text, part, Style(size, role="muted"), "centre")


def _draw_chip(drawing: Drawing, chip: Rect, side: Side, ticket: Ticket, size: float) -> None:
    """A new one has a ring and a plus, and a wrong one a cross. A stale one is pale, and struck through."""
    theme, radius = drawing.theme, size * (0.75 if side is Side.START else 0.2)
    solid = theme.bad if ticket.is_wrong else theme.shades(side).solid
    fill, ink = (theme.border, theme.muted) if ticket.is_stale else (solid, theme.card)
    if ticket.is_new:
        drawing.box(chip.inflate(5, 5), theme.meeting, radius + 2.5)
    drawing.box(chip, fill, radius)
    upper, lower = grid(chip.inflate(-2, -size * 0.3), 1, 2)
    drawing.text(ticket.name, upper, Style(size, Font.BOLD), "centre", ink)
    drawing.text(ticket.figure, lower, Style(size), "centre", ink)
    if ticket.is_stale:
        drawing.box(centred(upper, upper.w * 0.8, 1.4).move(0, 1), theme.bad)
    if ticket.is_new or ticket.is_wrong:
        sign = symbols.sign("cross" if ticket.is_wrong else "plus", theme.ink, theme, drawing.px(size * 0.8))
        drawing.stamp(sign, (chip.right - 3, chip.y + 1))
