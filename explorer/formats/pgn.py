"""Chess games in Portable Game Notation, with their comments and variations."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from explorer.board.game import Played
from explorer.errors import InputError, quoted
from explorer.formats.fen import parse_fen
from explorer.formats.fields import one_line
from explorer.formats.moves import play

OPENING = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w"
MAX_PLIES = 3000  # in one game, with its variations
MAX_GAME, MAX_COMMENT = 300_000, 500  # characters

_TAG = r"""\[ *+(?P<name>[A-Za-z]\w*+)[^\S\n]*+["“„](?P<value>(?:(?!\[\w+ ").){0,1000}?)["”“] *+\]"""
_COMMENT = r"\{(?P<comment>[^}]*+)\}?|;.*+|^%.*+"
_RESULT = r"(?<![\w/-])(?:1[-–:]0|0[-–:]1|1/2[-–]1/2|½[-–:]½|\*)(?![\w/-])"
_PARTS = re.compile(rf"(?m){_TAG}|{_COMMENT}|(?P<result>{_RESULT})|(?P<bracket>[()])")
_TOKENS = re.compile(
    rf"(?m){_COMMENT}|{_RESULT}|\$\d++|\d++\s*+[.…]++|e\.\s?p\.?|(?P<bracket>[()])"
    r"|(?P<move>(?:--|[\w@♔-♟])(?:(?!e\.p)[^\s(){};$!?.,])*+)"
)
_FIRST_MOVES = re.compile(
    r"\s*+(?:\{[^}]*+\}\s*+)*+(?:1\s*+\.\s*+)?(?:(?:[a-h]2-?)?[a-h][34]|(?:[N♘♞]|N?[bg]1-?)[acfh]3)[!?]*+"
    r"(?:\s*+\Z|\s++(?:[{($*]|1\s*+[.…]|(?:[a-h]7-?)?[a-h][56]|(?:[N♘♞]|N?[bg]8-?)[acfh]6))"
)


class Ply(NamedTuple):
    """A position of a game, and the move that led to it."""

    played: Played
    text: str = ""  # the move, as it was written
    number: int = 0  # of the move; White's and Black's have the same
    before: int = 0  # the ply that it follows
    depth: int = 0  # how many variations it is inside
    comment: str = ""

    @property
    def is_white(self) -> bool:
        return not self.played.position.white_to_move

    @property
    def label(self) -> str:
        if not self.text:
            return "Start"
        return f"{self.number}. {self.text}" if self.is_white else f"{self.number}… {self.text}"


class Moves(NamedTuple):
    plies: list[Ply]  # in the order of the text; the first is the position before any move
    fault: str = ""  # why the main line stops early
    lost: str = ""  # why a variation does

    @property
    def last(self) -> int:
        """Of the main line."""
        return max(number for number, ply in enumerate(self.plies) if not ply.depth)


@dataclass
class Game:
    """Its moves are read only when they are wanted, as a file can hold thousands of games."""

    tags: dict[str, str] = field(default_factory=dict)  # by their names in lower case
    text: str = ""
    opens_at: int | None = None  # the ply to show, if that is not the last

    @property
    def title(self) -> str:
        tags = {name: one_line(value[:100]) for name, value in self.tags.items() if value.strip("?. ")}
        players = " – ".join(tags[name] for name in ("white", "black") if name in tags)
        return tags.get("chaptername") or players or tags.get("event", "")

    @cached_property
    def moves(self) -> Moves:
        variant, fen = self.tags.get("variant", "").lower(), self.tags.get("fen") or OPENING
        if "atomic" in variant:
            raise InputError("atomic chess cannot be followed: give the position as a FEN")
        if len(self.text) > MAX_GAME:
            raise InputError(f"a game can have up to {MAX_GAME:,} characters")
        start = Played(parse_fen(fen), guards_king=variant not in ("antichess", "giveaway", "suicide"))
        counter = re.search(r" \d+ (\d{1,4})\b", fen)
        number = max(1, int(counter[1])) if counter else 1
        return _read_moves(Ply(start, number=number - start.position.white_to_move), self.text)


def looks_like_pgn(text: str) -> bool:
    head = text[:10_000]
    return bool(re.search(rf"(?m)^[^\S\n]*+{_TAG}", head) or _FIRST_MOVES.match(head))


def split_games(text: str) -> Iterator[Game]:
    """A game ends at its result, or where the tags of another begin. Words between games are passed over."""
    game, begins, variations = Game(), 0, 0
    for part in _PARTS.finditer(text):
        name = (part["name"] or "").lower()
        if part.start() - begins > MAX_GAME:
            break  # it is refused when it is read
        if part["bracket"]:
            variations = max(0, variations + (1 if part["bracket"] == "(" else -1))
        elif name or (part["result"] and not variations):
            moves, begins, variations = text[begins : part.start()], part.end(), 0
            if game.tags or _FIRST_MOVES.match(moves):
                game.text = moves
                if part["result"] or moves.strip() or name in game.tags:
                    yield game
                    game = Game()
            if name:
                game.tags[name] = re.sub(r"\\(.)", r"\1", part["value"])
    game.text = text[begins:]
    if game.tags or _FIRST_MOVES.match(game.text):
        yield game


def _read_moves(start: Ply, text: str) -> Moves:
    """A line stops at a move that cannot be made, and the others go on."""
    plies, fault, lost = [start], "", ""
    lines: list[int | None] = [0]  # the last ply of the main line, and of each variation that is open
    for token in _TOKENS.finditer(text):
        at = lines[-1]
        if token["bracket"] == "(":
            lines.append(None if at is None else plies[at].before)
        elif token["bracket"] and len(lines) > 1:
            lines.pop()
        elif at is None:
            continue
        elif token["comment"] and len(plies[at].comment) < MAX_COMMENT:
            plies[at] = plies[at]._replace(comment=_joined(plies[at].comment, token["comment"]))
        elif token["move"] and not _is_remark(token["move"]):
            try:
                plies.append(_next_ply(plies, at, token["move"], len(lines) - 1))
                lines[-1] = len(plies) - 1
            except InputError as error:
                lines[-1] = None
                fault, lost = (fault, lost or str(error)) if len(lines) > 1 else (str(error), lost)
    if len(lines) > 1:
        fault = fault or "a variation begins with ( and never ends"
    if text.rfind("{") > text.rfind("}") and ";" not in text[: text.rfind("{")].rpartition("\n")[2]:
        fault = fault or "a comment begins with { and never ends"
    return Moves(plies, fault, lost)


def _is_remark(word: str) -> bool:
    """A move's number that lacks its full stop, or the sign for a novelty."""
    return word in ("N", "ep") or (word.isdecimal() and bool(word.strip("0")))


def _next_ply(plies: list[Ply], at: int, text: str, depth: int) -> Ply:
    before = plies[at]
    number = before.number + before.played.position.white_to_move
    if len(plies) > MAX_PLIES:
        raise InputError(
            f"a game can have up to {MAX_PLIES:,} moves, counting each side’s and the variations"
        )
    try:
        return Ply(play(before.played, text.rstrip("+-=/±∓⩲⩱∞") or text), text, number, at, depth)
    except InputError as error:
        raise InputError(f"move {number}, {quoted(text)}: {error}") from None


def _joined(earlier: str, comment: str) -> str:
    """Without the clock times, arrows and scores that sites put in, as in [%clk 0:03:00]."""
    words = re.sub(r"\[%[^\]]*+\]?", " ", comment[:2000])
    return one_line(f"{earlier} {words}")[:MAX_COMMENT]
