"""What a feature puts on a page."""

from collections.abc import Callable, Generator
from enum import StrEnum
from typing import NamedTuple, TypeVar

from explorer.formats.results import Homework
from explorer.trace.work import FRAME_WORK, Task, work_on
from explorer.view.pages.pictures import Data, Pictures

Value = TypeVar("Value")
Making = Generator[float, None, Value]  # long work: it yields its progress from 0 to 1, and returns a value
# Text, or an element as ["tag.class", children...]. The page never reads a string as HTML.
Markup = str | list["Markup"]


class PageKind(StrEnum):
    """Each has its script in assets/page/."""

    SEARCH = "search"
    LESSON = "lesson"
    PUZZLES = "puzzles"
    LIVE = "live"


class Content(NamedTuple):
    kind: PageKind
    title: str
    make: Callable[[Pictures], Making[Data]]
    homework: Homework | None = None  # for a page whose results come back


def as_part(making: Making[Value], number: float, parts: float) -> Making[Value]:
    """The same work, with its progress counted as one of so many parts, from 0."""
    while True:
        try:
            yield (number + next(making)) / parts
        except StopIteration as stop:
            value: Value = stop.value
            return value


def waiting_for(task: Task) -> Making[None]:
    """Do a task, a frame's share at a time."""
    while not work_on(task, 3 * FRAME_WORK):
        yield 0.0
