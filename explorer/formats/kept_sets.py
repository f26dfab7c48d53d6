"""The list of puzzle sets: the ready ones, and the user's own as ordinary set files beside the settings."""

import dataclasses
import os
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from itertools import chain, count
from pathlib import Path

from explorer.board.puzzle import PuzzleSet
from explorer.errors import InputError, cause
from explorer.formats.files import asset, write_bytes
from explorer.formats.folders import natural_order
from explorer.formats.puzzles import MAX_TITLE, format_set, parse_set
from explorer.formats.recent import SETS, make_folder, new_name, read_set, set_files
from explorer.formats.settings import checked_home

COPY = "opened "  # begins the name of the copy of a file


@cache
def ready_sets() -> list[PuzzleSet]:
    paths = sorted(asset("puzzles").glob("*.json"), key=lambda path: natural_order(path.name))
    return [parse_set(path.read_text(encoding="utf-8")) for path in paths]


def _copy_name(opened: PuzzleSet) -> str:
    """The same for the same file. A set that was pasted has none."""
    mark = opened.path and sha256(os.fsencode(os.path.realpath(opened.path))).hexdigest()[:16]
    return f"{COPY}{mark}.json" if mark else new_name()


@dataclass
class Kept:
    puzzle_set: PuzzleSet
    path: Path | None = None  # None until it has been written
    changed: float = 0.0  # the file's date when it was read


class KeptSets:
    """They are copies, so that a set from a USB stick is still there next week. Only the user deletes one."""

    def __init__(self) -> None:
        self._kept: list[Kept] = []  # the newest first

    @property
    def own(self) -> list[PuzzleSet]:
        return list(dict.fromkeys(kept.puzzle_set for kept in self._kept))

    @property
    def all(self) -> list[PuzzleSet]:
        return list(dict.fromkeys((*ready_sets(), *self.own)))

    def refresh(self) -> None:
        """Take in what other windows have written. A file that cannot be read stays where it is."""
        known = {(kept.path, kept.changed): kept for kept in self._kept}
        self._kept = [kept for kept in self._kept if kept.path is None]
        with suppress(InputError):
            for changed, path in set_files(checked_home()):
                with suppress(InputError):
                    self._kept.append(known.get((path, changed)) or Kept(read_set(path), path, changed))

    def new_title(self, title: str, but_for: str = "") -> str:
        """With a number after it, if another set has it. The set in the file `but_for` does not count."""
        self.refresh()
        others = (kept.puzzle_set for kept in self._kept if not kept.path or kept.path.name != but_for)
        taken = {it.title for it in (*ready_sets(), *others)}
        numbered = (f"{title[: MAX_TITLE - 4].rstrip()} {number}" for number in count(2))
        return next(it for it in chain([title], numbered) if it not in taken)

    def as_listed(self, opened: PuzzleSet) -> PuzzleSet:
        """A set that has been opened, under a title of its own."""
        title = self.new_title(opened.title, but_for=_copy_name(opened))
        return opened if opened in self.all else dataclasses.replace(opened, title=title)

    def add_opened(self, puzzle_set: PuzzleSet) -> None:
        """To open a file again, after an edit, replaces its copy."""
        self.refresh()
        if puzzle_set not in self.all:
            self._write(puzzle_set, _copy_name(puzzle_set))

    def replace(self, before: PuzzleSet | None, after: PuzzleSet) -> None:
        """If another window has changed the set meanwhile, both versions stay."""
        self.refresh()
        path = next((kept.path for kept in self._kept if kept.puzzle_set == before), None)
        self._kept = [kept for kept in self._kept if kept.path or kept.puzzle_set != before]
        if after.puzzles:
            self._write(after, path.name if path and not path.name.startswith(COPY) else new_name())
        if before and before != after:
            self.delete(before)

    def delete(self, puzzle_set: PuzzleSet) -> None:
        self.refresh()
        for kept in [kept for kept in self._kept if kept.puzzle_set == puzzle_set]:
            try:
                if kept.path:
                    kept.path.unlink(missing_ok=True)
            except OSError as error:
                raise InputError(f"cannot delete {kept.path}: {cause(error)}") from None
            self._kept.remove(kept)

    def _write(self, puzzle_set: PuzzleSet, name: str) -> None:
        """If that fails, the set is still in this window's list."""
        self._kept.insert(0, kept := Kept(puzzle_set))
        try:
            make_folder(folder := checked_home() / SETS)
            write_bytes(folder / name, format_set(puzzle_set).encode())
        except InputError as error:
            raise InputError(
                f"this set lasts only until the window closes, unless you save it: {error}"
            ) from None
        self._kept = [it for it in self._kept if it.path != folder / name]
        kept.path = folder / name
