"""What a feature may ask of the shell about files."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from explorer.puzzles.puzzle import PuzzleSet


class Saving(NamedTuple):
    """What to say once a file is written, and the long work that writes it if that is still to do."""

    message: str
    activity: str = ""
    work: Iterator[float] | None = None


class FileDialogs(Protocol):
    def open(self, path: Path) -> None: ...

    def ask_to_open(self, with_recent: bool = True, title: str = "") -> None: ...

    def ask_for(
        self, title: str, suffixes: tuple[str, ...], use: Callable[[Path], object], takes_folders: bool = True
    ) -> None: ...

    def ask_where(
        self, title: str, name: str, write: Callable[[Path], Saving], beside: Callable[[Path], Path] = Path
    ) -> None: ...

    def ask_to_save_set(self, puzzle_set: PuzzleSet) -> None: ...
