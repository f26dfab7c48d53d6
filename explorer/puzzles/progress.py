"""The club: who is playing, and everyone's stars and finished lessons, in a file that windows share."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from explorer.errors import InputError, cause, quoted
from explorer.formats.fen import format_fen
from explorer.formats.fields import checked_version, one_line, parse_json
from explorer.formats.files import MB, read_bytes, write_bytes
from explorer.formats.folders import check_plain_file, is_file, natural_order
from explorer.formats.settings import checked_home
from explorer.formats.text import decode
from explorer.puzzles.puzzle import Puzzle, PuzzleSet

FILE, FORMAT, VERSION = "progress.json", "knight-explorer progress", 1
MAX_NAME, MAX_CHILDREN, MAX_BYTES = 30, 500, 50 * MB
MOST_STARS = 3
WAIT = 2.0  # seconds, for another window to finish writing


@dataclass
class Child:
    stars: dict[str, int] = field(default_factory=dict)  # by `puzzle_key`
    lessons: list[str] = field(default_factory=list)  # the titles of the finished ones

    def stars_in(self, puzzle_set: PuzzleSet) -> list[int]:
        return [self.stars.get(puzzle_key(puzzle), 0) for puzzle in puzzle_set.puzzles]

    def take_in(self, other: "Child") -> None:
        """Add another record to this one. The best result stays."""
        self.stars |= {key: max(stars, self.stars.get(key, 0)) for key, stars in other.stars.items()}
        self.lessons += [title for title in other.lessons if title not in self.lessons]


Progress = dict[str, Child]  # by name
Change = Callable[[Progress], object]


class Damaged(InputError):
    """A file that no release can read."""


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


def checked_name(text: str) -> str:
    name = one_line(text[: 10 * MAX_NAME])
    if not name:
        raise InputError("type a name first")
    if len(name) > MAX_NAME:
        raise InputError(f"a name can have up to {MAX_NAME} letters")
    return name


def parse_progress(text: str) -> Progress:
    try:
        fields = parse_json(text)
    except InputError as error:
        raise Damaged(str(error)) from None
    fields = fields if isinstance(fields, dict) else {}
    if fields.get("format") != FORMAT or type(fields.get("version")) is not int:
        raise Damaged(f'it lacks "format": "{FORMAT}", or its version')
    checked_version(fields, VERSION)
    if not isinstance(children := fields.get("children"), dict):
        raise Damaged("it lacks its children")
    return {name: _child(name, entry) for name, entry in children.items()}


def _child(name: str, entry: object) -> Child:
    match entry:
        case {"stars": dict(stars), "lessons": list(lessons)} if name and name == one_line(name):
            has_stars = all(type(count) is int and 1 <= count <= MOST_STARS for count in stars.values())
            if has_stars and all(isinstance(title, str) for title in lessons):
                return Child(stars, lessons)
    raise Damaged(f"the entry for {quoted(name)} makes no sense")


def format_progress(progress: Progress) -> str:
    children = {name: vars(child) for name, child in progress.items()}
    return json.dumps({"format": FORMAT, "version": VERSION, "children": children}, indent=2) + "\n"


def read_progress(folder: Path) -> Progress:
    """Return what the file holds. It is replaced in one step, so reading needs no lock."""
    check_plain_file(path := folder / FILE)
    return parse_progress(decode(read_bytes(path, MAX_BYTES))) if is_file(path) else {}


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
                progress, remark = {}, f"{FILE} was damaged ({error}). It is kept as {aside}."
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
        """Return the listed name that differs from this one only in its capitals, if there is one."""
        self.refresh()
        return next((known for known in self.children if known.casefold() == name.casefold()), None)

    def join(self, text: str, is_the_guest: bool = False) -> None:
        known = self.known_as(name := checked_name(text))
        if not known and len(self.children) >= MAX_CHILDREN:
            raise InputError(f"there is room for {MAX_CHILDREN} names: delete one first")
        self.choose(known or name, is_the_guest)
        self._win(Child())

    def rename(self, wrong: str, right: str) -> None:
        """Correct a name. The stars go along, and join any that the right name has."""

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
        """Write the changes. Those that cannot be written wait for the next try."""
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
        """Warn of a trouble, unless it is the same as the last."""
        if trouble and trouble != self._warned:
            self._warn(trouble)
        self._warned = trouble
