"""Putting a live page together: what it opens on, its first frame, and then its runtime."""

import json
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from explorer.errors import InputError
from explorer.formats.files import MB, write_bytes
from explorer.live.address import YOUR_CODE, Address, format_address
from explorer.live.controls import check_scene
from explorer.live.export.assignment import Coding
from explorer.live.export.fonts import face_of
from explorer.live.export.packing import packing, parts_of
from explorer.live.export.runtime import fetching, is_kept
from explorer.live.session import Session
from explorer.solver.searches import SEARCHES
from explorer.view.board import Extras
from explorer.view.pages.content import PageKind, as_part
from explorer.view.pages.panes import code_markup
from explorer.view.pages.pictures import OPENING, Data
from explorer.view.pages.writing import MAX_BYTES, as_line, html_of
from explorer.view.text import Font, letter_widths
from explorer.view.theme import DARK, LIGHT

PIECE = 400_000  # characters of the runtime in one element. The progress bar counts them as they arrive.


class LivePage(NamedTuple):
    opening: Address
    coding: Coding
    is_dark: bool = False
    extras: Extras = Extras()

    def check(self) -> None:
        check_scene(self.opening.scene)

    @property
    def setup(self) -> Data:
        """What its session begins with."""
        widths = {
            font: {letter: round(width, 3) for letter, width in letter_widths(font).items()} for font in Font
        }
        return {
            "address": format_address(
                self.opening._replace(tab=YOUR_CODE) if self.coding.title else self.opening
            ),
            "isDark": self.is_dark,
            "extras": self.extras,
            "widths": widths,
            "assignment": self.coding.assignment,
        }


def write_live_page(path: Path, page: LivePage) -> Iterator[float]:
    """Yield progress from 0 to 1. Only the last step writes."""
    pieces, fetched = [], 0 if is_kept() else 0.8  # of the progress bar
    runtime = yield from as_part(fetching(), 0, 1 / (fetched or 1))
    parts = dict(parts_of(runtime))
    for number, (name, files) in enumerate(parts.items()):
        shares = (len(parts) + 1) / (1 - fetched)
        text = b64encode((yield from as_part(packing(files), fetched * shares + number, shares))).decode()
        pieces += [(name, text[at : at + PIECE]) for at in range(0, len(text), PIECE)]
    setup = json.loads(json.dumps(page.setup))
    first = json.loads(Session(setup).answer("[[], 0]"))
    data: Data = {
        "svg": OPENING,
        "setup": setup,
        "first": first | {"events": [event for event in first["events"] if event[0] == "define"]},
        "code": {name: code_markup(search) for name, search in SEARCHES.items()},
        "fonts": list(map(face_of, Font)),
        "pieces": len(pieces),
        **{key: getattr(page.coding, key) for key in ("title", "key", "statement", "programs")},
    }
    elements = "".join(
        f'\n<script type="text/plain" data-part="{name}">{text}</script>' for name, text in pieces
    )
    title, theme = page.coding.title or "Knight Explorer", DARK if page.is_dark else LIGHT
    html = html_of(PageKind.LIVE, title, theme, as_line(data), elements)
    if len(html) > MAX_BYTES:
        raise InputError(
            f"the page would take more than {MAX_BYTES // MB} MB: shorten the statement or the samples"
        )
    write_bytes(path, html)
    yield 1.0
