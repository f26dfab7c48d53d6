"""The children's stars and finished lessons, in one file that several windows can share."""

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
from explorer.formats.folders import check_plain_file, is_file
from explorer.formats.text import decode
from explorer.puzzles.puzzle import Puzzle

FILE, FORMAT, VERSION = "progress.json", "knight-explorer progress", 1
MAX_NAME, MAX_CHILDREN, MAX_BYTES = 30, 500, 50 * MB
MOST_STARS = 3
WAIT = 2.0  # seconds, for another window to finish writing


@dataclass
class Child:
    stars: dict[str, int] = field(default_factory=dict)  # by `puzzle_key`
    lessons: list[str] = field(default_factory=list)  # the titles of the finished ones

    def take_in(self, other: "Child") -> None:
        """The best result stays."""
        self.stars |= {key: max(stars, self.stars.get(key, 0)) for key, stars in other.stars.items()}
        self.lessons += [title for title in other.lessons if title not in self.lessons]


Progress = dict[str, Child]  # by name
Change = Callable[[Progress], object]


class Damaged(InputError):
    """A file that no release can read."""


@lru_cache(maxsize=4096)
def puzzle_key(puzzle: Puzzle) -> str:
    """It depends on the puzzle alone, so stars outlast any change of a set. Stored: it must never change."""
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
    if (
        not isinstance(fields, dict)
        or fields.get("format") != FORMAT
        or type(fields.get("version")) is not int
    ):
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
    """A file is replaced in one step, so reading needs no lock."""
    check_plain_file(path := folder / FILE)
    return parse_progress(decode(read_bytes(path, MAX_BYTES))) if is_file(path) else {}


def change_progress(folder: Path, changes: list[Change]) -> tuple[Progress, str]:
    """Change what the file holds now, while no other window can. A remark tells of a damaged file."""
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
