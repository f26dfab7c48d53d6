"""What a feature may ask of the shell about files."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
from explorer.puzzles.puzzle import PuzzleSet
from explorer.ui.widgets import Command, Widget
from explorer.view.rect import Rect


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

    def reopen_command(self) -> Command: ...

    def reopen_tile(self, rect: Rect) -> list[Widget]: ...


def file_stem(scene: Scene) -> str:
    """Such as knight-a1-h8."""
    ends = (
        scene.name(square).strip("()").replace(", ", "_") for square in (scene.start, scene.end) if square
    )
    return "-".join([scene.piece.name if scene.piece.name in PIECES else "piece", *ends])


def title_stem(title: str) -> str:
    """Such as week-3, which any system takes as a file's name."""
    return "-".join(re.findall(r"\w+", title.lower())) or "puzzles"
