"""The coach's table of results: what comes into it, and what it says of the class."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from difflib import SequenceMatcher
from functools import partial
from itertools import takewhile
from typing import NamedTuple
from unicodedata import normalize

from explorer.formats.fields import within
from explorer.formats.results import MOST_STARS, UNTRIED, FirstTry, SentResult, Thread, short_title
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
Answer = list[Result | None]  # one child's, to each item of a sheet
Rows = list[list[str | int]]

ALIKE = 0.8  # the likeness at which the coach is asked whether two names are one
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


def score(results: Answer, sheet: Sheet) -> int:
    """Return the stars, or how many questions were right at the first try."""
    marks = [result.mark for result in results if result]
    return marks.count(FirstTry.RIGHT) if sheet.is_lesson else sum(max(0, mark) for mark in marks)


def most(sheet: Sheet) -> int:
    return len(sheet.items) * (1 if sheet.is_lesson else MOST_STARS)


def _likeness(name: str, other: str) -> float:
    """Capitals, accents and pictures in a name do not count."""
    first, second = (
        [sign for sign in normalize("NFD", one.casefold()) if sign.isalnum()] for one in (name, other)
    )
    return SequenceMatcher(None, first, second).ratio()


class DoubtfulName(NamedTuple):
    """A new row of the table that may be a child who is there already."""

    name: str
    others: list[str]
    is_namesake: bool  # and else it is only spelt alike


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
        return self.missed > self.right


class Arrivals:
    """What has been pasted or dropped since the table was opened."""

    def __init__(self) -> None:
        self.results: list[SentResult] = []
        self.changes = 0  # how many of them added something
        self.new_names: list[str] = []
        self.troubles: list[str] = []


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
        for known in self.sets:
            title = known.title if short_title(known.title) == sheet.title else sheet.title
            if homework_of(start := PuzzleSet(title, known.puzzles[: len(sheet.items)])).key == key:
                return sheet_of_set(start)
        return None

    def take(self, thread: Thread) -> list[DoubtfulName]:
        """Put its results into the table, and return what only the coach can tell."""
        club, arrivals = self.club, self.arrivals
        club.refresh()
        progress, before, seen = club.progress, set(club.children), set(arrivals.results)
        unknown = {
            (sent.name.casefold(), sent.device) for sent in thread.results if not progress.sender(sent)
        }
        club.check_room(len(unknown))
        unseen = [sent for sent in thread.results if sent not in seen]
        arrivals.changes += sum(map(progress.is_news, unseen))
        if thread.results:
            club.change(lambda progress: list(map(progress.take, thread.results)))
        self._describe({sent.homework.key for sent in thread.results})
        new_names = [name for name, child in club.children.items() if child.sendings and name not in before]
        arrivals.results += unseen
        arrivals.new_names += new_names
        arrivals.troubles += [trouble for trouble in thread.troubles if trouble not in arrivals.troubles]
        return [doubt for name in new_names if (doubt := self._doubt(name, before)).others]

    def _doubt(self, name: str, before: set[str]) -> DoubtfulName:
        progress, child = self.club.progress, self.club.children[name]
        namesakes = list(takewhile(name.__ne__, progress.called(child.spellings[0])))
        if namesakes:
            return DoubtfulName(name, namesakes, is_namesake=True)
        homework = child.sendings[0].homework
        silent = (
            other
            for other in sorted(before)
            if all(homework != one.homework for one in progress.children.get(other, child).sendings)
        )
        return DoubtfulName(
            name, [other for other in silent if _likeness(name, other) >= ALIKE], is_namesake=False
        )

    def add_names(self, text: str) -> None:
        names = []
        for number, line in enumerate(text.splitlines(), 1):
            with within(f"line {number}"):
                names += [checked_name(line)] if line.strip() else []

        def add(progress: Progress) -> None:
            for name in names:
                progress.add(next(iter(progress.called(name)), name), Child())

        self.club.check_room(len({name.casefold() for name in names if not self.club.known_as(name)}))
        self.club.change(add)

    def others(self, name: str) -> list[str]:
        """Return the other names, those that are spelt most like this one first."""
        others = (other for other in self.club.names if other != name)
        return sorted(others, key=partial(_likeness, name), reverse=True)

    def sheet_for(self, key: str) -> Sheet:
        """Return the sheet that shows a homework: its set as that is now, if it has the same puzzles."""
        sheet = self.club.progress.sheets[key]
        same = [known for known in self._of_sets if known.keys == sheet.keys]
        return min(same, key=lambda known: known.title != sheet.title, default=sheet)

    @property
    def titles(self) -> dict[Sheet, str]:
        """Return every sheet's title. Of two with the same, the later one gets a number."""
        seen: Counter[str] = Counter()
        titles = {}
        for sheet in dict.fromkeys((*map(self.sheet_for, self.club.progress.sheets), *self._of_sets)):
            seen[sheet.title] += 1
            titles[sheet] = sheet.title if seen[sheet.title] == 1 else f"{sheet.title} ({seen[sheet.title]})"
        return titles

    @property
    def sheets(self) -> list[Sheet]:
        """Return those that somebody has answered, the last to be answered first."""
        days = {
            sheet: max((result.day for answer in answers.values() for result in answer if result), default="")
            for sheet in reversed(self.titles)
            if (answers := self.answers(sheet))
        }
        return sorted(days, key=days.__getitem__, reverse=True)

    def answers(self, sheet: Sheet) -> dict[str, Answer]:
        return self.club.progress.answers(sheet)

    def puzzle_of(self, sheet: Sheet, item: Item) -> tuple[PuzzleSet, int] | None:
        """Return a set that has the item, and its place there."""
        for known in sorted(self.sets, key=lambda known: known.title != sheet.title):
            if item.key in (keys := list(map(puzzle_key, known.puzzles))):
                return known, keys.index(item.key)
        return None

    def tallies(self, sheet: Sheet) -> list[Tally]:
        answers, tallies = self.answers(sheet).values(), []
        for at, item in enumerate(sheet.items):
            marks = Counter(result.mark for answer in answers if (result := answer[at]))
            del marks[UNTRIED]
            tallies.append(Tally(item, marks, marks[sheet.best]))
        return tallies

    def rows(self, sheet: Sheet | None) -> Rows:
        """Return one sheet, or the totals of all, for a spreadsheet. No answer is an empty cell, not 0."""
        children, titles = self.club.children, self.titles
        columns: Columns = [("name", {name: _as_text(name) for name in children})]
        if sheet:
            columns += _in_detail(sheet, self.answers(sheet))
        else:
            for known in self._of_sets:
                columns += _totals(known, titles[known], self.answers(known))
            columns.append(
                ("lessons finished", {name: len(child.lessons) for name, child in children.items()})
            )
            columns.append(("lessons", {name: " / ".join(child.lessons) for name, child in children.items()}))
            for other in (answered for answered in self.sheets if answered not in self._of_sets):
                columns += _totals(other, titles[other], self.answers(other))[:1]
        rows: Rows = [[cells.get(name, "") for _, cells in columns] for name in self.club.names]
        return [[heading for heading, _ in columns], *rows]


Columns = list[tuple[str, Mapping[str, str | int]]]  # each has a heading, and its cells by name


def _as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name


def _totals(sheet: Sheet, title: str, answers: dict[str, Answer]) -> Columns:
    unit = "right" if sheet.is_lesson else "stars"
    scores = {name: score(answer, sheet) for name, answer in answers.items()}
    solved = {name: sum(result.mark > 0 for result in answer if result) for name, answer in answers.items()}
    return [
        (f"{title}: {unit} (of {most(sheet)})", scores),
        (f"{title}: solved (of {len(sheet.items)})", solved),
    ]


def _in_detail(sheet: Sheet, answers: dict[str, Answer]) -> Columns:
    def written(result: Result) -> str | int:
        return FIRST_TRIES[FirstTry(result.mark)] if sheet.is_lesson else result.mark

    columns = _totals(sheet, sheet.title, answers)[:1]
    for at, item in enumerate(sheet.items):
        heading = item_name(sheet, item).lower()
        tried = {
            name: result
            for name, answer in answers.items()
            if (result := answer[at]) and result.mark != UNTRIED
        }
        columns.append((heading, {name: written(result) for name, result in tried.items()}))
        columns.append((f"{heading}: date", {name: result.day for name, result in tried.items()}))
    return columns
