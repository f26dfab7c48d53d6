"""Chess positions in Forsyth-Edwards Notation, bare or in a link to a chess site.

Only the placement and the side to move matter here. A link is read with no network.
"""

import re
import unicodedata
from urllib.parse import unquote

from explorer.board.chess import CHESS_SIZE, Position
from explorer.board.square import Square
from explorer.errors import InputError, quoted

MAX_LENGTH = 1000
NO_POSITION = (
    "this link contains no position, and Knight Explorer does not go online: "
    "copy the FEN or the PGN from that page (on lichess, under Share & export)"
)
_LINK = r"(?i)(?:https?://|www\.|lichess\.org/|chess\.com/)[^\n\"'<>]*+"
_RANKS = r"(?:[1-8kqrbnpKQRBNP]{1,8}/){7}[1-8kqrbnpKQRBNP]{1,8}"
# In crazyhouse, the captured men that a player holds follow the ranks, in brackets or as a ninth rank.
_POCKET = rf"(?<![\w/])({_RANKS})(?:\[[-qrbnpQRBNP]*\]|/[qrbnpQRBNP]+(?![\w/]))"


def is_link(text: str) -> bool:
    """Return whether the text is a link, as it is pasted or as it lies in a shortcut file."""
    bare = re.sub(r"(?s)\A\s*+(?:\[InternetShortcut\].*?\nURL=|[<\"'])?", "", text[:500])
    return bool(re.match(_LINK, bare))


def link_in(text: str) -> str:
    """Return the first link, with its escapes undone and with spaces for the signs that stand for them."""
    found = re.search(_LINK, text[:100_000])
    return unquote(re.sub("[_+]", " ", found[0])).strip() if found else ""


def _fen_in_link(text: str) -> str:
    found = re.search(rf"[/=]({_RANKS}[^?&#)]*)", link_in(text).replace("~", ""))
    return found[1].rstrip("/.") if found else ""


def looks_like_fen(text: str) -> bool:
    """Return whether the text is meant as a FEN, right or wrong."""
    head = text[:MAX_LENGTH]
    return any(map(_has_ranks, (head, head.replace("~", ""), _fen_in_link(head))))


def _has_ranks(text: str) -> bool:
    """Return whether some word has slashes and, unlike a path, is mostly men and gaps."""
    for word in re.findall(r"[\w/]+", unicodedata.normalize("NFKC", text)):
        letters = word.replace("/", "")
        if word.count("/") >= 4 and len(re.findall("(?i)[1-8kqrbnp]", letters)) > 0.7 * len(letters):
            return True
    return False


def parse_fen(text: str) -> Position:
    """Return the position in a FEN, its placement alone, or a link or a PGN tag that holds one."""
    line = _line_with_fen(text)
    if is_link(line) and not looks_like_fen(line):
        raise InputError(NO_POSITION)
    if not re.match(rf"[^/]*?{_RANKS}", line):  # a link that only follows a FEN is passed over
        line = _fen_in_link(line) or line
    return _parse_line(re.sub(_POCKET, r"\1 ", line.replace("~", "")))


def _line_with_fen(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise InputError(f"a FEN can have up to {MAX_LENGTH:,} characters, not {len(text):,}")
    text = unicodedata.normalize("NFKC", text)
    lines = [line for line in text.splitlines() if "/" in line] or [text]
    placements = list(filter(_has_ranks, lines)) or list(filter(looks_like_fen, lines)) or lines
    if len(placements) > 1:
        raise InputError(f"there are {len(placements)} FENs here: give just one")
    return placements[0]


def _parse_line(line: str) -> Position:
    fields = re.sub(r"""(?i)^\W*fen\b:?|["'“”‘’`\[\];\u200b\ufeff]""", " ", line).split()
    if not fields:
        raise InputError("the FEN is empty")
    fields = fields[next((n for n, word in enumerate(fields) if "/" in word), 0) :]  # past a label
    ranks = fields[0].removesuffix("/").split("/")
    if len(ranks) != CHESS_SIZE:
        raise InputError(f"a FEN has 8 ranks with / and no spaces between them; this one has {len(ranks)}")
    side = fields[1].lower() if len(fields) > 1 else "w"
    if side not in ("w", "b"):
        raise InputError(f"the FEN’s side to move must be w or b, not {quoted(fields[1])}")
    men = [man for y, rank in enumerate(reversed(ranks)) for man in _parse_rank(rank, y)]
    return Position(frozenset(men), white_to_move=side == "w")


def _parse_rank(rank: str, y: int) -> list[tuple[Square, str]]:
    place = f"FEN rank {y + 1} ({quoted(rank)})"
    men, x = [], 0
    for letter in rank:
        if letter in "12345678":
            x += int(letter)
        elif letter in "kqrbnpKQRBNP":
            men.append(((x, y), letter))
            x += 1
        else:
            raise InputError(f"{place}: {letter!r} is neither a piece (KQRBNP, kqrbnp) nor a gap of 1 to 8")
    if x != CHESS_SIZE:
        raise InputError(f"{place}: it covers {x} squares, not 8")
    return men


def format_fen(position: Position) -> str:
    men = dict(position.men)
    ranks = ("".join(men.get((x, y), ".") for x in range(8)) for y in reversed(range(8)))
    placement = re.sub(r"\.+", lambda gap: str(len(gap[0])), "/".join(ranks))
    return f"{placement} {'w' if position.white_to_move else 'b'}"
