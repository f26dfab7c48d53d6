"""The two files: the worksheet and its answer key."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import ceil
from pathlib import Path

from explorer.features.sharing.worksheets.exercise_page import ROWS, draw_exercises, pages_of
from explorer.features.sharing.worksheets.exercises import Exercise, versions
from explorer.features.sharing.worksheets.options import PAPERS, Options
from explorer.features.sharing.worksheets.paper import PIXELS, Paper
from explorer.features.sharing.worksheets.puzzle_page import draw_puzzles
from explorer.formats.fields import within
from explorer.formats.files import write_together
from explorer.puzzles.answer import Answering
from explorer.puzzles.puzzle import Puzzle
from explorer.trace.work import FRAME_WORK, work_on
from explorer.view.text import Font, check_letters
from explorer.words import NAME

KEY = "Answer key"
_OUR_KEY = re.compile(
    rb"/Producer \(Knight Explorer\)\s*/Subject \(Answer key\)"
    rb"|/Creator \(Knight Explorer\).*/Producer \(ReportLab.*\s.*: answer key\)"  # as release 2 wrote it
)


def key_path(path: Path) -> Path:
    """Return where the answer key goes: OUT-key.pdf beside OUT.pdf."""
    return path.parent / f"{path.stem}-key.pdf"


def is_our_key(pdf: bytes) -> bool:
    """A viewer that saves notes in a PDF adds to its end, or names itself as the producer."""
    facts = pdf.replace(b"\\000", b"")  # a title may be in UTF-16
    return bool(_OUR_KEY.search(facts)) and pdf.endswith(b"%%EOF\n") and pdf.count(b"%%EOF") == 1


class _Files:
    def __init__(self, options: Options) -> None:
        from explorer.view.pdf import Pdf  # only now, or its library would hold up the Export menu

        self._size, self._title = PAPERS[options.paper], options.heading
        pixels = self._size[0] * PIXELS, self._size[1] * PIXELS
        self._sheet = Pdf(pixels, 1 / PIXELS, self._title)
        self._key = Pdf(pixels, 1 / PIXELS, f"{self._title}: answer key", KEY)

    def add_page(self, draw: Callable[[Paper], None], maker: str, place: str, key_heading: str = KEY) -> None:
        for pdf, heading in ((self._sheet, None), (self._key, key_heading)):
            paper = Paper(self._size, self._title, heading)
            draw(paper)
            paper.foot(maker, place)
            pdf.add_page(paper.drawing.shapes)

    def write(self, path: Path) -> Iterator[float]:
        sheet = self._sheet.finish()
        yield 0.95
        write_together({path: sheet, key_path(path): self._key.finish()})
        yield 1.0


def write_worksheet(path: Path, options: Options) -> Iterator[float]:
    """Yield progress from 0 to 1, a page at a time. Nothing is written until the step that yields 1."""
    files, pages = _Files(options), ceil(options.count / ROWS)
    recipe = f"{NAME} · seed {options.seed} · count {options.count}"
    recipe += f" · size {options.shape.written} · level {options.level}"
    if options.kinds:
        recipe += " · kinds " + " ".join(options.kinds)
    yield 0.0
    for version, exercises in enumerate(versions(options), 1):
        for page, share in enumerate(pages_of(exercises), 1):
            draw = partial(draw_exercises, exercises=exercises, page=share, is_exam=False)
            files.add_page(
                draw,
                recipe,
                f"Version {version} · page {page} of {pages}",
                f"Answer key for version {version}",
            )
            yield 0.9 * ((version - 1) * pages + page) / (options.versions * pages)
    yield from files.write(path)


def check_instructions(puzzles: Sequence[Puzzle]) -> None:
    for number, puzzle in enumerate(puzzles, 1):
        with within(f"puzzle {number}"):
            check_letters(puzzle.instruction, Font.REGULAR, "its instruction")


def write_own(
    path: Path, options: Options, exercises: Sequence[Exercise], puzzles: Sequence[Puzzle]
) -> Iterator[float]:
    """Do the same for exercises on a teacher's own scenes, and for puzzles, which have pages of their own."""
    check_instructions(puzzles)
    files, exam_pages = _Files(options), len(shares := pages_of(exercises))
    pages = exam_pages + ceil(len(puzzles) / options.per_page)
    for page in range(pages):
        yield (progress := 0.9 * page / pages)
        first, answers = (page - exam_pages) * options.per_page, []
        for number, puzzle in enumerate(puzzles[first:][: options.per_page] if first >= 0 else (), first + 1):
            answering = Answering(puzzle)
            with within(f"puzzle {number}"):
                while not work_on(answering.task, 6 * FRAME_WORK):
                    yield progress
            answers.append(answering.answer)
        if not answers:
            draw = partial(draw_exercises, exercises=exercises, page=shares[page], is_exam=True)
        else:
            draw = partial(
                draw_puzzles, answers=answers, first=len(exercises) + first + 1, per_page=options.per_page
            )
        files.add_page(draw, NAME, f"Page {page + 1} of {pages}")
    yield from files.write(path)
