"""Captions, code, frontiers and tables as text, which a screen reader can read and a phone can wrap."""

import re

from explorer.playback.picture import Caption, Picture
from explorer.playback.race import Lane, Race
from explorer.playback.table import Cell, table_of
from explorer.solver.listing import listing_of
from explorer.solver.searches import Search
from explorer.trace.snapshot import Snapshot
from explorer.view.code import highlighted
from explorer.view.frontier import Waiting, frontiers_of
from explorer.view.pages.content import Markup
from explorer.view.scripts import LEFTWARD, RIGHTWARD, reads_leftwards, with_marks

CHIPS, LONG_CHIPS = 10, 5  # of a frontier, where squares have short names and where they have coordinates
TABLE_ROWS = 26  # of a longer table, those around the step
SHORT_TABLE = 8  # nodes that fit side by side on a phone
UNSORTED_CHIPS = 60  # a learner who is to find the first needs them all
_TAGS = {"focus": "b", "muted": "i"}


def pointing_onward(text: str) -> str:
    """Return it so that a route's arrows follow Arabic or Hebrew names. A first mark gives its direction."""
    marked = with_marks(text)
    return text if marked == text else (LEFTWARD if reads_leftwards(text) else RIGHTWARD) + marked


def caption_markup(caption: Caption) -> list[Markup]:
    lines: list[Markup] = [["p", pointing_onward(line)] for line in caption.lines]
    headline: Markup = ["h2.result" if caption.is_result else "h2", caption.headline]
    return [headline, *lines] if caption.headline else lines


def for_any_hand(markup: Markup) -> Markup:
    """Return a prompt that says "tap" for "click" on a touch screen. The styles show one of the two."""
    if isinstance(markup, list):
        return markup if markup[0] in ("code", "pre") else [markup[0], *map(for_any_hand, markup[1:])]
    parts: list[Markup] = [*re.split(r"\b([Cc]lick)\b", markup)]
    for at in range(1, len(parts), 2):
        parts[at] = [
            "span",
            ["span.mouse", parts[at]],
            ["span.finger", "Tap" if parts[at] == "Click" else "tap"],
        ]
    return ["span", *parts] if len(parts) > 1 else markup


def _unseen(words: str) -> Markup:
    return ["span.for-screen-readers", words]


def race_news(race: Race, is_judged: bool) -> Markup:
    """Return the scores over the boards, for a caption that a screen reader reads out at each step."""
    news = [f"{lane.search.label}: {lane.score()}. {lane.verdict() * is_judged}" for lane in race.lanes]
    return _unseen(" ".join(f"{words.rstrip('. ')}." for words in news))


def code_markup(search: Search) -> list[Markup]:
    listing = listing_of(search)
    rows: list[Markup] = []
    for number, line in enumerate(listing.lines, 1):
        indent = len(line) - len(line.lstrip())
        parts = highlighted(listing, number, indent)
        code: list[Markup] = [[_TAGS[role], text] if role in _TAGS else text for text, role in parts]
        rows.append(["li", ["small", str(number)], ["span.indent", " " * indent], ["code", *code]])
    return rows


def score_markup(lane: Lane, is_judged: bool) -> list[Markup]:
    return [
        ["span", lane.score()],
        ["span.good" if lane.is_best else "span.bad", lane.verdict() if is_judged else ""],
    ]


def table_markup(snapshot: Snapshot) -> list[Markup]:
    table = table_of(snapshot)
    headings: list[Markup] = [["th", column.heading] for column in table.columns]
    rows: list[Markup] = [["tr", *headings]]
    for row in map(table.row, table.window(TABLE_ROWS)):
        rows.append(["tr.lit" if row.is_lit else "tr", *map(_cell_markup, row.cells)])
    is_short = snapshot.scene.own_graph and snapshot.graph.node_limit <= SHORT_TABLE
    return [["table.short" if is_short else "table", *rows]]


def _cell_markup(cell: Cell) -> Markup:
    struck: list[Markup] = [["s", old] for old in cell.struck]
    if struck:
        struck = [_unseen("was "), *struck, _unseen(" now ")]
    return ["td", *struck, cell.text]


def frontier_markup(picture: Picture) -> list[Markup]:
    return [
        [
            f"div.{waiting.side}",
            ["p", ["b", waiting.title], " ", waiting.notes[0]],
            ["ol.chips", *_chips(waiting, picture.hides_order)],
        ]
        for waiting in frontiers_of(picture)
    ]


def _chips(waiting: Waiting, hides_order: bool) -> list[Markup]:
    room = LONG_CHIPS if "," in waiting.widest[0] else CHIPS
    places = waiting.places(UNSORTED_CHIPS if hides_order else room)
    chips: list[Markup] = []
    for place in places:
        if place is None:
            chips.append(["li.gap", f"{waiting.size - len(places) + 1:,}\nmore"])
        else:
            name, figure, is_new, is_stale, is_wrong = waiting.ticket(place)
            kind = ".new" * is_new + ".stale" * is_stale + ".wrong" * is_wrong
            chips.append(
                [
                    f"li{kind}",
                    f"{name}\n{figure}",
                    *[_unseen(" stale")] * is_stale,
                    *[_unseen(" wrong")] * is_wrong,
                ]
            )
    if chips and waiting.ends:
        front, back = waiting.ends
        return [["li.gap", front], *chips, ["li.gap", back]]
    return chips
