"""grades.csv, as Excel opens it."""

import csv
from collections.abc import Mapping, Sequence
from io import StringIO

from explorer.features.grading.classroom import Grade
from explorer.features.grading.marks import RoundMarks
from explorer.programs.harmless import harmless


def sheet(grades: Sequence[Grade], pages: Mapping[str, str]) -> bytes:
    """Marks are whole, so no decimal sign is misread. The byte-order mark tells Excel that it is UTF-8."""
    rounds = list(dict.fromkeys(_heading(it) for grade in grades if grade.marks for it in grade.marks.rounds))
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(
        ["name", "score", "id", "file", "cause", "remark", *rounds, "text around answers", "feedback"]
    )
    for grade in grades:
        student, marks = grade.submission, grade.marks
        earned = {_heading(it): it.marks for it in marks.rounds} if marks else {}
        file = marks.source.name if marks and marks.source else ""
        writer.writerow(
            [
                _as_text(student.name),
                grade.score,
                *map(_as_text, (student.id, file, "; ".join(grade.causes), grade.remark)),
                *(earned.get(name, "") for name in rounds),
                -marks.lost_for_labels if marks else "",
                _as_text(pages[student.name]),
            ]
        )
    return text.getvalue().encode("utf-8-sig")


def _heading(marks: RoundMarks) -> str:
    return f"{marks.round.name} (of {marks.round.weight})"


def _as_text(value: str) -> str:
    """A spreadsheet runs what begins like a formula. In some countries, a semicolon begins a new cell."""
    value = harmless(value, 300).replace("; ", ", ").replace(";", ",")
    return f"'{value}" if value.lstrip().startswith(tuple("=+-@＝＋－＠")) else value
