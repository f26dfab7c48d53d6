"""Where a piece may go, as a table in which the page only looks things up."""

from collections.abc import Iterable
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.view.pages.pictures import Data

LOWEST = 48  # a number of moves is written as the letter whose code is that much higher. No way is one lower.


class Bar(NamedTuple):
    """A reason to refuse a move. It holds while all of `needs` are left, and none of `unless`."""

    words: str
    crossed: Square
    needs: frozenset[Square] = frozenset()
    unless: frozenset[Square] = frozenset()
    attacker: Square | None = None
    is_check: bool = False  # then the move gets no dot, as chess forbids it


class WalkTable:
    def __init__(self, scene: Scene, start: Square, targets: Iterable[Square], rule: str) -> None:
        """`rule` is said of a move that the table lacks."""
        self._name = scene.name
        self._head = {"start": scene.name(start), "targets": list(map(scene.name, targets)), "rule": rule}
        self._bars: dict[Bar, int] = {}
        self._moves: dict[str, dict[str, list[int]]] = {}
        self._dangers: dict[str, list[int]] = {}
        self._to_go: dict[str, str] = {}

    def _numbers(self, bars: Iterable[Bar]) -> list[int]:
        return [self._bars.setdefault(bar, len(self._bars)) for bar in bars]

    def move(self, square: Square, landing: Square, bars: Iterable[Bar] = ()) -> None:
        self._moves.setdefault(self._name(square), {})[self._name(landing)] = self._numbers(bars)

    def danger(self, square: Square, bars: Iterable[Bar]) -> None:
        """Against landing there by any move."""
        self._dangers[self._name(square)] = self._numbers(bars)

    def to_go(self, square: Square, moves: Iterable[int]) -> None:
        """For each set of targets that can be left, in the order of the sum of their weights."""
        self._to_go[self._name(square)] = "".join(chr(LOWEST + count) for count in moves)

    def finish(self, weights: Iterable[int], in_order: bool = False) -> Data:
        name = self._name
        bars = [
            {
                "words": bar.words,
                "crossed": name(bar.crossed),
                "needs": sorted(map(name, bar.needs)),
                "unless": sorted(map(name, bar.unless)),
                "attacker": bar.attacker and name(bar.attacker),
                "isCheck": bar.is_check,
            }
            for bar in self._bars
        ]
        tables = {"moves": self._moves, "dangers": self._dangers, "bars": bars, "toGo": self._to_go}
        return {**self._head, **tables, "weights": list(weights), "inOrder": in_order, "lowest": LOWEST}
