"""The games for a class: their rounds, Predict the layer, and which game is being played."""

from contextlib import suppress
from dataclasses import replace
from enum import Enum
from itertools import product
from random import Random
from typing import NamedTuple

from explorer.board.board import Board
from explorer.board.editor import Editor
from explorer.board.graph import Side
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square
from explorer.errors import InputError, quoted
from explorer.playback.challenge import Challenge
from explorer.playback.picture import Bookmark, Caption, Picture
from explorer.playback.questions import NextLayer
from explorer.playback.solo import Solo
from explorer.playback.walk import playable_ends
from explorer.solver.layered import bfs
from explorer.trace.trace import Trace
from explorer.words import say

# Board size, least moves, share of the squares blocked. Changing these changes every class's rounds.
LEVELS = (
    (5, 2, 0.0),
    (6, 3, 0.0),
    (8, 3, 0.0),
    (8, 4, 0.0),
    (8, 5, 0.0),
    (8, 5, 0.15),
    (8, 6, 0.25),
    (10, 7, 0.25),
    (10, 8, 0.35),
    (12, 9, 0.35),
    (12, 10, 0.4),
    (14, 12, 0.45),
)


def round_for(seed: int, level: int) -> Scene:
    """Return the round of a level, from 1. Its end is picked from a layer, so there is a route."""
    size, moves, share = LEVELS[level - 1]
    chance = Random(seed * 100 + level).random  # the one method that Python keeps the same across versions
    while True:
        start = int(chance() * size), int(chance() * size)
        blocks = [(x, y) for x, y in product(range(size), repeat=2) if chance() < share and (x, y) != start]
        for layer in bfs(Board(size, blocked=blocks), start):
            if layer.depth == moves:
                end = layer.squares[int(chance() * len(layer))]
                return Scene(Size(size, size), blocks=pack_blocks(blocks, size), start=start, end=end)


_INSTRUCTIONS = (
    "Click every square that is one jump from any {colour} {depth}. Then check.",
    "Leave out squares that are {colour} already. The other colour makes no difference.",
)


class Prediction:
    """The search pauses before each turn, and the learner marks what it will find."""

    def __init__(self, scene: Scene) -> None:
        playable_ends(scene)
        self.scene, self.solo = scene, Solo(Trace(scene))
        if not (search := self.solo.trace.search).has_layers:
            raise InputError(f"the search “{search.label}” has no layers to predict")
        self.layers = self.perfect_layers = 0
        self.finished = False
        self.marking = NextLayer(self.solo.trace, 0)

    @property
    def begun(self) -> bool:
        return bool(self.layers or self.marking.marked)

    def click(self, square: Square) -> None:
        self.marking.click(square)

    def advance(self) -> None:
        """Check the marks, or go on from the check to the next question."""
        if not self.marking.checked:
            self.marking.checked = True
            self.layers += 1
            self.perfect_layers += self.marking.perfect
        elif not self.finished:
            self.solo.go_to(self.solo.trace.pull_to(self.layers), animate=True)
            self.finished = self.solo.at_end
            if not self.finished:
                self.marking = NextLayer(self.solo.trace, self.layers)

    def tick(self, dt: float) -> bool:
        return self.solo.tick(dt)

    def picture(self) -> Picture:
        return replace(self.solo.picture(), badges={} if self.finished else self.marking.badges())

    def bookmark(self) -> Bookmark:
        return self.solo.bookmark()

    def caption(self) -> Caption:
        marking = self.marking
        if self.finished:
            return self.solo.caption()
        if marking.checked:
            return Caption("Exactly right!" if marking.perfect else "Not quite", tuple(marking.feedback()))
        origin = self.solo.snapshot.origin_name(marking.side)
        depth, colour = marking.depth, "blue" if marking.side is Side.START else "orange"
        headline = say("Find the squares {depth:# move|# moves} from {origin}", depth=depth, origin=origin)
        if depth == 1:
            return Caption(headline, (f"Click every square that is one jump from {origin}. Then check.",))
        return Caption(headline, tuple(say(line, colour=colour, depth=depth - 1) for line in _INSTRUCTIONS))


OWN_SCENE = 0  # in place of a level
MAX_SEED = 999_999_999


class GameKind(Enum):
    BEAT = "Beat the solver"
    PREDICT = "Predict the layer"

    def game_of(self, scene: Scene) -> Challenge | Prediction:
        return Challenge(scene) if self is GameKind.BEAT else Prediction(scene)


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
        """Return where the piece stands, if the player can move it."""
        game = self.game
        return game.path[-1] if isinstance(game, Challenge) and not game.finished else None

    def click(self, square: Square) -> None:
        self.game.click(square)

    def _new_round(self, kind: GameKind, level: int, seed: int) -> Round:
        scene = self._editor.scene if level == OWN_SCENE else round_for(seed, level)
        return Round(kind.game_of(scene), level, seed)

    def start(self, kind: GameKind, level: int, seed: int) -> None:
        self._rounds[kind] = self._new_round(kind, level, seed)
        self.kind = kind

    def start_over(self) -> None:
        self._rounds[self.kind] = Round(self.kind.game_of(self.game.scene), self.level, self.seed)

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
        """Let a round of the scene in Explore follow that scene, until it is begun."""
        if self.level == OWN_SCENE and not self.game.begun:
            with suppress(InputError):
                self.choose_level(OWN_SCENE)

    def choose_level(self, level: int) -> None:
        if level != self.level or (level == OWN_SCENE and self.game.scene != self._editor.scene):
            self.start(self.kind, level, self.seed)

    def use_seed(self, seed: int, level: int) -> None:
        """Start a round with this seed. The other game takes it up too, unless that is begun."""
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
        """Return the score: each figure, after its name."""
        game = self.game
        if isinstance(game, Prediction):
            right = f"{game.perfect_layers} of {game.layers}"
            return [("Marked", str(len(game.marking.marked))), ("Layers right", right)]
        least = str(game.least) if game.finished else "?"
        figures = [("Your moves", str(game.moves)), ("The solver’s", least)]
        if self.clock:
            figures.append(("Time", "{}:{:02}".format(*divmod(int(game.seconds), 60))))
        return figures

    def tick(self, dt: float) -> bool:
        before = self.figures()
        return self.game.tick(dt) or self.figures() != before
