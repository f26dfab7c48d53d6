"""The ways in which programs write a square among the numbers of an item."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.board.square import Square
from explorer.programs.probe.items import MOST

MOST_PADDING = 2  # rows around a board whose squares are single numbers


class Spelling(NamedTuple):
    place: int  # of the first of its two numbers, or of its only one
    is_swapped: bool  # y comes first
    offset: int  # that the program adds to x and to y
    base: int = 0  # for one number, as in x * 1000 + y
    margin: int | None = None  # for a base that is the board's side and so many more

    def square(self, numbers: Sequence[int], side: int) -> Square | None:
        place, is_swapped, offset, base, margin = self
        if place + (0 if base else 1) >= len(numbers):
            return None
        if base:
            x, y = divmod(numbers[place], base if margin is None else side + margin)
        else:
            x, y = numbers[place], numbers[place + 1]
        return (y - offset, x - offset) if is_swapped else (x - offset, y - offset)

    def anywhere(self) -> list["Spelling"]:
        """The same at each place, its own first."""
        return [self, *(self._replace(place=place) for place in range(MOST) if place != self.place)]


def spellings_of(square: Square, numbers: Sequence[int], side: int) -> Iterator[Spelling]:
    """Every way in which these numbers can mean this square, the plainest first."""
    for is_swapped, (first, second) in ((False, square), (True, square[::-1])):
        for place in range(len(numbers) - 1):
            if numbers[place] - first == numbers[place + 1] - second:
                yield Spelling(place, is_swapped, numbers[place] - first)
    for is_swapped, (first, second) in ((False, square), (True, square[::-1])):
        for place, number in enumerate(numbers):
            for offset in range(0 if first else 1, MOST_PADDING + 1):
                base, rest = divmod(number - second - offset, first + offset)
                if base >= side and not rest:
                    margin = base - side if base - side <= 2 * MOST_PADDING + 1 else None
                    yield Spelling(place, is_swapped, offset, base, margin)
