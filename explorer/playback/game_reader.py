"""A place in a file of games: which game, and which of its moves."""

from explorer.board.chess import Position
from explorer.board.game import Ply
from explorer.errors import InputError
from explorer.formats.fields import within
from explorer.formats.games import Game, GameFile
from explorer.words import as_sentence


class GameReader:
    def __init__(self, games: GameFile) -> None:
        """At the game that the user named, or else at the first that can be read."""
        self.games, self.number, self.at = games, 0, 0
        self._unread: list[InputError] = []
        for number in [games.chosen - 1] if games.chosen else range(len(games.games)):
            try:
                self.choose_game(number)
                return
            except InputError as error:
                self._unread.append(error)
        raise self._unread[0]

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
        return self.ply.position

    def choose_game(self, number: int) -> None:
        with within(f"game {number + 1}"):
            self.at, self.number = self.games.games[number].opening_ply, number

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
        if self._unread and self.number == len(self._unread):
            return f"This is game {self.number + 1}. {as_sentence(str(self._unread[0]))}"
        if moves.lost:
            return f"A variation stops early: {moves.lost}."
        return (
            f"Only the first {len(self.games.games)} games in the file were read."
            if self.games.has_more
            else ""
        )
