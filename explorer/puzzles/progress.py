"""The club: who is playing, and everyone's results, in a file that windows share."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from pathlib import Path

from explorer.errors import InputError, cause, quoted
from explorer.formats.fields import checked_version, one_line, parse_json
from explorer.formats.files import MB, read_bytes, write_bytes
from explorer.formats.folders import check_plain_file, is_file, natural_order
from explorer.formats.results import MOST_STARS, UNTRIED, FirstTry
from explorer.formats.settings import checked_home
from explorer.formats.text import decode
from explorer.puzzles.puzzle import Puzzle, PuzzleSet
from explorer.puzzles.records import (
    MAX_CHILDREN,
    Child,
    Item,
    Progress,
    Result,
    Sending,
    Sheet,
    checked_name,
    homework_of,
    is_a_puzzle_key,
    puzzle_key,
    sheet_of_set,
)

FILE, FORMAT, VERSION = "progress.json", "knight-explorer progress", 2
MAX_BYTES = 50 * MB
WAIT = 2.0  # seconds, for another window to finish writing

Change = Callable[[Progress], object]


class Damaged(InputError):
    """A file that no release can read."""


def parse_progress(text: str) -> Progress:
    try:
        fields = parse_json(text)
    except InputError as error:
        raise Damaged(str(error)) from None
    fields = fields if isinstance(fields, dict) else {}
    if fields.get("format") != FORMAT or type(fields.get("version")) is not int:
        raise Damaged(f'it lacks "format": "{FORMAT}", or its version')
    checked_version(fields, VERSION)
    children, sheets = fields.get("children"), fields.get("homework", {})
    if not (isinstance(children, dict) and isinstance(sheets, dict)):
        raise Damaged("it lacks its children")
    return Progress(
        {name: _child(name, entry) for name, entry in children.items()},
        {key: _sheet(key, entry) for key, entry in sheets.items()},
    )


def _child(name: str, entry: object) -> Child:
    """Version 1 has only the stars and the lessons."""
    with suppress(ValueError):
        match (
            {"marks": {}, "days": {}, "spellings": [], "sendings": []} | entry
            if isinstance(entry, dict)
            else None
        ):
            case {
                "stars": dict(stars),
                "marks": dict(marks),
                "days": dict(days),
                "lessons": list(lessons),
                "spellings": list(spellings),
                "sendings": list(sendings),
            } if name and name == one_line(name):
                results = {
                    key: _result(key, mark, days.get(key, "")) for key, mark in (marks | stars).items()
                }
                return Child(results, _texts(lessons), _texts(spellings), list(map(_sending, sendings)))
    raise Damaged(f"the entry for {quoted(name)} makes no sense")


def _texts(values: list[object]) -> list[str]:
    texts = [value for value in values if isinstance(value, str)]
    if texts != values:
        raise ValueError
    return texts


def _sending(entry: object) -> Sending:
    match entry:
        case [str(device), str(name), str(homework)]:
            return Sending(device, name, homework)
    raise ValueError


def _result(key: str, mark: object, day: object) -> Result:
    best = MOST_STARS if is_a_puzzle_key(key) else FirstTry.RIGHT
    if type(mark) is not int or not UNTRIED <= mark <= best or not isinstance(day, str):
        raise ValueError
    return Result(mark, day and date.fromisoformat(day).isoformat())


def _sheet(key: str, entry: object) -> Sheet:
    with suppress(ValueError):
        match entry:
            case {"is_lesson": bool(is_lesson), "title": str(title), "items": [_, *_] as items}:
                return Sheet(is_lesson, title, tuple(map(_item, items)))
    raise Damaged(f"the homework {quoted(key)} makes no sense")


def _item(entry: object) -> Item:
    match entry:
        case [str(key), int(number), str(words)]:
            return Item(key, number, words)
    raise ValueError


def _entry_of(child: Child) -> dict[str, object]:
    results, stars = child.results.items(), child.stars
    return {
        "stars": stars,
        "marks": {key: result.mark for key, result in results if key not in stars},
        "days": {key: result.day for key, result in results if result.day},
        "lessons": child.lessons,
        "spellings": child.spellings,
        "sendings": child.sendings,
    }


def format_progress(progress: Progress) -> str:
    children = {name: _entry_of(child) for name, child in progress.children.items()}
    homework = {key: sheet._asdict() for key, sheet in progress.sheets.items()}
    return (
        json.dumps({"format": FORMAT, "version": VERSION, "children": children, "homework": homework}) + "\n"
    )


def read_progress(folder: Path) -> Progress:
    """Return what the file holds. It is replaced in one step, so reading needs no lock."""
    check_plain_file(path := folder / FILE)
    return parse_progress(decode(read_bytes(path, MAX_BYTES))) if is_file(path) else Progress()


def change_progress(folder: Path, changes: list[Change]) -> tuple[Progress, str]:
    """Change the file while no other window can. Return what it holds, and a remark if it was damaged."""
    from filelock import FileLock, Timeout  # only now, as it would slow the start

    path, remark = folder / FILE, ""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "progress.lock", timeout=WAIT):
            try:
                progress = read_progress(folder)
            except Damaged as error:
                aside = path.rename(path.with_stem(f"progress damaged {time.strftime('%Y-%m-%d %H.%M.%S')}"))
                progress, remark = Progress(), f"{FILE} was damaged ({error}). It is kept as {aside}."
            for change in changes:
                change(progress)
            write_bytes(path, format_progress(progress).encode())
    except Timeout:
        raise InputError("another window holds the file") from None
    except NotImplementedError:
        raise InputError(f"the drive of {folder} cannot lock a file") from None
    except OSError as error:
        raise InputError(f"cannot write {path}: {cause(error)}") from None
    return progress, remark


class Club:
    """Each window begins with nobody's name, so that no child plays under the last one's."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.name = ""
        self.progress = Progress()
        self.guest = Child()  # what is won with no name, until somebody claims it or the window closes
        self._guests_sheets: dict[str, Sheet] = {}
        self._unwritten: list[Change] = []
        self._warn, self._warned = warn, ""

    @property
    def children(self) -> dict[str, Child]:
        return self.progress.children

    @property
    def child(self) -> Child:
        return self.children.get(self.name, self.guest)

    @property
    def names(self) -> list[str]:
        return sorted(self.children, key=natural_order)

    def refresh(self) -> None:
        """Take in what other windows have written."""
        if self._unwritten:
            self.write_what_waits()
            return
        try:
            self.progress = read_progress(checked_home())
        except InputError as error:
            self._tell(f"The stars in {FILE} cannot be read: {error}")
        if self.name not in self.children:
            self.name = ""

    def choose(self, name: str, is_the_guest: bool = False) -> None:
        self.name = name
        if is_the_guest:
            won, self.guest = self.guest, Child()
            self._win(won, self._guests_sheets)

    def known_as(self, name: str) -> str | None:
        self.refresh()
        return self.progress.known_as(name)

    def check_room(self, newcomers: int) -> None:
        if newcomers and len(self.children) + newcomers > MAX_CHILDREN:
            raise InputError(f"there is room for {MAX_CHILDREN} names: delete some first")

    def join(self, text: str, is_the_guest: bool = False) -> None:
        known = self.known_as(name := checked_name(text))
        self.check_room(not known)
        self.choose(known or name, is_the_guest)
        self._win(Child())

    def rename(self, wrong: str, right: str) -> None:
        self.name = right if self.name == wrong else self.name
        self.change(lambda progress: progress.rename(wrong, right))

    def delete(self, name: str) -> None:
        self.name = "" if name == self.name else self.name
        self.change(lambda progress: progress.children.pop(name, None))

    def award(self, puzzle: Puzzle, stars: int, unlisted: PuzzleSet | None = None) -> None:
        """A set that is in no list is noted too, so that the coach's table can show its stars."""
        sheets = {homework_of(unlisted).key: sheet_of_set(unlisted)} if unlisted else {}
        self._win(Child({puzzle_key(puzzle): Result(stars, date.today().isoformat())}), sheets)

    def finish_lesson(self, key: str, sheet: Sheet, marks: list[int]) -> None:
        today = date.today().isoformat()
        results = {item.key: Result(mark, today) for item, mark in zip(sheet.items, marks, strict=True)}
        self._win(Child(results, [sheet.title]), {key: sheet} if marks else {})

    def _win(self, won: Child, sheets: dict[str, Sheet] | None = None) -> None:
        name, sheets = self.name, sheets or {}

        def keep(progress: Progress) -> None:
            progress.add(name, won)
            for key, sheet in sheets.items():
                progress.describe(key, sheet)

        if name:
            self.change(keep)
        else:
            self.guest.take_in(won)
            self._guests_sheets |= sheets

    def change(self, change: Change) -> None:
        change(self.progress)
        self._unwritten.append(change)
        self.write_what_waits()

    def write_what_waits(self) -> None:
        """Write the changes. Those that cannot be written wait for the next try."""
        if not self._unwritten:
            return
        try:
            self.progress, remark = change_progress(checked_home(), self._unwritten)
        except InputError as error:
            self._tell(f"The stars last only until this window closes. {FILE}: {error}")
        else:
            self._unwritten = []
            self._tell(remark)

    def _tell(self, trouble: str) -> None:
        """Warn of a trouble, unless it is the same as the last."""
        if trouble and trouble != self._warned:
            self._warn(trouble)
        self._warned = trouble
