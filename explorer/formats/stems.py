"""The names that saved files are offered under."""

import re

from explorer.board.pieces import PIECES
from explorer.board.scene import Scene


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
