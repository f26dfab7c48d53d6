"""The games' state: a round of each game, one of which is being played."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from explorer.board.editor import Editor
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError, quoted
from explorer.features.club.prediction import Prediction
from explorer.features.club.rounds import round_for
from explorer.playback.challenge import Challenge

OWN_SCENE = 0  # in place of a level
MAX_SEED = 999_999_999


class GameKind(Enum):
    BEAT = auto()
    PREDICT = auto()


_NEW_GAME: dict[GameKind, Callable[[Scene], Challenge | Prediction]] = {
    GameKind.BEAT: Challenge,
    GameKind.PREDICT: Prediction,
}


class Round(NamedTuple):
    game: Challenge | Prediction
    level: int
    seed: int


class Games:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.clock = False
        self.kind = GameKind.BEAT
        self._rounds = {self.kind: self._new_round(self.kind, 1, 1)}  # each waits while another is played

    @property
    def game(self) -> Challenge | Prediction:
        return self._rounds[self.kind].game

    @property
    def level(self) -> int:
        return self._rounds[self.kind].level

    @property
    def seed(self) -> int:
        return self._rounds[self.kind].seed

    def piece(self) -> Square | None:
        """Where it stands, if the player can move it."""
        game = self.game
        return game.path[-1] if isinstance(game, Challenge) and not game.finished else None

    def click(self, square: Square) -> None:
        self.game.click(square)

    def _new_round(self, kind: GameKind, level: int, seed: int) -> Round:
        scene = self._editor.scene if level == OWN_SCENE else round_for(seed, level)
        return Round(_NEW_GAME[kind](scene), level, seed)

    def start(self, kind: GameKind, level: int, seed: int) -> None:
        self._rounds[kind] = self._new_round(kind, level, seed)
        self.kind = kind

    def start_over(self) -> None:
        self._rounds[self.kind] = Round(_NEW_GAME[self.kind](self.game.scene), self.level, self.seed)

    def switch(self, kind: GameKind) -> None:
        if kind not in self._rounds:
            try:
                self.start(kind, self.level, self.seed)
            except InputError:  # the scene in Explore does not suit this game
                self.start(kind, 1, self.seed)
        elif kind is not self.kind:
            self.kind = kind
            self.take_own_scene()

    def take_own_scene(self) -> None:
        """A round of the scene in Explore follows that scene until it is begun."""
        if self.level == OWN_SCENE and not self.game.begun:
            with suppress(InputError):
                self.choose_level(OWN_SCENE)

    def choose_level(self, level: int) -> None:
        if level != self.level or (level == OWN_SCENE and self.game.scene != self._editor.scene):
            self.start(self.kind, level, self.seed)

    def use_seed(self, seed: int, level: int) -> None:
        """The other games take it up too, unless they are begun."""
        for kind, round in self._rounds.items():
            if round.level == OWN_SCENE:
                self._rounds[kind] = round._replace(seed=seed)
            elif kind is not self.kind and not round.game.begun:
                self._rounds[kind] = self._new_round(kind, round.level, seed)
        self.start(self.kind, level, seed)

    def type_seed(self, text: str) -> None:
        if not text.strip().isdecimal():
            raise InputError(f"the seed must be a whole number, not {quoted(text)}")
        if int(text) > MAX_SEED:
            raise InputError(f"the seed can be up to {MAX_SEED:,}")
        self.use_seed(int(text), self.level or 1)

    def toggle_clock(self) -> None:
        self.clock = not self.clock

    def figures(self) -> list[tuple[str, str]]:
        """The score: each figure, after its name."""
        game = self.game
        if isinstance(game, Prediction):
            right = f"{game.perfect_layers} of {game.layers}"
            return [("Marked", str(len(game.marking.marked))), ("Layers right", right)]
        figures = [
            ("Your moves", str(game.moves)),
            ("The solver’s", str(game.least) if game.finished else "?"),
        ]
        if self.clock:
            figures.append(("Time", "{}:{:02}".format(*divmod(int(game.seconds), 60))))
        return figures

    def tick(self, dt: float) -> bool:
        before = self.figures()
        return self.game.tick(dt) or self.figures() != before
