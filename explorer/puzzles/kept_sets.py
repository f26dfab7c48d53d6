"""The list of puzzle sets: the ready ones, and the user's own as ordinary set files beside the settings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import chain, count, islice
from pathlib import Path

from explorer.errors import InputError, cause
from explorer.formats.files import write_bytes
from explorer.formats.folders import files_in, make_folder, new_name
from explorer.formats.ready import ready_files
from explorer.formats.settings import checked_home
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import MAX_TITLE, format_set, parse_set, read_set

SETS = "sets"  # the folder


@cache
def ready_sets() -> list[PuzzleSet]:
    return [parse_set(path.read_text(encoding="utf-8")) for path in ready_files("puzzles")]


def _titles(title: str) -> Iterator[str]:
    return chain([title], (f"{title[: MAX_TITLE - 4].rstrip()} {number}" for number in count(2)))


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
            for changed, path in files_in(checked_home() / SETS):
                with suppress(InputError):
                    self._kept.append(known.get((path, changed)) or Kept(read_set(path), path, changed))

    def new_title(self, title: str) -> str:
        """With a number after it, if another set has it."""
        self.refresh()
        taken = {it.title for it in self.all}
        return next(it for it in _titles(title) if it not in taken)

    def as_listed(self, opened: PuzzleSet) -> tuple[PuzzleSet, PuzzleSet | None]:
        """A set that has been opened, under a title of its own, and the set that it may replace.

        That is only one of the same title whose puzzles it has all of, so that opening never loses a puzzle.
        """
        self.refresh()
        titles = set(islice(_titles(opened.title), len(self.all) + 1))
        namesakes = [it for it in self.all if it.title in titles]
        for listed in namesakes:
            if listed.puzzles == opened.puzzles:
                return listed, listed
        for listed in namesakes:
            if listed not in ready_sets() and set(listed.puzzles) <= set(opened.puzzles):
                return PuzzleSet(listed.title, opened.puzzles), listed
        return PuzzleSet(self.new_title(opened.title), opened.puzzles), None

    def replace(self, before: PuzzleSet | None, after: PuzzleSet) -> None:
        """If another window has changed the set meanwhile, both versions stay."""
        self.refresh()
        path = next((kept.path for kept in self._kept if kept.puzzle_set == before), None)
        self._kept = [kept for kept in self._kept if kept.path or kept.puzzle_set != before]
        if after.puzzles:
            self._write(after, path.name if path else new_name())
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
