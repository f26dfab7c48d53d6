"""What a teacher can choose about a worksheet, and within which limits."""

import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from explorer.board.square import Size, checked_size
from explorer.errors import InputError, quoted
from explorer.formats.scenes import parse_size
from explorer.view.text import Font, check_letters
from explorer.words import run_together

LIMITS = {
    "seed": (0, 999_999_999),
    "count": (1, 12),
    "size": (5, 12),  # smaller boards run out of exercises, larger ones out of room for a pencil
    "level": (1, 3),
    "versions": (1, 30),
}
MAX_TITLE = 120
EXAM_TITLE, GRAPH_TITLE = "Searching a board", "Searching a graph"
PAPERS = {"a4": (595.28, 841.89), "letter": (612, 792)}  # in points
PER_PAGE = (6, 12)  # diagrams of puzzles


class ExerciseKind(StrEnum):
    LAYERS = "layers"
    ROUTE = "route"
    MEETING = "meeting"
    QUEUE = "queue"
    GRAPH = "graph"


@dataclass(frozen=True)
class Options:
    """Everything that decides a worksheet. One that exists is valid."""

    seed: int = 1
    count: int = 6  # of exercises in each version
    size: int | Size = 8
    level: int = 1
    title: str = "The knight’s shortest route"
    versions: int = 1
    paper: str = "a4"
    kinds: tuple[ExerciseKind, ...] = ()  # none for the usual ones
    per_page: int = 6

    def __post_init__(self) -> None:
        for name, (least, most) in LIMITS.items():
            given = getattr(self, name)
            for value in given if isinstance(given, Size) else [given]:
                if type(value) is not int or not least <= value <= most:
                    raise InputError(
                        f"{name} must be a whole number from {least} to {most}, not {quoted(value)}"
                    )
        if not isinstance(self.paper, str) or self.paper not in PAPERS:
            raise InputError(f"paper must be a4 or letter, not {quoted(self.paper)}")
        if self.per_page not in PER_PAGE:
            raise InputError(f"a page holds 6 or 12 puzzles, not {quoted(self.per_page)}")
        if not isinstance(self.title, str):
            raise InputError(f"title must be text, not {quoted(self.title)}")
        _check_heading(self.heading)

    @property
    def shape(self) -> Size:
        return checked_size(self.size)

    @property
    def heading(self) -> str:
        """The title as it is printed: single spaces, and accents joined to their letters."""
        is_unfit = self.title == Options.title and self.kinds == (ExerciseKind.GRAPH,)
        title = GRAPH_TITLE if is_unfit else run_together(self.title)
        return " ".join(unicodedata.normalize("NFC", title).split())


def _check_heading(heading: str) -> None:
    if not 1 <= len(heading) <= MAX_TITLE:
        raise InputError(f"title must have from 1 to {MAX_TITLE} characters, not {len(heading)}")
    check_letters(heading, Font.BOLD, "title")


def worksheet_size(text: str) -> int | Size:
    """A side, which `Options` then holds against its own limits, or a width and a height."""
    try:
        return int(text)
    except ValueError:
        return parse_size(text)
