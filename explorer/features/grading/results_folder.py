"""The folder that `grade` fills. It is whole after each student, so that a stop loses nothing."""

from collections.abc import Sequence
from pathlib import Path

from explorer.errors import InputError, cause
from explorer.features.grading.classroom import Grade
from explorer.features.grading.pages import IN_OUR_PAGES, class_page, student_page
from explorer.features.grading.sheet import IN_OUR_SHEETS, sheet
from explorer.features.grading.submissions import Submission
from explorer.features.grading.unpacking import file_name
from explorer.formats.files import check_ours, write_bytes


class ResultsFolder:
    def __init__(self, folder: Path, submissions: Sequence[Submission], timeout: float) -> None:
        self.folder, self.timeout, self.grades = folder, timeout, list[Grade]()
        self.sheet, self.index = folder / "grades.csv", folder / "index.html"
        self._pages: dict[str, str] = {}  # by name, in the sheet's order
        taken = set()
        for submission in submissions:
            stem = file_name(submission.name)
            while stem.casefold() in taken:  # some systems make no difference between Ann and ann
                stem += "_"
            taken.add(stem.casefold())
            self._pages[submission.name] = f"feedback/{stem}.html"
        marks = {self.sheet: IN_OUR_SHEETS} | {
            folder / page: IN_OUR_PAGES for page in ("index.html", *self._pages.values())
        }
        for path, mark in marks.items():
            check_ours(path, mark, "choose another --out")
        try:
            (folder / "feedback").mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot write to {folder}: {cause(error)}") from None

    def add(self, grade: Grade) -> None:
        order = {name: number for number, name in enumerate(self._pages)}
        grades = sorted([*self.grades, grade], key=lambda it: order[it.submission.name])
        write_bytes(self.folder / self._pages[grade.submission.name], student_page(grade, self.timeout))
        write_bytes(self.sheet, sheet(grades, self._pages))
        self.grades = grades
        write_bytes(self.index, class_page(grades, self._pages, len(self._pages)))
