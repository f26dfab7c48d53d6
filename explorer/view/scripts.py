"""What the world's scripts ask of a line: which way it runs, and where it may break. No font is needed."""

import re
from unicodedata import bidirectional, category, combining, east_asian_width

from explorer.words import is_unspaced

EM = 1000  # the size of the type, in the units of a shaped line
CODE_MARK = "\xa0"  # a space at which no line breaks. A pair of them tints the code between them.
RIGHTWARD, LEFTWARD = "\u200e", "\u200f"  # invisible letters, which have nothing but a direction
_LEFTWARD_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
_ROUTE = re.compile(f"{_LEFTWARD_LETTER} →|→ {_LEFTWARD_LETTER}")
_CODE = re.compile(f"{CODE_MARK}.*?{CODE_MARK}")
_JOINERS = "\u200c\u200d"
_CLOSING = "、。，．：；！？・…‥ー〜～々ゝゞヽヾ％%,.:;!?ぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"


def has_leftward(text: str) -> bool:
    return not text.isascii() and any(bidirectional(letter) in ("R", "AL") for letter in text)


def reads_leftwards(text: str) -> bool:
    """Return whether it does as a whole. Most of its words decide, and then the first.

    Unicode asks only the first, which is often a name: of a node in English, or of a square in Arabic.
    """
    if not has_leftward(text) or text[0] in (RIGHTWARD, LEFTWARD):
        return text.startswith(LEFTWARD)
    words = re.sub(r"\b[A-Za-z]+[0-9]+\b", "", _CODE.sub(" ", text)).split()
    votes = [has_leftward(word) for word in words if any(map(str.isalpha, word))]
    return 2 * sum(votes) > len(votes) or (2 * sum(votes) == len(votes) and all(votes[:1]))


def directed(line: str, is_leftward: bool) -> str:
    """Return a line that runs the way of its paragraph, whatever words it has."""
    if reads_leftwards(line) == is_leftward:
        return line
    return (LEFTWARD if is_leftward else RIGHTWARD) + line


def isolated(name: str) -> str:
    """Return a name for an English line, so that it draws no number or sign beside it into its direction."""
    return f"{RIGHTWARD}{name}{RIGHTWARD}" if has_leftward(name) else name


def with_marks(line: str) -> str:
    """Return it so that Unicode's ordering leaves its code whole, and a route's arrows pointing onward."""
    if _ROUTE.search(line):
        mark, arrow = (LEFTWARD, "←") if reads_leftwards(line) else (RIGHTWARD, "→")
        line = line.replace("→", mark + arrow + mark)
    if has_leftward(line) and line.count(CODE_MARK) % 2 == 0:
        line = _CODE.sub("\u2066\\g<0>\u2069", line)
    return line


def clings(letter: str) -> bool:
    """Return whether it is a part of the letter before it, as an accent or a vowel sign is."""
    return category(letter)[0] == "M" or letter in _JOINERS


def splits_a_letter(text: str, at: int) -> bool:
    """A virama, of the class 9, makes one letter of two consonants."""
    if not 0 < at < len(text):
        return False
    return clings(text[at]) or text[at - 1] == "\u200d" or combining(text[at - 1]) == 9


def breaks_without_space(text: str, at: int) -> bool:
    """Chinese and Japanese break between any two signs, but keep punctuation with its words."""
    before, after = text[at - 1], text[at]
    return (
        (is_unspaced(before) or is_unspaced(after))
        and not (before.isspace() or after.isspace() or splits_a_letter(text, at))
        and category(before) not in ("Ps", "Pi")
        and category(after) not in ("Pe", "Pf")
        and after not in _CLOSING
    )


def likely_width(letter: str) -> float:
    """For a letter whose font is not at hand, in sizes of the type."""
    if category(letter) in ("Mn", "Me", "Cf"):
        return 0
    return 1 if east_asian_width(letter) in "WFA" else 0.55
