"""What older versions of the formats meant, in the words of today's."""

from explorer.formats.doubts import Doubt
from explorer.formats.fields import Fields, word_field

# The first version of each format in which `rook` is the rook of chess.
_REAL_ROOK = {"scene": 3, "lesson": 3, "puzzles": 2}


def migrated(scene: Fields, format: str, version: int) -> Fields:
    """The keys of a scene, as they stand in a scene's file, a lesson's step or a set's puzzle."""
    if version < _REAL_ROOK[format] and word_field(scene, "piece", "") == "rook":
        return {**scene, "piece": "step"}
    return scene


def unasked_reading(doubt: Doubt[object], lesson_version: int) -> str | None:
    """Lessons before version 3 cannot say how a file is read. They were written on its first reading."""
    return next(iter(doubt.readings)) if lesson_version < 3 else None
