"""What older versions of the formats meant, in the words of today's."""

from explorer.formats.doubts import Doubt
from explorer.formats.fields import Fields, word_field

# The first version of each format in which `rook` is the rook of chess.
_REAL_ROOK = {"scene": 3, "lesson": 3, "puzzles": 2}


def migrated(scene: Fields, format: str, version: int) -> Fields:
    """Return a scene's keys with today's meanings. They come from a scene, a lesson or a puzzle set."""
    if version < _REAL_ROOK[format] and word_field(scene, "piece", "") == "rook":
        return {**scene, "piece": "step"}
    return scene


def unasked_reading(doubt: Doubt[object], lesson_version: int) -> str | None:
    """Return the first reading for a lesson before version 3, which could not name one. Otherwise None."""
    return next(iter(doubt.readings)) if lesson_version < 3 else None
