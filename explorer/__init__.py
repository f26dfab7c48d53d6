"""Knight Explorer's Python interface. These names are public; every submodule is internal."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from explorer.board.board import Board
    from explorer.solver.layered import bfs, bidirectional, min_moves

__version__ = "3.0"
__all__ = ["Board", "bfs", "bidirectional", "min_moves"]


def __getattr__(name: str) -> object:
    # Loaded on first use: importing NumPy takes longer than `solve` needs for a whole judge file.
    if name not in __all__:
        raise AttributeError(f"module 'explorer' has no attribute {name!r}")
    return getattr(
        import_module("explorer.board.board" if name == "Board" else "explorer.solver.layered"), name
    )


def __dir__() -> list[str]:
    return __all__
