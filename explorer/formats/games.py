"""The games in a text: a PGN, a link with moves, lines of EPD, or rows of lichess's table of puzzles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice

from explorer.board.chess import Position
from explorer.board.game import Moves
from explorer.board.scene import Scene
from explorer.errors import InputError, quoted
from explorer.formats.fen import MAX_LENGTH, is_link, link_in, looks_like_fen
from explorer.formats.fields import one_line
from explorer.words import say

MAX_GAMES = 500
MAX_READ, MAX_GAME = 2_000_000, 300_000  # characters of a file, and of one game

_TAG = r"""\[ *+(?P<name>[A-Za-z]\w*+)[^\S\n]*+["“„](?P<value>(?:(?!\[\w+ ").){0,1000}?)["”“] *+\]"""
_COMMENT = r'\{(?:[^}\n]++|\n(?!\[\w+ "))*+\}?|;.*+|^%.*+'  # one that is left open ends with its game
_RESULT = r"(?<![\w/-])(?:1[-–:]0|0[-–:]1|1/2[-–]1/2|½[-–:]½|\*)(?![\w/-])"
_PARTS = rf"(?m){_TAG}|{_COMMENT}|(?P<result>{_RESULT})|(?P<bracket>[()])"
_FIRST_MOVES = (
    r"\s*+(?:\{[^}]*+\}\s*+)*+(?:1\s*+\.\s*+)?(?:(?:[a-h]2-?)?[a-h][34]|(?:[N♘♞]|N?[bg]1-?)[acfh]3)[!?]*+"
    r"(?:\s*+\Z|\s++(?:[{($*]|1\s*+[.…]|(?:[a-h]7-?)?[a-h][56]|(?:[N♘♞]|N?[bg]8-?)[acfh]6))"
)
_GAME_LINK = r"(?s)/analysis/pgn/(?P<moves>.+?)(?:\?color=\w+)?(?:#(?P<ply>\d{1,4}))?\Z"
_EPD = r"(?m)^[^\S\n]*+(\w{1,8}(?:/\w{1,8}){4}.*+)"
_UCI = r"[a-h][1-8][a-h][1-8][qrbn]?"


@dataclass
class Game:
    """A game, whose moves are read only when they are wanted, so that a bad one spoils only itself."""

    tags: dict[str, str] = field(default_factory=dict)  # by their names in lower case
    text: str = ""
    opens_at: int | None = None  # the ply to show, if that is not the last
    is_epd: bool = False

    @property
    def title(self) -> str:
        tags = {name: one_line(value[:100]) for name, value in self.tags.items() if value.strip("?. ")}
        players = " – ".join(tags[name] for name in ("white", "black") if name in tags)
        return tags.get("chaptername") or players or tags.get("event", "")

    @cached_property
    def moves(self) -> Moves:
        from explorer.formats import pgn  # python-chess would slow every start

        if len(self.text) > MAX_GAME:
            raise InputError(f"a game can have up to {MAX_GAME:,} characters")
        return pgn.read_epd(self.text) if self.is_epd else pgn.read_moves(self.tags, self.text)

    @property
    def opening_ply(self) -> int:
        return self.moves.last if self.opens_at is None else min(self.opens_at, self.moves.last)


@dataclass(frozen=True)
class GameFile:
    games: tuple[Game, ...]
    has_more: bool = False  # than were read
    chosen: int | None = None  # from 1, where the user has named one

    def choosing(self, number: int) -> "GameFile":
        count = len(self.games)
        if 1 <= number <= count:
            return replace(self, chosen=number)
        why = "only its first {count} games are read" if self.has_more else "it has {count:# game|# games}"
        raise InputError(f"there is no game {quoted(number)}: {say(why, count=count)}")

    def reading(self, advice: str) -> tuple[Position, str]:
        """Return one position, and a note that says which. The advice tells how to choose another game."""
        number, count = self.chosen or 1, len(self.games)
        game, others = self.games[number - 1], f"; {advice}" if count > 1 and not self.chosen else ""
        try:
            if game.moves.fault:
                raise InputError(game.moves.fault)
        except InputError as error:
            raise InputError(f"game {number}: {error}{others}") from None
        ply = game.moves.plies[game.opening_ply]
        which = f"game {number} of {count}," if count > 1 else "the position"
        note = f"{which} after {ply.label}" if ply.text else f"{which} at the start"
        return ply.position, note + others


def scene_of(position: Position) -> Scene:
    return Scene(start=position.first_knight(), position=position)


def looks_like_pgn(text: str) -> bool:
    head = text[:10_000]
    return bool(re.search(rf"(?m)^[^\S\n]*+{_TAG}", head) or re.match(_FIRST_MOVES, head))


def parse_games(text: str, suffix: str = "") -> GameFile | None:
    """Return the games, or None if the text holds none or is only a FEN in a tag."""
    head = text[:MAX_READ]
    games = list(islice(_games_in(head, suffix), MAX_GAMES + 1))
    if len(head) < len(text) and len(games) > 1:
        games.pop()  # it was cut short
    has_moves = len(games) > 1 or any(game.is_epd or re.search("[a-hO]", game.text) for game in games)
    if not games or (not has_moves and len(text) <= MAX_LENGTH and looks_like_fen(text)):
        return None
    if not (has_moves or suffix == ".pgn" or "fen" in games[0].tags):
        return None  # a title in brackets, above something else
    return GameFile(tuple(games[:MAX_GAMES]), len(games) > MAX_GAMES or len(head) < len(text))


def _games_in(text: str, suffix: str) -> Iterator[Game]:
    if is_link(text) and (link := re.search(_GAME_LINK, link_in(text))):
        game = next(_split(link["moves"]), Game(text=link["moves"]))
        yield replace(game, opens_at=int(link["ply"]) if link["ply"] else None)
    elif any(map(_puzzle_row, text[:10_000].splitlines())):
        yield from filter(None, map(_puzzle_row, text.splitlines()))
    elif suffix == ".pgn" or looks_like_pgn(text):
        yield from _split(text)
    elif suffix == ".epd" or sum(map(looks_like_fen, re.findall(_EPD, text[:10_000]))) > 1:
        for line in re.finditer(_EPD, text):
            name = re.search(r'\bid +"([^"]*+)"', line[1])
            yield Game({"event": name[1] if name else ""}, line[1], is_epd=True)


def _split(text: str) -> Iterator[Game]:
    """Yield the games of a PGN. One ends at its result, or where the tags of another begin.

    python-chess ends one at a blank line instead, which people leave out between games, and put inside them.
    """
    game, begins, variations = Game(), 0, 0
    for part in re.finditer(_PARTS, text):
        name = (part["name"] or "").lower()
        if part["bracket"]:
            variations = max(0, variations + (1 if part["bracket"] == "(" else -1))
        elif name or (part["result"] and not variations):
            moves, begins, variations = text[begins : part.start()], part.end(), 0
            if game.tags or re.match(_FIRST_MOVES, moves):
                game.text = moves
                if part["result"] or moves.strip() or name in game.tags:
                    yield game
                    game = Game()
            if name:
                game.tags[name] = re.sub(r"\\(.)", r"\1", part["value"])
    game.text = text[begins:]
    if game.tags or re.match(_FIRST_MOVES, game.text):
        yield game


def _puzzle_row(line: str) -> Game | None:
    """Return a row of lichess's table as a game. Its FEN comes before the move that sets the puzzle."""
    if line.count("/") < 7:
        return None
    cells = [" ".join(cell.split()).strip("\"'") for cell in re.split(r"[,;\t|]", line[:1000])]

    def cell_like(pattern: str) -> str:
        return next((cell for cell in cells if re.fullmatch(pattern, cell)), "")

    fen, moves = cell_like(r"\w{1,8}(?:/\w{1,8}){7} [wb][-\w ]{0,30}"), cell_like(f"{_UCI}(?: {_UCI})*+")
    tags = {"fen": fen, "event": f"Puzzle {cell_like('[A-Za-z0-9]{5}')}"}
    return Game(tags, moves, opens_at=1) if fen and moves else None
