"""What a feature may ask of the shell about files."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, Protocol

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene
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


def file_stem(scene: Scene) -> str:
    """Return a name for the scene's file, such as knight-a1-h8."""
    ends = (
        scene.name(square).strip("()").replace(", ", "_") for square in (scene.start, scene.end) if square
    )
    if scene.own_graph:
        return title_stem(" ".join(["graph", *ends]))
    return "-".join([scene.piece.name if scene.piece.name in PIECES else "piece", *ends])


def title_stem(title: str) -> str:
    """Return a name that any system takes for a file, such as week-3."""
    return "-".join(re.findall(r"\w+", title.lower())) or "puzzles"
