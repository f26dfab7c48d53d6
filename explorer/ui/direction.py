"""Text that reads leftwards, wholly or in part, put into the order in which it is seen."""

import re
from unicodedata import bidirectional

from bidi import get_display
from bidi.mirror import MIRRORED

# get_display reorders, but does not turn brackets round. These two marks take the direction of the
# letter before them, so where they come out reversed, that letter is in a leftward stretch.
_TAG = "\u034f\ufe00"
_REVERSED_TAG = re.compile(_TAG[::-1] + "(.)")


def reads_leftwards(text: str) -> bool:
    """Any part of it."""
    return any(bidirectional(letter) in ("R", "AL") for letter in text)


def visual_order(text: str) -> str:
    if not reads_leftwards(text):
        return text
    tagged = "".join(letter + _TAG if letter in MIRRORED else letter for letter in text)
    seen = str(get_display(tagged))
    return _REVERSED_TAG.sub(lambda match: MIRRORED.get(match[1], match[1]), seen).replace(_TAG, "")
