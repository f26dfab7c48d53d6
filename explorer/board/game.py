"""The positions of a chess game, with its variations."""

from typing import NamedTuple

from explorer.board.chess import Position
from explorer.board.square import Square


class Ply(NamedTuple):
    """A position of a game, and the move that led to it."""

    position: Position
    move: tuple[Square, ...] = ()  # from where and to where
    text: str = ""  # the move, as books write it
    number: int = 0  # of the move; White's and Black's have the same
    before: int = 0  # the ply that it follows
    depth: int = 0  # how many variations it is inside
    comment: str = ""

    @property
    def is_white(self) -> bool:
        return not self.position.white_to_move

    @property
    def label(self) -> str:
        if not self.text:
            return "Start"
        return f"{self.number}. {self.text}" if self.is_white else f"{self.number}… {self.text}"


class Moves(NamedTuple):
    plies: list[Ply]  # in the order of the text; the first is the position before any move
    fault: str = ""  # why the main line stops early
    lost: str = ""  # why a variation does

    @property
    def last(self) -> int:
        """Of the main line."""
        return max(number for number, ply in enumerate(self.plies) if not ply.depth)
