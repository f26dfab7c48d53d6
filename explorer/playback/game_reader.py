"""A place in a file of games: which game, and which of its moves."""

from explorer.board.chess import Position
from explorer.formats.fields import within
from explorer.formats.games import GameFile, opening_ply
from explorer.formats.pgn import Game, Ply


class GameReader:
    def __init__(self, games: GameFile) -> None:
        self.games, self.number, self.at = games, 0, 0
        self.choose_game(0)
        self.is_at_its_fen = len(games.games) == 1 and games.fen == self.plies[0].played.position
        if self.is_at_its_fen:  # where release 1 opened it
            self.at = 0

    @property
    def game(self) -> Game:
        return self.games.games[self.number]

    @property
    def plies(self) -> list[Ply]:
        return self.game.moves.plies

    @property
    def ply(self) -> Ply:
        return self.plies[self.at]

    @property
    def position(self) -> Position:
        return self.ply.played.position

    def choose_game(self, number: int) -> None:
        with within(f"game {number + 1}"):
            self.at, self.number = opening_ply(self.games.games[number]), number

    def go_to(self, at: int) -> None:
        self.at = at

    @property
    def before(self) -> int | None:
        return self.ply.before if self.at else None

    @property
    def after(self) -> int | None:
        """The next move of the same line."""
        following = enumerate(self.plies[self.at + 1 :], self.at + 1)
        return next(
            (at for at, ply in following if (ply.before, ply.depth) == (self.at, self.ply.depth)), None
        )

    @property
    def trouble(self) -> str:
        """What could not be read."""
        moves = self.game.moves
        if moves.fault:
            return f"The game stops early: {moves.fault}."
        if moves.lost:
            return f"A variation stops early: {moves.lost}."
        return (
            f"Only the first {len(self.games.games)} games of the file are read."
            if self.games.has_more
            else ""
        )
