"""The two files: the worksheet and its answer key."""

from collections.abc import Iterator
from pathlib import Path

from explorer.features.worksheets.exercises import versions
from explorer.features.worksheets.options import PAPERS, Options
from explorer.features.worksheets.page import Page, pages_per_version
from explorer.features.worksheets.pen import Pen
from explorer.formats.files import write_together


def key_path(path: Path) -> Path:
    """Where the answer key goes: OUT-key.pdf beside OUT.pdf."""
    return path.parent / f"{path.stem}-key.pdf"


def write_worksheet(path: Path, options: Options) -> Iterator[float]:
    """Yield progress from 0 to 1, a page at a time. Nothing is written until the step that yields 1."""
    sheet = Pen(PAPERS[options.paper], options.heading)
    key = Pen(PAPERS[options.paper], f"{options.heading}: answer key")
    pages = pages_per_version(options)
    yield 0.0
    for version, exercises in enumerate(versions(options), 1):
        for number in range(1, pages + 1):
            Page(sheet, options, version, number, answers=False).draw(exercises)
            Page(key, options, version, number, answers=True).draw(exercises)
            yield 0.9 * ((version - 1) * pages + number) / (options.versions * pages)
    sheet_bytes = sheet.finish()
    yield 0.95
    write_together({path: sheet_bytes, key_path(path): key.finish()})
    yield 1.0
