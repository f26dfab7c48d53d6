"""The coach's table of results: what comes into it, and what it says of the class."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from functools import partial
from itertools import combinations
from operator import ge
from typing import NamedTuple

from explorer.formats.fields import within
from explorer.formats.results import MOST_STARS, UNTRIED, FirstTry, SentResult, Thread
from explorer.puzzles.progress import Club
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.records import (
    Child,
    Item,
    Progress,
    Result,
    Sheet,
    checked_name,
    homework_of,
    puzzle_key,
    sheet_of_set,
)

FindLesson = Callable[[str, str], Sheet | None]  # by a code's key and title
Rows = list[list[str | int]]

FIRST_TRIES = {
    FirstTry.RIGHT: "right",
    FirstTry.CLOSE: "close",
    FirstTry.WRONG: "wrong",
    FirstTry.LATE: "shown first",
    FirstTry.SHOWN: "shown",
}
# A spreadsheet would make a number, a date or a truth value of these.
_NOT_TEXT = re.compile(r"(?i)\W*\d|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*\W*\d+$|(true|false)$")


def item_name(sheet: Sheet, item: Item) -> str:
    return f"Step {item.number}" if sheet.is_lesson else f"Puzzle {item.number}"


def results_of(child: Child, sheet: Sheet) -> list[Result | None]:
    return [child.results.get(item.key) for item in sheet.items]


def has_answered(child: Child, sheet: Sheet) -> bool:
    return any(results_of(child, sheet))


def score(child: Child, sheet: Sheet) -> int:
    """Return the stars, or how many questions were right at the first try."""
    marks = [result.mark for result in results_of(child, sheet) if result]
    return marks.count(FirstTry.RIGHT) if sheet.is_lesson else sum(max(0, mark) for mark in marks)


def most(sheet: Sheet) -> int:
    return len(sheet.items) * (1 if sheet.is_lesson else MOST_STARS)


def titles_of(sheets: Iterable[Sheet]) -> dict[Sheet, str]:
    """Return their titles, with a number where one comes again, as it does after a set has been changed."""
    seen: Counter[str] = Counter()
    titles = {}
    for sheet in sheets:
        seen[sheet.title] += 1
        titles[sheet] = sheet.title if seen[sheet.title] == 1 else f"{sheet.title} ({seen[sheet.title]})"
    return titles


class Tally(NamedTuple):
    """How the children who tried one puzzle or question did."""

    item: Item
    marks: Counter[int]
    right: int  # with three stars, or at the first try

    @property
    def tried(self) -> int:
        return self.marks.total()

    @property
    def missed(self) -> int:
        return self.tried - self.right

    @property
    def most_missed(self) -> bool:
        return self.missed > max(1, self.right)


class Arrivals:
    """What has been pasted or dropped since the table was opened."""

    def __init__(self) -> None:
        self.results: list[SentResult] = []
        self.changes = 0  # how many of them added something
        self.new_names: list[str] = []
        self.troubles: list[str] = []

    @property
    def in_two_minds(self) -> list[str]:
        """Return the names with two results that each beat the other somewhere. One device's never do."""
        by_sender: dict[tuple[str, str], list[SentResult]] = {}
        for sent in self.results:
            by_sender.setdefault((sent.name.casefold(), sent.homework.key), []).append(sent)
        names = (
            first.name
            for results in by_sender.values()
            for first, second in combinations(results[:50], 2)
            if not (all(map(ge, first.marks, second.marks)) or all(map(ge, second.marks, first.marks)))
        )
        return list(dict.fromkeys(names))


class Results:
    def __init__(self, club: Club, sets: list[PuzzleSet], find_lesson: FindLesson) -> None:
        self.club, self.sets, self._find_lesson = club, sets, find_lesson
        self.arrivals = Arrivals()
        self._of_sets = list(map(sheet_of_set, sets))
        self._describe(club.progress.sheets)

    def _describe(self, keys: Iterable[str]) -> None:
        """Look for the sets and the lessons that codes have named, and that were not known here."""
        for key in list(keys):
            if (sheet := self.club.progress.sheets[key]).is_described:
                continue
            found = self._find_lesson(key, sheet.title) if sheet.is_lesson else self._find_set(key, sheet)
            if found:
                self.club.change(partial(Progress.describe, key=key, sheet=found))

    def _find_set(self, key: str, sheet: Sheet) -> Sheet | None:
        """A set may have grown since its page was sent."""
        starts = (PuzzleSet(known.title, known.puzzles[: len(sheet.items)]) for known in self.sets)
        return next((sheet_of_set(start) for start in starts if homework_of(start).key == key), None)

    def take(self, thread: Thread) -> None:
        club, arrivals = self.club, self.arrivals
        club.refresh()
        progress, before = club.progress, set(club.children)
        club.check_room(
            len({sent.name.casefold() for sent in thread.results if not progress.sender(sent.name)})
        )
        seen = set(arrivals.results)
        unseen = [sent for sent in thread.results if sent not in seen]
        arrivals.changes += sum(map(progress.is_news, unseen))
        if thread.results:
            club.change(lambda progress: list(map(progress.take, thread.results)))
        self._describe({sent.homework.key for sent in thread.results})
        arrivals.results += unseen
        arrivals.new_names += [name for name in club.names if name not in before]
        arrivals.troubles += [trouble for trouble in thread.troubles if trouble not in arrivals.troubles]

    def add_names(self, text: str) -> None:
        names = []
        for number, line in enumerate(text.splitlines(), 1):
            with within(f"line {number}"):
                names += [checked_name(line)] if line.strip() else []

        def add(progress: Progress) -> None:
            for name in names:
                progress.add(progress.sender(name) or name, Child())

        self.club.check_room(len({name.casefold() for name in names if not self.club.known_as(name)}))
        self.club.change(add)

    def others(self, name: str) -> list[str]:
        """Return the other names, those that are spelt most like this one first."""

        def likeness(other: str) -> float:
            return SequenceMatcher(None, name.casefold(), other.casefold()).ratio()

        return sorted((other for other in self.club.names if other != name), key=likeness, reverse=True)

    def sheet_for(self, key: str) -> Sheet:
        """Return the sheet that shows a homework: the set as it is now, if that still has all its puzzles."""
        sheet = self.club.progress.sheets[key]
        keys = {item.key for item in sheet.items}
        whole = [known for known in self._of_sets if keys <= {item.key for item in known.items}]
        return min(whole, key=lambda known: known.title != sheet.title, default=sheet)

    @property
    def sheets(self) -> list[Sheet]:
        """Return those that somebody has answered, the last to be answered first."""
        days: dict[str, str] = {}
        for child in self.club.children.values():
            days |= {key: max(result.day, days.get(key, "")) for key, result in child.results.items()}
        every = dict.fromkeys((*map(self.sheet_for, reversed(self.club.progress.sheets)), *self._of_sets))
        answered = [sheet for sheet in every if any(item.key in days for item in sheet.items)]
        return sorted(
            answered, key=lambda sheet: max(days.get(key, "") for key, *_ in sheet.items), reverse=True
        )

    def puzzle_of(self, sheet: Sheet, item: Item) -> tuple[PuzzleSet, int] | None:
        """Return a set that has the item, and its place there."""
        for known in sorted(self.sets, key=lambda known: known.title != sheet.title):
            if item.key in (keys := list(map(puzzle_key, known.puzzles))):
                return known, keys.index(item.key)
        return None

    def silent(self, sheet: Sheet) -> list[str]:
        return [name for name in self.club.names if not has_answered(self.club.children[name], sheet)]

    def tallies(self, sheet: Sheet) -> list[Tally]:
        def tally(item: Item) -> Tally:
            results = (child.results.get(item.key) for child in self.club.children.values())
            marks = Counter(result.mark for result in results if result and result.mark != UNTRIED)
            return Tally(item, marks, marks[sheet.best])

        return list(map(tally, sheet.items))

    def rows(self, sheet: Sheet | None) -> Rows:
        """Return one sheet, or the totals of all, for a spreadsheet."""
        others = [answered for answered in self.sheets if answered not in self._of_sets]
        titles = titles_of(dict.fromkeys((*self.sheets, *self._of_sets)))
        sets, others = ([one._replace(title=titles[one]) for one in part] for part in (self._of_sets, others))
        rows: Rows = []
        for name in self.club.names:
            child = self.club.children[name]
            cells = _in_detail(child, sheet) if sheet else _totals(child, sets, others)
            rows = rows or [["name", *(heading for heading, _ in cells)]]
            rows.append([f"'{name}" if _NOT_TEXT.match(name) else name, *(cell for _, cell in cells)])
        return rows


Cells = list[tuple[str, str | int]]  # each after its heading


def _total(child: Child, sheet: Sheet) -> Cells:
    """A child who has not answered has no score, which is not a 0."""
    unit = "right" if sheet.is_lesson else "stars"
    return [
        (
            f"{sheet.title}: {unit} (of {most(sheet)})",
            score(child, sheet) if has_answered(child, sheet) else "",
        )
    ]


def _totals(child: Child, sets: list[Sheet], others: list[Sheet]) -> Cells:
    cells: Cells = []
    for sheet in sets:
        solved = sum(bool(result and result.mark > 0) for result in results_of(child, sheet))
        heading = f"{sheet.title}: solved (of {len(sheet.items)})"
        cells += [*_total(child, sheet), (heading, solved if has_answered(child, sheet) else "")]
    cells += [("lessons finished", len(child.lessons)), ("lessons", " / ".join(child.lessons))]
    return cells + [cell for sheet in others for cell in _total(child, sheet)]


def _in_detail(child: Child, sheet: Sheet) -> Cells:
    cells = _total(child, sheet)
    for item, result in zip(sheet.items, results_of(child, sheet), strict=True):
        heading = item_name(sheet, item).lower()
        if result is None or result.mark == UNTRIED:
            cells += [(heading, ""), (f"{heading}: date", "")]
        else:
            mark = FIRST_TRIES[FirstTry(result.mark)] if sheet.is_lesson else result.mark
            cells += [(heading, mark), (f"{heading}: date", result.day)]
    return cells
