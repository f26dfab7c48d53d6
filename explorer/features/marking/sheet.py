"""grades.csv, as Excel opens it."""

from collections.abc import Mapping, Sequence

from explorer.features.marking.classroom import Grade
from explorer.features.marking.marks import Marks
from explorer.formats.spreadsheet import as_csv
from explorer.programs.harmless import harmless


def sheet(grades: Sequence[Grade], pages: Mapping[str, str]) -> bytes:
    rounds = list(dict.fromkeys(heading for grade in grades for heading in _rounds(grade.marks)))
    rows: list[list[str | int]] = [
        ["name", "score", "id", "file", "cause", "remark", *rounds, "adjustment", "feedback"]
    ]
    for grade in grades:
        marks, earned = grade.marks, _rounds(grade.marks)
        file = grade.source.name if grade.source else ""
        rows.append(
            [
                _short(grade.name),
                marks.score if marks else "",
                *map(_short, (grade.submission.id, file, "; ".join(grade.causes), grade.remark)),
                *(earned.get(name, "") for name in rounds),
                round(sum(marks.adjustments.values())) if marks else "",
                _short(pages[grade.name]),
            ]
        )
    return as_csv(rows)


def _rounds(marks: Marks | None) -> dict[str, int]:
    return {f"{it.name} (of {it.weight:.0f})": round(it.marks) for it in marks.rounds} if marks else {}


def _short(value: str) -> str:
    return harmless(value, 300)
