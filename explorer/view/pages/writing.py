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
from explorer.formats.results import Homework, head_of
from explorer.puzzles.records import MAX_NAME
from explorer.view.board import Extras
from explorer.view.pages import package
from explorer.view.pages.content import Content, PageKind, as_part
from explorer.view.pages.pictures import Data, Pictures
from explorer.view.theme import DARK, LIGHT, Colour, Shades, Theme, in_hex

SMALL, MAX_BYTES = 3_000_000, 15 * MB  # a page is thinned to the first, and refused beyond the second
MOST_UNPACKED = 40 * MB  # which a phone has to hold
MOST_FRAMES, FEWEST_FRAMES = 240, 8  # of an animation
_PLAYING, _MOVING = ("common", "picture", "player"), ("squares", "lens", "board", "walk", "store")
_LIVE = ("python", "controls", "stage", "editor", "drafts", "coding", "live")
_SCRIPTS = {
    PageKind.SEARCH: (*_PLAYING, "search"),
    PageKind.LESSON: (*_PLAYING, *_MOVING, "questions", "results", "lesson"),
    PageKind.PUZZLES: (
        "common",
        "picture",
        *_MOVING,
        "tour",
        "attempt",
        "stars",
        "names",
        "results",
        "puzzles",
    ),
    PageKind.LIVE: (*_PLAYING, "squares", "store", *(f"live/{name}" for name in _LIVE)),
}
_STYLES = {
    PageKind.LESSON: ["results.css"],
    PageKind.PUZZLES: ["results.css"],
    PageKind.LIVE: ["live/live.css"],
}


def write_page(path: Path, content: Content, dark: bool, extras: Extras) -> Iterator[float]:
    """Yield progress from 0 to 1. Only the last step writes. A .zip gets the page as a SCORM package."""
    is_package, sending = path.suffix.lower() == package.SUFFIX, _sending(content.homework)
    most_frames = MOST_FRAMES
    for tries in count():
        pictures = Pictures(DARK if dark else LIGHT, extras, most_frames)
        rest = 0.3**tries  # of the progress bar: each try takes most of it
        data = yield from as_part(content.make(pictures), (1 - rest) / (0.7 * rest), 1 / (0.7 * rest))
        unpacked = as_line(data | sending | pictures.finish()) + pictures.cells
        page = html_of(content.kind, content.title, pictures.theme, unpacked, is_package=is_package)
        excess = max(len(page) / SMALL, len(unpacked) / MOST_UNPACKED)
        if excess <= 1 or pictures.longest_animation <= FEWEST_FRAMES:
            break
        most_frames = max(FEWEST_FRAMES, int(0.8 * pictures.longest_animation / excess))
    if len(page) > MAX_BYTES:
        raise too_large(len(page))
    write_bytes(path, package.package_of(page, content.title) if is_package else page)
    yield 1.0


def _sending(homework: Homework | None) -> Data:
    return {"codeHead": list(head_of(homework)), "longestName": MAX_NAME} if homework else {}


def too_large(size: int) -> InputError:
    return InputError(
        f"the page would take {size // MB + 1} MB, and the limit is {MAX_BYTES // MB} MB: "
        "split the lesson or the set in two"
    )


def page_file(name: str) -> str:
    return asset(f"page/{name}").read_text(encoding="utf-8")


def _colours(theme: Theme) -> str:
    colours: dict[str, Colour] = {}
    for name, value in vars(theme).items():
        if isinstance(value, Shades):
            colours[name] = value.solid
        elif isinstance(value, tuple) and name != "star":
            colours[name] = value
    return "".join(f"--{name}: {in_hex(colour)}; " for name, colour in colours.items())


def as_line(data: Data) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode() + b"\n"


def html_of(
    kind: PageKind, title: str, theme: Theme, data: bytes, runtime: str = "", is_package: bool = False
) -> bytes:
    """A runtime comes last, so that the board shows while that is still on its way."""
    names = *_SCRIPTS[kind], *(["course"] if is_package else [])
    script = "\n".join(page_file(f"{name}.js") for name in names)
    styles = "".join(map(page_file, ("page.css", *_STYLES.get(kind, ()))))
    page = Template(page_file("page.html")).substitute(
        title=escape(title),
        kind=kind,
        scheme="dark" if theme is DARK else "light",
        style=f"<style>\n:root {{ {_colours(theme)}}}\n{styles}</style>",
        data=b64encode(zlib.compress(data)).decode(),
        script=f"<script>{script}</script>{runtime}",
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        workers=" 'wasm-unsafe-eval' blob:; worker-src data:" if runtime else "",
    )
    return page.encode(errors="replace")
