"""Where a search takes place: a board of ours, the program's own grid, or a graph."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Literal, NamedTuple

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, tests_late
from explorer.words import about_nodes, say

NEAR = 3  # squares: a jump, even a mistyped one, lands no further away


def jump_between(source: Item, to: Item) -> Item:
    return to[0] - source[0], to[1] - source[1]


def is_near(jump: Item) -> bool:
    return bool(max(map(abs, jump)) <= NEAR)


class Spelling(NamedTuple):
    """How an item holds the two numbers of a square."""

    first: int  # their places. With a base, the two numbers that the one at `place` divides into
    second: int
    offset: int = 0  # that the program adds to both
    base: int = 0  # for one number, as in x * 1000 + y
    place: int = 0

    def square(self, item: Item) -> Square | None:
        first, second, offset, base, place = self
        try:
            atoms = divmod(item[place], base) if base else item
            one, other = atoms[first] - offset, atoms[second] - offset
        except (IndexError, TypeError):
            return None
        return (one, other) if type(one) is type(other) is int else None

    @property
    def swapped(self) -> "Spelling":
        return self._replace(first=self.second, second=self.first)

    def spell_out(self, search: Search) -> bool:
        """Gives each entry its square. Returns whether each has one."""
        for entry in search.entries:
            if (square := self.square(entry.item)) is None:
                return False
            entry.square = square
        return True


class World(ABC):
    """A square is (x, y) on a board, (row, column) on a grid, and the state itself on a graph."""

    kind: Literal["grid", "graph"] = "grid"
    noun = "board"

    @property
    @abstractmethod
    def scene(self) -> Scene:
        """What is drawn."""

    @abstractmethod
    def place(self, square: Item) -> Square | None:
        """Returns where it is in the scene, which may be past an edge, or None if it is not drawn."""

    @abstractmethod
    def name(self, square: Item) -> str: ...

    @abstractmethod
    def holds(self, square: Item) -> bool:
        """Returns whether it lies inside the edges."""

    @property
    def limits(self) -> str:
        """Where its edges are, in words."""
        return ""

    @property
    def signs(self) -> Sequence[Sequence[str]]:
        """What to write on a grid's squares, by row from the top."""
        return ()

    @property
    def remark(self) -> str:
        """What the picture leaves out."""
        return ""

    def first_negative(self, search: Search) -> Entry | None:
        """Returns the first entry with a number below 0 that it keeps, unless it begins with such."""
        for entry in search.entries:
            for atom in entry.square:
                if type(atom) is int and atom < 0 and not entry.is_dropped:
                    return entry if entry.parent else None
        return None

    def spelled(self, square: Item) -> object:
        """Returns it for JSON."""
        return square

    def say(self, sentence: str, /, **values: object) -> str:
        return say(about_nodes(sentence) if self.kind == "graph" else sentence, **values)


class Followed(NamedTuple):
    search: Search
    world: World

    @property
    def taken(self) -> list[Item]:
        """The squares in the order of taking, less those that it drops, and stale ones."""
        entries = [
            entry for entry in dict.fromkeys(step.taken for step in self.search.steps) if not entry.is_dropped
        ]
        firsts = {(entry.side, entry.state): entry for entry in reversed(entries)}
        parents = self.search.parents
        fresh = set(firsts.values())
        repeats_count = not (parents & set(entries)) <= fresh and not tests_late(self.search)
        return [entry.square for entry in entries if repeats_count or entry in fresh or entry in parents]
