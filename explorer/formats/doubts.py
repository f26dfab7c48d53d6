"""A text that can be read in more than one way. The window asks which, and a command names the option."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from explorer.board.scene import Scene
from explorer.errors import InputError

Value = TypeVar("Value", covariant=True)


class ReadScene(NamedTuple):
    """A maze or a graph."""

    scene: Scene
    account: str  # how the text was read, for the user


class Reading(NamedTuple, Generic[Value]):
    words: str
    read: Callable[[], Value]
    detail: str = ""  # for where there is room

    @property
    def in_full(self) -> str:
        return f"{self.words}: {self.detail}" if self.detail else self.words


@dataclass(frozen=True)
class Doubt(Generic[Value]):
    option: str  # that settles it, in a command or in a lesson's scene
    question: str
    why: str
    readings: dict[str, Reading[Value]]  # by the option's value

    def settled(self, answers: Mapping[str, str | None], spelling: str) -> Value:
        """Return the reading that the answers name. The spelling shows how to name one, as in "--{} {}"."""
        if reading := self.readings.get(answers.get(self.option) or ""):
            return reading.read()
        ways = (
            f"{spelling.format(self.option, name)} ({way.in_full[0].lower()}{way.in_full[1:]})"
            for name, way in self.readings.items()
        )
        raise InputError(f"it can be read in more than one way: add {' or '.join(ways)}")
