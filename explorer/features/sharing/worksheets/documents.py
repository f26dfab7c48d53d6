"""The two files: the worksheet and its answer key."""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path

from explorer.features.sharing.worksheets.exercise_page import ROWS, ExercisePage
from explorer.features.sharing.worksheets.exercises import Exercise, versions
from explorer.features.sharing.worksheets.options import PAPERS, Options
from explorer.features.sharing.worksheets.paper import Paper
from explorer.features.sharing.worksheets.pen import Pen
from explorer.features.sharing.worksheets.puzzle_page import PuzzlePage
from explorer.formats.fields import within
from explorer.formats.files import write_together
from explorer.puzzles.answer import Answering
from explorer.puzzles.puzzle import Puzzle
from explorer.trace.work import FRAME_WORK, work_on

MAKER = "Knight Explorer"


def key_path(path: Path) -> Path:
    """Where the answer key goes: OUT-key.pdf beside OUT.pdf."""
    return path.parent / f"{path.stem}-key.pdf"


def is_our_key(pdf: bytes) -> bool:
    """A viewer that saves notes in a PDF adds to its end, or names itself as the producer."""
    facts = pdf.replace(b"\\000", b"")  # a title may be in UTF-16
    is_key = re.search(rb"/Creator \(Knight Explorer\).*/Producer \(ReportLab.*\s.*: answer key\)", facts)
    return bool(is_key) and pdf.endswith(b"%%EOF\n") and pdf.count(b"%%EOF") == 1


def _papers(options: Options) -> tuple[Paper, Paper]:
    sheet, key = (
        Pen(PAPERS[options.paper], title) for title in (options.heading, f"{options.heading}: answer key")
    )
    return Paper(sheet, is_key=False), Paper(key, is_key=True)


def _write(path: Path, sheet: Paper, key: Paper) -> Iterator[float]:
    sheet_bytes = sheet.pen.finish()
    yield 0.95
    write_together({path: sheet_bytes, key_path(path): key.pen.finish()})
    yield 1.0


def write_worksheet(path: Path, options: Options) -> Iterator[float]:
    """Yield progress from 0 to 1, a page at a time. Nothing is written until the step that yields 1."""
    papers, pages = _papers(options), ceil(options.count / ROWS)
    recipe = (
        f"seed {options.seed} · count {options.count} · size {options.shape.written} · level {options.level}"
    )
    if options.kinds:
        recipe += " · kinds " + " ".join(options.kinds)
    yield 0.0
    for version, exercises in enumerate(versions(options), 1):
        for page in range(1, pages + 1):
            for paper in papers:
                paper.head(options.heading, f"Answer key for version {version}")
                ExercisePage(paper, is_exam=False).draw(exercises, (page - 1) * ROWS)
                paper.finish(f"{MAKER} · {recipe}", f"Version {version} · page {page} of {pages}")
            yield 0.9 * ((version - 1) * pages + page) / (options.versions * pages)
    yield from _write(path, *papers)


def write_own(
    path: Path, options: Options, exercises: Sequence[Exercise], puzzles: Sequence[Puzzle]
) -> Iterator[float]:
    """The same for exercises on a teacher's own scenes, and for puzzles, which have pages of their own."""
    papers, exam_pages = _papers(options), ceil(len(exercises) / ROWS)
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
        for paper in papers:
            paper.head(options.heading)
            if answers:
                PuzzlePage(paper, options.per_page).draw(answers, len(exercises) + first + 1)
            else:
                ExercisePage(paper, is_exam=True).draw(exercises, page * ROWS)
            paper.finish(MAKER, f"Page {page + 1} of {pages}")
            yield progress
    yield from _write(path, *papers)
