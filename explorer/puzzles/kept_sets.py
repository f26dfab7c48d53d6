"""The list of puzzle sets: the ready ones, and the user's own as ordinary set files beside the settings."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, count, islice
from pathlib import Path

from explorer.errors import InputError, cause
from explorer.formats.files import write_bytes
from explorer.formats.folders import files_in, make_folder, new_name, ready_files
from explorer.formats.settings import checked_home
from explorer.puzzles.puzzle import PuzzleSet
from explorer.puzzles.set_files import MAX_TITLE, format_set, parse_set, read_set

SETS = "sets"  # the folder


@cache
def ready_sets() -> list[PuzzleSet]:
    return [parse_set(path.read_text(encoding="utf-8")) for path in ready_files("puzzles")]


def _titles(title: str) -> Iterator[str]:
    """Yield the title, and then the title with 2, 3 and so on after it."""
    return chain([title], (f"{title[: MAX_TITLE - 4].rstrip()} {number}" for number in count(2)))


def _has_all_of(opened: PuzzleSet, listed: PuzzleSet) -> bool:
    boards = {puzzle.wordless for puzzle in opened.puzzles}
    worded = {puzzle.wordless for puzzle in opened.puzzles if puzzle.instruction}
    return all(puzzle.wordless in (worded if puzzle.instruction else boards) for puzzle in listed.puzzles)


class KeptSets:
    """They are copies, so that a set from a USB stick is still there next week. Only the user deletes one."""

    def __init__(self) -> None:
        self._files: dict[Path, PuzzleSet] = {}  # the newest first
        self._unwritten: list[PuzzleSet] = []

    @property
    def own(self) -> list[PuzzleSet]:
        return list(dict.fromkeys((*self._unwritten, *self._files.values())))

    @property
    def all(self) -> list[PuzzleSet]:
        return list(dict.fromkeys((*ready_sets(), *self.own)))

    def refresh(self) -> None:
        """Take in what other windows have written. A file that cannot be read stays where it is."""
        self._files = {}
        with suppress(InputError):
            for _, path in files_in(checked_home() / SETS):
                with suppress(InputError):
                    self._files[path] = read_set(path)

    def new_title(self, title: str) -> str:
        """Return the title, with a number after it if another set has it."""
        self.refresh()
        taken = {listed.title for listed in self.all}
        return next(numbered for numbered in _titles(title) if numbered not in taken)

    def as_listed(self, opened: PuzzleSet) -> tuple[PuzzleSet, PuzzleSet | None]:
        """Return a set that has been opened, under a title of its own, and the set that it may replace.

        That is only one of the same title whose puzzles it has all of, so that opening never loses a puzzle.
        It may add an instruction or reword one, but where it would wipe one out, both sets stay.
        """
        self.refresh()
        titles = set(islice(_titles(opened.title), len(self.all) + 1))
        namesakes = [listed for listed in self.all if listed.title in titles]
        for listed in namesakes:
            if listed.puzzles == opened.puzzles:
                return listed, listed
        for listed in namesakes:
            if listed not in ready_sets() and _has_all_of(opened, listed):
                return PuzzleSet(listed.title, opened.puzzles), listed
        return PuzzleSet(self.new_title(opened.title), opened.puzzles), None

    def replace(self, before: PuzzleSet | None, after: PuzzleSet) -> None:
        """Put one set in place of another. If a second window has changed that meanwhile, both stay."""
        self.refresh()
        paths = [path for path, kept in self._files.items() if kept == before]
        self._unwritten = [kept for kept in self._unwritten if kept != before]
        if after.puzzles:
            self._write(after, paths.pop(0).name if paths else new_name())
        try:
            for path in paths:
                path.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"cannot delete {path}: {cause(error)}") from None
        finally:
            self.refresh()

    def _write(self, puzzle_set: PuzzleSet, name: str) -> None:
        try:
            make_folder(folder := checked_home() / SETS)
            write_bytes(folder / name, format_set(puzzle_set).encode())
        except InputError as error:
            self._unwritten.insert(0, puzzle_set)
            warning = f"this set lasts only until the window closes, unless you save it: {error}"
            raise InputError(warning) from None
