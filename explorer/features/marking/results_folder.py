"""The folder that `grade` fills. It is whole after each student, so that a stop loses nothing."""

import json
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from explorer.errors import InputError, cause
from explorer.features.marking.archive import file_name
from explorer.features.marking.classroom import BY_LUCK, Grade, looks_mismatched
from explorer.features.marking.course_sites import Submission
from explorer.features.marking.gradebook import Gradebook
from explorer.features.marking.marks import Marks
from explorer.features.marking.pages import class_page, student_page, student_text
from explorer.formats.files import MB, check_ours, read_bytes, write_together
from explorer.formats.folders import is_file
from explorer.formats.quoting import as_csv
from explorer.programs.output import printable

# The digest of each file that we wrote, so that one that a teacher has added to is never replaced.
RECORD, VERSION = ".knight-explorer-files.json", 1
SHEET, INDEX, GRADEBOOK, FEEDBACK = "grades.csv", "index.html", "gradebook.csv", "feedback.zip"


class ResultsFolder:
    def __init__(self, folder: Path, submissions: Sequence[Submission], title: str) -> None:
        """Raises InputError if a file that is not ours would be replaced, or would pass for this class's."""
        self.folder, self.submissions, self.title, self.grades = folder, submissions, title, list[Grade]()
        self._pages: dict[str, str] = {}  # by name, in the sheet's order
        taken = set()
        for submission in submissions:
            stem = file_name(submission.full_name)
            while stem.casefold() in taken:  # some systems make no difference between Ann and ann
                stem += "_"
            taken.add(stem.casefold())
            self._pages[submission.full_name] = f"feedback/{stem}.html"
        self._digests = _digests_in(folder / RECORD)
        try:
            pages = [f"feedback/{path.name}" for path in (folder / "feedback").glob("[!.]*.html")]
            self._earlier = [SHEET, INDEX, GRADEBOOK, FEEDBACK, *pages]
            self._check(self._earlier)
            (folder / "feedback").mkdir(parents=True, exist_ok=True)
        except InputError:
            raise
        except (OSError, ValueError) as error:
            raise InputError(f"cannot write to {folder}: {cause(error)}") from None

    def add(self, grade: Grade) -> None:
        order = {name: number for number, name in enumerate(self._pages)}
        grades = sorted([*self.grades, grade], key=lambda grade: order[grade.name])
        self._write(
            {
                self._pages[grade.name]: student_page(grade, self.title),
                SHEET: sheet(grades, self._pages),
                INDEX: class_page(grades, self._pages, self.title),
            }
        )
        self.grades = grades

    def finish(self, gradebook: Gradebook | None) -> list[str]:
        """Writes what goes back to the course's site. Returns what the teacher should know of it."""
        if looks_mismatched(self.grades):  # once uploaded, such zeros would be hard to take back
            return [
                f"No program earns {BY_LUCK} marks, so nothing was made to upload. "
                f"Is {self.title} the right assignment, and this the right class?"
            ]
        files, notes = {}, list[str]()
        if gradebook:
            scores = {grade.name: grade.score for grade in self.grades}
            files[GRADEBOOK], notes = gradebook.filled(self.submissions, scores)
        if returned := [grade for grade in self.grades if grade.submission.feedback_name]:
            with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
                for grade in returned:
                    name = grade.submission.feedback_name
                    feedback = student_page if name.endswith(".html") else student_text
                    archive.writestr(name, feedback(grade, self.title))
            files[FEEDBACK] = data.getvalue()
        self._write(files)
        return notes

    def _write(self, files: Mapping[str, bytes]) -> None:
        """Writes these files. The first time, it takes away what an earlier class has left."""
        self._check([*files, *self._earlier])  # again, as a teacher may save the sheet while we mark
        for name in set(self._earlier) - {SHEET, INDEX}:
            try:
                (self.folder / name).unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"cannot delete the earlier {self.folder / name}: {cause(error)}") from None
        kept = {} if self._earlier else self._digests
        digests = kept | {name: sha256(data).hexdigest() for name, data in files.items()}
        record = {RECORD: json.dumps({"version": VERSION, "files": digests}).encode()}
        write_together({self.folder / name: data for name, data in {**files, **record}.items()})
        self._digests, self._earlier = digests, []

    def _check(self, names: Sequence[str]) -> None:
        for name in names:
            is_ours = partial(self._is_as_written, name)
            check_ours(self.folder / name, is_ours, "choose another folder for the marks")

    def _is_as_written(self, name: str, data: bytes) -> bool:
        return self._digests.get(unicodedata.normalize("NFC", name)) == sha256(data).hexdigest()


def has_marks(folder: Path) -> bool:
    return is_file(folder / SHEET) and is_file(folder / RECORD)


def check_apart(out: Path, handed_in: Path) -> None:
    if out.resolve() == handed_in.resolve():
        raise InputError("the marks would be mixed in with the submissions: choose another folder")


def _digests_in(record: Path) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        match json.loads(read_bytes(record, 50 * MB)) if is_file(record) else None:
            case {"version": 1, "files": dict(digests)}:
                return digests
    return {}


def sheet(grades: Sequence[Grade], pages: Mapping[str, str]) -> bytes:
    """Returns grades.csv, as Excel opens it."""
    rounds = list(dict.fromkeys(heading for grade in grades for heading in _rounds(grade.marks)))
    rows: list[list[str | int]] = [
        ["name", "score", "id", "file", "cause", "remark", *rounds, "adjustment", "rounding", "feedback"]
    ]
    for grade in grades:
        marks, earned, file = grade.marks, _rounds(grade.marks), grade.source.name if grade.source else ""
        texts = (
            grade.name,
            grade.submission.id,
            file,
            "; ".join(grade.causes),
            grade.remark,
            pages[grade.name],
        )
        name, *about, page = (printable(text, 300) for text in texts)
        score: str | int = ""
        changes: list[str | int] = ["", ""]
        if marks:  # every column is a whole number, and together they make the score
            score, adjustment = marks.score, round(sum(marks.adjustments.values()))
            changes = [adjustment, marks.score - adjustment - sum(earned.values())]
        rows.append([name, score, *about, *(earned.get(heading, "") for heading in rounds), *changes, page])
    return as_csv(rows)


def _rounds(marks: Marks | None) -> dict[str, int]:
    return (
        {f"{round_.name} (of {round_.weight:.0f})": round(round_.marks) for round_ in marks.rounds}
        if marks
        else {}
    )
