"""Links to chess sites. Some hold a position or a game, and those are read with no network."""

import re
from urllib.parse import unquote

_LINK = re.compile(r"(?i)(?:https?://|www\.|lichess\.org/|chess\.com/)[^\n\"'<>]*+")
_PLACEMENT = r"(?:[1-8kqrbnpKQRBNP~]{1,16}/){7}[1-8kqrbnpKQRBNP~]{1,16}"
NO_POSITION = (
    "this link holds no position, and the program does not go online: "
    "copy the FEN or the PGN from that page (on lichess, under Share & export)"
)


def _link(text: str) -> str:
    """With its escapes undone, and spaces for the signs that stand for them."""
    found = _LINK.search(text[:100_000])
    return unquote(re.sub("[_+]", " ", found[0])).strip() if found else ""


def is_link(text: str) -> bool:
    """Whether that is all that there is, as when it is pasted or lies in a shortcut file."""
    return bool(_LINK.match(re.sub(r"(?s)\A\s*+(?:\[InternetShortcut\].*?\nURL=|[<\"'])?", "", text[:500])))


def fen_in_link(text: str) -> str:
    found = re.search(rf"[/=]({_PLACEMENT}[^?&#)]*)", _link(text))
    return found[1].rstrip("/.") if found else ""


def game_in_link(text: str) -> tuple[str, int | None]:
    """Its PGN, if it has one, and after how many moves of either side it opens."""
    found = re.search(r"(?s)/analysis/pgn/(.+?)(?:\?color=\w+)?(?:#(\d{1,4}))?\Z", _link(text))
    return (found[1], int(found[2]) if found[2] else None) if found else ("", None)
