"""Putting a page together, within its limits."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from html import escape
from itertools import count
from pathlib import Path
from string import Template

from explorer.errors import InputError
from explorer.formats.files import MB, asset, write_bytes
from explorer.view.board import Extras
from explorer.view.pages.content import Content, PageKind, as_part
from explorer.view.pages.pictures import Pictures
from explorer.view.theme import DARK, LIGHT, Colour, Shades, Theme, in_hex

SMALL, MAX_BYTES = 3_000_000, 15 * MB  # a page is thinned to the first, and refused beyond the second
MOST_UNPACKED = 40 * MB  # which a phone has to hold
MOST_FRAMES, FEWEST_FRAMES = 240, 8  # of an animation
_SCRIPTS = {
    PageKind.SEARCH: ("common", "picture", "player", "search"),
    PageKind.LESSON: ("common", "picture", "player", "board", "walk", "store", "questions", "lesson"),
    PageKind.PUZZLES: ("common", "picture", "board", "walk", "attempt", "store", "stars", "names", "puzzles"),
}


def write_page(path: Path, content: Content, dark: bool, extras: Extras) -> Iterator[float]:
    """Yield progress from 0 to 1. Only the last step writes."""
    most_frames = MOST_FRAMES
    for tries in count():
        pictures = Pictures(DARK if dark else LIGHT, extras, most_frames)
        rest = 0.3**tries  # of the progress bar: each try takes most of it
        data = yield from as_part(content.make(pictures), (1 - rest) / (0.7 * rest), 1 / (0.7 * rest))
        unpacked = (
            json.dumps(data | pictures.finish(), separators=(",", ":")).encode() + b"\n" + pictures.cells
        )
        page = _html(content, pictures.theme, zlib.compress(unpacked))
        excess = max(len(page) / SMALL, len(unpacked) / MOST_UNPACKED)
        if excess <= 1 or pictures.longest_animation <= FEWEST_FRAMES:
            break
        most_frames = max(FEWEST_FRAMES, int(0.8 * pictures.longest_animation / excess))
    if len(page) > MAX_BYTES:
        raise too_large(len(page))
    write_bytes(path, page)
    yield 1.0


def too_large(size: int) -> InputError:
    return InputError(
        f"the page would take {size // MB + 1} MB, and the limit is {MAX_BYTES // MB} MB: "
        "split the lesson or the set in two"
    )


def _read(name: str) -> str:
    return asset(f"page/{name}").read_text(encoding="utf-8")


def _colours(theme: Theme) -> str:
    colours: dict[str, Colour] = {}
    for name, value in vars(theme).items():
        if isinstance(value, Shades):
            colours[name] = value.solid
        elif isinstance(value, tuple) and name != "star":
            colours[name] = value
    return "".join(f"--{name}: {in_hex(colour)}; " for name, colour in colours.items())


def _html(content: Content, theme: Theme, packed: bytes) -> bytes:
    script = "\n".join(_read(f"{name}.js") for name in _SCRIPTS[content.kind])
    page = Template(_read("page.html")).substitute(
        title=escape(content.title),
        kind=content.kind,
        scheme="dark" if theme is DARK else "light",
        style=f"<style>\n:root {{ {_colours(theme)}}}\n{_read('page.css')}</style>",
        data=b64encode(packed).decode(),
        script=f"<script>{script}</script>",
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace")
