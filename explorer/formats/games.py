"""Games as sites give them: a PGN, a link that holds moves, or rows of lichess's table of puzzles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from explorer.board.chess import Position
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.fen import MAX_LENGTH, is_plain_fen, looks_like_fen, parse_fen
from explorer.formats.fields import within
from explorer.formats.links import game_in_link, is_link
from explorer.formats.pgn import Game, looks_like_pgn, split_games
from explorer.words import say

MAX_GAMES = 500
MAX_READ = 2_000_000  # characters of a file
_UCI = r"[a-h][1-8][a-h][1-8][qrbn]?"
_MOVES_CELL = re.compile(rf"{_UCI}(?: {_UCI})*+")
_FEN_CELL = re.compile(r"\w{1,8}(?:/\w{1,8}){7} [wb][-\w ]{0,30}")
_ID_CELL = re.compile(r"[A-Za-z0-9]{5}")


@dataclass(frozen=True)
class GameFile:
    games: tuple[Game, ...]
    has_more: bool = False  # than were read
    fen: Position | None = None  # what release 1 read in this text, where it read anything

    def reading(self) -> tuple[Position, str]:
        """The one position for a command, and a note that says which it is."""
        game = self.games[0]
        if self.fen:
            number = next((number for number, it in enumerate(self.games, 1) if "fen" in it.tags), 1)
            return self.fen, f"the FEN of game {number}, before its moves"
        with within("game 1"):
            if game.moves.fault:
                raise InputError(game.moves.fault)
        ply = game.moves.plies[opening_ply(game)]
        note = "the position after {move}" if ply.text else "the position at the start"
        if len(self.games) > 1:
            note = "the first game, after {move}" if ply.text else "the first game, at its start"
        return ply.played.position, say(note, move=ply.label)


def scene_of(position: Position) -> Scene:
    return Scene(start=position.first_knight(), position=position)


def opening_ply(game: Game) -> int:
    return game.moves.last if game.opens_at is None else min(game.opens_at, game.moves.last)


def parse_games(text: str, is_pgn: bool = False) -> GameFile | None:
    """None if the text holds no games, or is only a FEN in a tag."""
    head = text[:MAX_READ]
    games = list(islice(_games_in(head, is_pgn), MAX_GAMES + 1))
    if len(head) < len(text) and len(games) > 1:
        games.pop()  # it was cut short
    has_moves = len(games) > 1 or any(re.search("[a-hO]", game.text) for game in games)
    if not games or (not has_moves and len(text) <= MAX_LENGTH and looks_like_fen(text)):
        return None
    if not (has_moves or is_pgn or "fen" in games[0].tags):
        return None  # a title in brackets, above something else
    fen = parse_fen(text) if is_plain_fen(text) else None
    return GameFile(tuple(games[:MAX_GAMES]), len(games) > MAX_GAMES or len(head) < len(text), fen)


def _games_in(text: str, is_pgn: bool) -> Iterator[Game]:
    pgn, opens_at = game_in_link(text) if is_link(text) else ("", None)
    if pgn:
        game = next(split_games(pgn), Game(text=pgn))
        game.opens_at = opens_at
        yield game
    elif any(map(_row, text[:10_000].splitlines())):
        yield from filter(None, map(_row, text.splitlines()))
    elif is_pgn or looks_like_pgn(text):
        yield from split_games(text)


def _row(line: str) -> Game | None:
    """Its FEN is the position before the opponent's move, and its puzzle begins after that."""
    if line.count("/") < 7:
        return None
    cells = [" ".join(cell.split()).strip("\"'") for cell in re.split(r"[,;\t|]", line[:1000])]
    fen, moves, id = (next(filter(it.fullmatch, cells), "") for it in (_FEN_CELL, _MOVES_CELL, _ID_CELL))
    return Game({"fen": fen, "event": f"Puzzle {id}"}, moves, opens_at=1) if fen and moves else None
