"""The folder that `grade` fills. It is whole after each student, so that a stop loses nothing."""

import json
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from explorer.errors import InputError, cause
from explorer.features.grading.classroom import Grade
from explorer.features.grading.pages import class_page, student_page
from explorer.features.grading.sheet import sheet
from explorer.features.grading.submissions import Submission
from explorer.features.grading.unpacking import file_name
from explorer.formats.files import MB, check_ours, read_bytes, write_together
from explorer.formats.folders import is_file

# The digest of each file that we wrote, so that one that a teacher has added to is never replaced.
RECORD, VERSION = ".knight-explorer-files.json", 1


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
        self._digests = _digests_in(folder / RECORD)
        for name in (self.sheet.name, self.index.name, *self._pages.values()):
            check_ours(folder / name, partial(self._is_as_written, name), "choose another --out")
        try:
            (folder / "feedback").mkdir(parents=True, exist_ok=True)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot write to {folder}: {cause(error)}") from None

    def add(self, grade: Grade) -> None:
        order = {name: number for number, name in enumerate(self._pages)}
        grades = sorted([*self.grades, grade], key=lambda it: order[it.submission.name])
        files = {
            self._pages[grade.submission.name]: student_page(grade, self.timeout),
            self.sheet.name: sheet(grades, self._pages),
            self.index.name: class_page(grades, self._pages, len(self._pages)),
        }
        self._digests |= {name: sha256(data).hexdigest() for name, data in files.items()}
        files[RECORD] = json.dumps({"version": VERSION, "files": self._digests}).encode()
        write_together({self.folder / name: data for name, data in files.items()})
        self.grades = grades

    def _is_as_written(self, name: str, data: bytes) -> bool:
        return self._digests.get(name) == sha256(data).hexdigest()


def _digests_in(record: Path) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        match json.loads(read_bytes(record, 50 * MB)) if is_file(record) else None:
            case {"version": 1, "files": dict(digests)}:
                return digests
    return {}
