"""The two sides of a search: the one from the start, and the one from the end."""

from enum import StrEnum


class Side(StrEnum):
    START = "start"
    END = "end"

    @property
    def other(self) -> "Side":
        return Side.END if self is Side.START else Side.START
