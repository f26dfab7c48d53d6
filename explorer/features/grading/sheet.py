"""grades.csv, as Excel opens it."""

from collections.abc import Mapping, Sequence

from explorer.features.grading.classroom import Grade
from explorer.features.grading.marks import RoundMarks
from explorer.formats.spreadsheet import as_csv
from explorer.programs.harmless import harmless


def sheet(grades: Sequence[Grade], pages: Mapping[str, str]) -> bytes:
    rounds = list(dict.fromkeys(_heading(it) for grade in grades if grade.marks for it in grade.marks.rounds))
    rows: list[list[str | int]] = [
        ["name", "score", "id", "file", "cause", "remark", *rounds, "text around answers", "feedback"]
    ]
    for grade in grades:
        student, marks = grade.submission, grade.marks
        earned = {_heading(it): it.marks for it in marks.rounds} if marks else {}
        file = marks.source.name if marks and marks.source else ""
        rows.append(
            [
                _short(student.name),
                grade.score,
                *map(_short, (student.id, file, "; ".join(grade.causes), grade.remark)),
                *(earned.get(name, "") for name in rounds),
                -marks.lost_for_labels if marks else "",
                _short(pages[student.name]),
            ]
        )
    return as_csv(rows)


def _heading(marks: RoundMarks) -> str:
    return f"{marks.round.name} (of {marks.round.weight})"


def _short(value: str) -> str:
    return harmless(value, 300)
