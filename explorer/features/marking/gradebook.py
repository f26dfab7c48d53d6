"""The sheet that Moodle or Canvas has given a teacher, and the same sheet filled in."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from io import StringIO
from pathlib import Path

from explorer.errors import InputError, quoted
from explorer.features.marking.course_sites import Site, Submission
from explorer.formats.doubts import Doubt, Reading
from explorer.formats.fields import within
from explorer.formats.files import MB, read_bytes
from explorer.formats.text import decode
from explorer.words import listed

MAX_SHEET, FIRST_BYTES = 20 * MB, 20_000
_PARTICIPANT = re.compile(r"[^\d,;]+?(\d+)")  # Participant 57, in the teacher's language
_CANVAS_COLUMN = re.compile(r"(?s)(?P<title>.*) \((?P<id>\d+)\)")
_NUMBER = re.compile(r"(\d[\d., \xa0]*?)(?:([.,])(\d+))?")
_FORMULA = re.compile(r"\s*(?:[=@＝＠]|[+＋－-]\w*[^\w\s.,]|[+＋－-][^\W\d])")
Rows = list[list[str]]


@dataclass(frozen=True)
class Gradebook:
    site: Site
    rows: Rows  # the headings too
    delimiter: str
    people: Mapping[int, str]  # the site's number for each student's row
    column: int  # of the grades
    maximum: str  # as it is written

    def rows_of(self, submissions: Sequence[Submission]) -> dict[str, list[int]]:
        """Returns each student's rows, by name. A row that two could claim is nobody's."""
        cells = {row: [_words(cell.partition("@")[0]) for cell in self.rows[row]] for row in self.people}
        found = {submission.full_name: self._rows_for(submission, cells) for submission in submissions}
        claims = Counter(row for rows in found.values() for row in rows)
        return {name: [row for row in rows if claims[row] == 1] for name, rows in found.items()}

    def _rows_for(self, submission: Submission, cells: Mapping[int, list[list[str]]]) -> list[int]:
        name = _words(submission.name)
        numbered = [row for row, number in self.people.items() if number == submission.id]
        if submission.site is self.site is Site.CANVAS:
            return numbered
        if submission.site is self.site is Site.MOODLE and submission.id:
            # The number in the zip may be a group's, which some other participant has too.
            named = [row for row in numbered if cells[row][1] == name]
            group = [row for row in cells if name in cells[row][2 : self.column]]
            words = {word for word in name if not word.isdecimal()}
            return named or group or [row for row in numbered if words & {*cells[row][0], *cells[row][1]}]
        known = [
            row
            for row, own in cells.items()
            if name and name in (*own[: min(self.column, 6)], sorted(own[0] + own[1]))
        ]
        return known if len(known) == 1 else []

    def check_suits(self, submissions: Sequence[Submission]) -> None:
        if not any(self.rows_of(submissions).values()):
            names = listed([submission.full_name for submission in submissions], 3)
            raise InputError(
                f"the gradebook has no row for {names}: is it for another class, or are the names hidden?"
            )

    def filled(
        self, submissions: Sequence[Submission], scores: Mapping[str, int | None]
    ) -> tuple[bytes, list[str]]:
        """Returns the filled sheet, and notes. A grade that is there stays: it may be the teacher's own."""
        rows, strangers, kept, notes = [list(row) for row in self.rows], [], [], []
        for name, numbers in self.rows_of(submissions).items():
            if (score := scores.get(name)) is None:
                continue
            if not numbers:
                strangers.append(name)
            for cells in (rows[number] for number in numbers):
                if not cells[self.column].strip(" -"):
                    cells[self.column] = self._scaled(score)
                elif _value(cells[self.column]) != _value(self._scaled(score)):
                    kept.append(f"{name} ({cells[self.column]}, not {self._scaled(score)})")
        if strangers:
            names = listed(strangers, 40)
            notes.append(f"These could not be matched to a gradebook row, so enter them by hand: {names}.")
        if kept:
            notes.append(
                f"These already had different grades in the gradebook, which were kept: {listed(kept, 40)}."
            )
        text = StringIO()
        safe = ([f"'{cell}" if _FORMULA.match(cell) else cell for cell in row] for row in rows)
        csv.writer(text, delimiter=self.delimiter).writerows(safe)
        return text.getvalue().encode("utf-8-sig", "replace"), notes

    def _scaled(self, score: int) -> str:
        sign = found[2] if (found := _NUMBER.fullmatch(self.maximum)) and found[2] else "."
        return f"{(_value(self.maximum) or Decimal()) * score / 100:.2f}".replace(".", sign)


def _words(name: str) -> list[str]:
    """Returns a name's plain words in order, so that "Müller, Zoë" is Zoe Muller."""
    signs = unicodedata.normalize("NFKD", name.casefold())
    letters = "".join(sign for sign in signs if not unicodedata.combining(sign))
    return sorted(re.findall(r"[^\W_]+", letters))


def _value(cell: str) -> Decimal | None:
    found = _NUMBER.fullmatch(cell.strip())
    return Decimal(f"{re.sub('[^0-9]', '', found[1]) or 0}.{found[3] or 0}") if found else None


def _table(data: bytes) -> tuple[Rows, str]:
    text = decode(data)
    if "\0" in text:
        raise InputError("it is not a CSV file: give the sheet as it was downloaded")
    text = re.sub(r"\Asep=.\n", "", text.lstrip("\n"))
    delimiter = max(",;\t", key=re.sub(r'"[^"]*"', "", text.partition("\n")[0]).count)
    csv.field_size_limit(MAX_SHEET)  # online text stands in a cell
    try:
        rows = [row for row in csv.reader(StringIO(text), delimiter=delimiter) if "".join(row).strip()]
    except csv.Error as error:
        raise InputError(f"it is not a CSV file ({error})") from None
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows], delimiter


def _site_of(rows: Rows) -> Site | None:
    if len(rows) < 2 or len(rows[0]) < 4:
        return None
    headings = _headings(rows)
    if "id" in headings[1:3] and headings[0] in ("student", "lastname"):
        return Site.CANVAS
    has_participants = all(_PARTICIPANT.fullmatch(row[0].strip()) for row in rows[1:])
    has_words = sum(map(str.isalpha, "".join(set(rows[1][1:4])))) > 3  # so it is no row of a maze
    return Site.MOODLE if has_participants and has_words else None


def _headings(rows: Rows) -> list[str]:
    return [heading.strip().casefold() for heading in rows[0]]


def is_gradebook(path: Path) -> bool:
    """Returns whether its first lines are a gradebook's. A CSV file may as well be a large maze."""
    with suppress(InputError, OSError), path.open("rb") as file:
        return _site_of(_table(file.read(FIRST_BYTES))[0][:2]) is not None
    return False


def read_gradebook(path: Path, title: str, column: str | None = None) -> Gradebook | Doubt[Gradebook]:
    """Returns the sheet, or the question which of Canvas's columns takes the marks."""
    with within(path.name):
        rows, delimiter = _table(read_bytes(path, MAX_SHEET))
        site = _site_of(rows)
        if site is Site.MOODLE:
            return _from_moodle(rows, delimiter)
        if site is None:
            raise InputError(
                "it is neither Moodle's grading worksheet nor Canvas's gradebook: download it again"
            )
        choices = _canvas_columns(rows[0], title, column)
        if len(choices) == 1:
            return _from_canvas(rows, delimiter, *choices)
    readings = {
        heading["id"]: Reading(f"“{heading['title']}”", partial(_from_canvas, rows, delimiter, number))
        for number, heading in choices.items()
    }
    return Doubt(
        "column", "Which column should the marks go in?", f"{path.name} has several assignments.", readings
    )


def _canvas_columns(headings: list[str], title: str, column: str | None) -> dict[int, re.Match[str]]:
    """Returns the column that is named, or else that with the assignment's title, or else all of them."""
    matches = (_CANVAS_COLUMN.fullmatch(heading.strip()) for heading in headings)
    found = {number: match for number, match in enumerate(matches) if match}
    if not found:
        example = "such as “Week 3 (123)”"
        raise InputError(f"it has no column for an assignment, {example}: publish the assignment first")
    wanted = _words(column or title)
    named = {at: match for at, match in found.items() if wanted in map(_words, (match[0], *match.groups()))}
    if column and not named:
        others = listed([match[0] for match in found.values()])
        raise InputError(f"it has no column {quoted(column)}, only {others}")
    return named or found


def _from_moodle(rows: Rows, delimiter: str) -> Gradebook:
    """Returns Moodle's sheet. In any language, the grade stands before a maximum that all rows share."""
    matches = (_PARTICIPANT.fullmatch(row[0].strip()) for row in rows[1:])
    people = {number: match[1] for number, match in enumerate(matches, 1) if match}
    headings = _headings(rows)
    maxima = [
        number
        for number in range(2, len(headings))
        if len(cells := {rows[row][number].strip() for row in people}) == 1 and _value(cells.pop())
    ]
    if "grade" in headings:
        maxima = [number for number in maxima if number == headings.index("grade") + 1]
    if not maxima:
        raise InputError(
            "its rows do not share one maximum grade: "
            "give it as it was downloaded, from an assignment that uses points rather than a scale"
        )
    maximum = rows[min(people)][maxima[-1]].strip()
    return Gradebook(Site.MOODLE, rows, delimiter, people, maxima[-1] - 1, maximum)


def _from_canvas(rows: Rows, delimiter: str, column: int) -> Gradebook:
    at = _headings(rows).index("id")
    people = {number: f"{value:.0f}" for number, row in enumerate(rows) if (value := _value(row[at]))}
    for row in rows[1:4]:
        if not row[at].strip() and _value(row[column]):
            return Gradebook(Site.CANVAS, rows, delimiter, people, column, row[column].strip())
    raise InputError(f"the gradebook gives no Points Possible above 0 for {quoted(rows[0][column])}")
