"""Who is playing, and what everyone has done so far."""

from collections.abc import Callable

from explorer.errors import InputError
from explorer.formats.folders import natural_order
from explorer.formats.settings import checked_home
from explorer.puzzles.progress import (
    FILE,
    MAX_CHILDREN,
    Change,
    Child,
    Progress,
    change_progress,
    checked_name,
    puzzle_key,
    read_progress,
)
from explorer.puzzles.puzzle import Puzzle, PuzzleSet


class Club:
    """Each window begins with nobody's name, so that no child plays under the last one's."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.name = ""
        self.children: Progress = {}
        self.guest = Child()  # what is won with no name, until somebody claims it or the window closes
        self._unwritten: list[Change] = []
        self._warn, self._warned = warn, ""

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
            self.children = read_progress(checked_home())
        except InputError as error:
            self._tell(f"The stars in {FILE} cannot be read: {error}")
        if self.name not in self.children:
            self.name = ""

    def choose(self, name: str, is_the_guest: bool = False) -> None:
        self.name = name
        if is_the_guest:
            won, self.guest = self.guest, Child()
            self._win(won)

    def known_as(self, name: str) -> str | None:
        """A name that is known already is that child's, whatever its capitals."""
        self.refresh()
        return next((it for it in self.children if it.casefold() == name.casefold()), None)

    def join(self, text: str, is_the_guest: bool = False) -> None:
        known = self.known_as(name := checked_name(text))
        if not known and len(self.children) >= MAX_CHILDREN:
            raise InputError(f"there is room for {MAX_CHILDREN} names: delete one first")
        self.choose(known or name, is_the_guest)
        self._win(Child())

    def rename(self, wrong: str, right: str) -> None:
        """The stars go along, and join any that the right name has."""

        def move(progress: Progress) -> None:
            child = progress.pop(wrong, Child())
            progress.setdefault(right, Child()).take_in(child)

        self.name = right if self.name == wrong else self.name
        self._change(move)

    def delete(self, name: str) -> None:
        self.name = "" if name == self.name else self.name
        self._change(lambda progress: progress.pop(name, None))

    def award(self, puzzle: Puzzle, stars: int) -> None:
        self._win(Child({puzzle_key(puzzle): stars}))

    def finish_lesson(self, title: str) -> None:
        self._win(Child(lessons=[title]))

    def _win(self, won: Child) -> None:
        if name := self.name:
            self._change(lambda progress: progress.setdefault(name, Child()).take_in(won))
        else:
            self.guest.take_in(won)

    def _change(self, change: Change) -> None:
        change(self.children)
        self._unwritten.append(change)
        self.write_what_waits()

    def write_what_waits(self) -> None:
        """What cannot be written waits for the next try."""
        if not self._unwritten:
            return
        try:
            self.children, remark = change_progress(checked_home(), self._unwritten)
        except InputError as error:
            self._tell(f"The stars last only until this window closes. {FILE}: {error}")
        else:
            self._unwritten = []
            self._tell(remark)

    def _tell(self, trouble: str) -> None:
        """Each trouble once."""
        if trouble and trouble != self._warned:
            self._warn(trouble)
        self._warned = trouble


def stars_in(child: Child, puzzle_set: PuzzleSet) -> list[int]:
    return [child.stars.get(puzzle_key(puzzle), 0) for puzzle in puzzle_set.puzzles]
