"""Captions, code and frontiers as text, which a screen reader can read and a phone can wrap."""

import numpy as np

from explorer.board.side import Side
from explorer.board.square import has_names
from explorer.playback.picture import Caption, Picture
from explorer.solver.listing import listing_of
from explorer.solver.searches import Frontier, Search
from explorer.trace.snapshot import Snapshot
from explorer.view.chips import short_name
from explorer.view.code import COMMENT, KEYWORD, highlighted
from explorer.view.frontier import ENDS, figure_of, joined, notes_on, shown_places, title_of
from explorer.view.pages.content import Node

CHIPS, LONG_CHIPS = 10, 5  # of a frontier, where squares have names and where they have coordinates
UNSORTED_CHIPS = 60  # a learner who is to find the first needs them all
_TAGS = {KEYWORD: "b", COMMENT: "i"}


def caption_nodes(caption: Caption) -> list[Node]:
    lines: list[Node] = [["p", line] for line in caption.lines]
    return (
        [["h2.result" if caption.is_result else "h2", caption.headline], *lines]
        if caption.headline
        else lines
    )


def code_nodes(search: Search) -> list[Node]:
    listing = listing_of(search)
    rows: list[Node] = []
    for number, (indent, parts) in enumerate(highlighted(listing), listing.first_line):
        text: list[Node] = [[_TAGS[style], it] if style in _TAGS else it for it, style in parts]
        rows.append(["li", ["small", str(number)], ["span.indent", " " * indent], ["code", *text]])
    return rows


def live_row(snapshot: Snapshot) -> int:
    return snapshot.line - listing_of(snapshot.search).first_line


def frontier_nodes(picture: Picture, snapshot: Snapshot) -> list[Node]:
    return [
        [
            f"div.{side}",
            ["p", ["b", title_of(snapshot, side)], " ", notes_on(snapshot, side, picture)[0]],
            ["ol.chips", *_chips(picture, snapshot, side)],
        ]
        for side in snapshot.sides
    ]


def _chips(picture: Picture, snapshot: Snapshot, side: Side) -> list[Node]:
    reach, search, new = snapshot.sides[side], snapshot.search, joined(picture, side)
    numbers, room = reach.waiting_entries(), CHIPS if has_names(snapshot.scene.size) else LONG_CHIPS
    if picture.hides_order:
        numbers, room = np.sort(numbers), UNSORTED_CHIPS
    is_queue = search.frontier is Frontier.QUEUE
    places = shown_places(len(numbers), room, new if is_queue else max(new, room - 3), not is_queue)
    chips: list[Node] = []
    for place in places:
        if place is None:
            chips.append(["li.gap", f"{len(numbers) - len(places) + 1:,}\nmore"])
        else:
            entry = reach.entry(int(numbers[place]))
            tag = "li" + ".new" * (entry.number >= reach.added - new) + ".stale" * entry.is_stale
            chips.append([tag, f"{short_name(snapshot.scene, entry.square)}\n{figure_of(entry, search)}"])
    if chips and search.frontier in ENDS:
        front, back = ENDS[search.frontier]
        return [["li.gap", front], *chips, ["li.gap", back]]
    return chips
