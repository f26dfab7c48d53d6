"""What the club knows: each child's best results, and the homework that they answer."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from itertools import chain, count
from typing import NamedTuple

from explorer.errors import InputError
from explorer.formats.fen import format_fen
from explorer.formats.fields import one_line
from explorer.formats.results import KEY_LENGTH, Homework, SentResult, best_mark
from explorer.puzzles.puzzle import AIMS, Puzzle, PuzzleSet

MAX_NAME, MAX_CHILDREN = 30, 500


@lru_cache(maxsize=4096)
def puzzle_key(puzzle: Puzzle) -> str:
    """Return the key under which stars are stored, so it must never change. It depends on no set."""
    scene = puzzle.scene
    piece = "sliding-rook" if scene.piece.name == "rook" else scene.piece.name  # as stored keys spell it
    parts = [
        [*scene.size, piece, scene.start, scene.end, puzzle.goal.value, puzzle.stars],
        scene.block_squares(),
        [scene.position and format_fen(scene.position), scene.avoid_attacks],
    ]
    return sha256(json.dumps(parts).encode()).hexdigest()[:16]


def is_a_puzzle_key(key: str) -> bool:
    """Any other item's key is its homework's, a dot and its number."""
    return "." not in key


def homework_of(puzzle_set: PuzzleSet) -> Homework:
    """Its key is in the codes that children have sent, so it must never change. It ignores the title."""
    key = sha256("".join(map(puzzle_key, puzzle_set.puzzles)).encode()).hexdigest()[:KEY_LENGTH]
    return Homework(False, key, puzzle_set.title, tuple(range(1, len(puzzle_set.puzzles) + 1)))


def checked_name(text: str) -> str:
    name = one_line(text[: 10 * MAX_NAME])
    if not name:
        raise InputError("type a name first")
    if len(name) > MAX_NAME:
        raise InputError(f"a name can have up to {MAX_NAME} letters")
    return name


class Result(NamedTuple):
    mark: int
    day: str = ""  # on which it was won or first sent, as 2027-01-31. Version 1 of the file has none.


class Item(NamedTuple):
    """A puzzle or a question."""

    key: str
    number: int
    words: str = ""  # what it asks, if this computer has seen it


class Sheet(NamedTuple):
    """A set or a lesson, as the coach's table knows it."""

    is_lesson: bool
    title: str
    items: tuple[Item, ...]

    @property
    def keys(self) -> frozenset[str]:
        return _keys_of(self.items)

    @property
    def best(self) -> int:
        return best_mark(self.is_lesson)

    @property
    def is_described(self) -> bool:
        return any(item.words for item in self.items)


@lru_cache(maxsize=1024)
def _keys_of(items: tuple[Item, ...]) -> frozenset[str]:
    return frozenset(item.key for item in items)


def sheet_of_set(puzzle_set: PuzzleSet) -> Sheet:
    items = (
        Item(puzzle_key(puzzle), number, puzzle.instruction or AIMS[puzzle.goal])
        for number, puzzle in enumerate(puzzle_set.puzzles, 1)
    )
    return Sheet(False, puzzle_set.title, tuple(items))


def sheet_of(homework: Homework, words: Iterable[str] = ()) -> Sheet:
    """Return the sheet of a lesson, or of a set whose puzzles this computer does not have."""
    said = dict(zip(homework.numbers, words, strict=False))
    items = (Item(f"{homework.key}.{number}", number, said.get(number, "")) for number in homework.numbers)
    return Sheet(homework.is_lesson, homework.title, tuple(items))


class Sending(NamedTuple):
    """Where a code came from, and what it answered."""

    device: str
    name: str  # without its capitals
    homework: str

    @classmethod
    def of(cls, sent: SentResult) -> "Sending":
        return cls(sent.device, sent.name.casefold(), sent.homework.key)


@dataclass
class Child:
    results: dict[str, Result] = field(default_factory=dict)  # by the key of each item
    lessons: list[str] = field(default_factory=list)  # the titles of those finished in the window
    spellings: list[str] = field(default_factory=list)  # other names, under which codes may still come
    sendings: list[Sending] = field(default_factory=list)

    @property
    def stars(self) -> dict[str, int]:
        """Return those of each solved puzzle that this computer has seen, by its key."""
        return {key: mark for key, (mark, _) in self.results.items() if is_a_puzzle_key(key) and mark > 0}

    def stars_in(self, puzzle_set: PuzzleSet) -> list[int]:
        results = (self.results.get(puzzle_key(puzzle)) for puzzle in puzzle_set.puzzles)
        return [max(0, result.mark) if result else 0 for result in results]

    def win(self, key: str, result: Result) -> None:
        """The best result stays, and of two equal ones the earlier."""
        both = result, self.results.get(key, result)
        self.results[key] = min(both, key=lambda one: (-one.mark, not one.day, one.day))

    def take_in(self, other: "Child") -> None:
        for key, result in other.results.items():
            self.win(key, result)
        self.lessons = list(dict.fromkeys((*self.lessons, *other.lessons)))
        self.spellings = list(dict.fromkeys((*self.spellings, *other.spellings)))
        self.sendings = list(dict.fromkeys((*self.sendings, *other.sendings)))

    def has_sent_elsewhere(self, new: Sending) -> bool:
        """Return whether the homework has come from a device that is not known to be this child's too."""
        from_here = {old.homework for old in self.sendings if old.device == new.device}
        joined = {
            old.device for old in self.sendings if old.homework in from_here
        }  # only the coach does that
        return any(old.homework == new.homework and old.device not in joined for old in self.sendings)


@dataclass
class Progress:
    children: dict[str, Child] = field(default_factory=dict)  # by name
    sheets: dict[str, Sheet] = field(default_factory=dict)  # by the key of each homework, the newest last

    def known_as(self, name: str) -> str | None:
        """Return the listed name that differs from this one only in its capitals, if there is one."""
        return next((known for known in self.children if known.casefold() == name.casefold()), None)

    def called(self, name: str) -> list[str]:
        """Return the listed names of all the children who may sign a code so."""
        return [
            known
            for known, child in self.children.items()
            if name.casefold() in map(str.casefold, (known, *child.spellings))
        ]

    def sender(self, sent: SentResult) -> str | None:
        """Return who has sent it, or None for a new name and for what may be another child of one name."""
        new, names = Sending.of(sent), self.called(sent.name)
        if repeated := [name for name in names if new in self.children[name].sendings]:
            return repeated[0]
        here = [name for name in names if any(old[:2] == new[:2] for old in self.children[name].sendings)]
        names = here[-1:] or names
        return names[0] if len(names) == 1 and not self.children[names[0]].has_sent_elsewhere(new) else None

    def add(self, name: str, child: Child) -> None:
        self.children.setdefault(name, Child()).take_in(child)

    def rename(self, wrong: str, right: str) -> None:
        """Correct a name. The results go along, and join any that the right name has."""
        spelling = [wrong] if right in self.children and right != wrong else []
        self.add(right, self.children.pop(wrong, Child()))
        self.add(right, Child(spellings=spelling))

    def describe(self, key: str, sheet: Sheet) -> None:
        """Say what a homework's items are. The results that have come for it move to them."""
        before = self.sheets.setdefault(key, sheet)
        if before.is_described:
            return
        self.sheets[key] = sheet
        for child in self.children.values():
            for old, new in zip(before.items, sheet.items, strict=False):
                if result := child.results.pop(old.key, None):
                    child.win(new.key, result)

    def is_news(self, sent: SentResult) -> bool:
        """Return whether it has a mark that is better than the one that is known."""
        sheet = self.sheets.get(sent.homework.key) or sheet_of(sent.homework)
        known = self.children.get(self.sender(sent) or "", Child()).results
        marks = zip(sheet.items, sent.marks, strict=False)
        return any(item.key not in known or mark > known[item.key].mark for item, mark in marks)

    def take(self, sent: SentResult) -> None:
        sheet = self.sheets.setdefault(sent.homework.key, sheet_of(sent.homework))
        marks = zip(sheet.items, sent.marks, strict=False)
        results = {item.key: Result(min(mark, sheet.best), sent.day.isoformat()) for item, mark in marks}
        numbered = chain([sent.name], (f"{sent.name} ({number})" for number in count(2)))
        name = self.sender(sent) or next(name for name in numbered if not self.known_as(name))
        self.add(name, Child(results, spellings=[sent.name], sendings=[Sending.of(sent)]))

    def answers(self, sheet: Sheet) -> dict[str, list[Result | None]]:
        """Return the results of each child who has answered it.

        Sets may share puzzles, and stars that came home with one set are no answer to another.
        """
        keys_of = {key: known.keys for key, known in self.sheets.items()}
        same = {key for key, keys in keys_of.items() if keys == sheet.keys}

        def has_answered(child: Child) -> bool:
            sent = {sending.homework for sending in child.sendings}
            if sent & same:
                return True
            known = {item.key for item in sheet.items if item.key in child.results}
            return bool(known and known.difference(*(keys_of.get(key, ()) for key in sent)))

        return {
            name: [child.results.get(item.key) for item in sheet.items]
            for name, child in self.children.items()
            if has_answered(child)
        }
