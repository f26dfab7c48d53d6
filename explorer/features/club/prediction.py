"""Predict the layer: a round of it, and which round is being played."""

from contextlib import suppress
from dataclasses import replace

from explorer.board.editor import Editor
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.features.club.rounds import parse_seed, round_for
from explorer.playback.picture import Bookmark, Caption, Picture
from explorer.playback.questions import NextLayer
from explorer.playback.solo import Solo
from explorer.playback.walk import playable_ends
from explorer.trace.trace import Trace
from explorer.words import say

OWN_SCENE = 0  # in place of a level
_INSTRUCTIONS = (
    "Click every square that is one move from a {colour} {depth}. Then check.",
    "Leave out squares that are {colour} already. Pay no attention to the other colour.",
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
            return Caption(headline, (f"Click every square that is one move from {origin}. Then check.",))
        return Caption(headline, tuple(say(line, colour=colour, depth=depth - 1) for line in _INSTRUCTIONS))


class Predicting:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.start(level=1, seed=1)

    def start(self, level: int, seed: int) -> None:
        self.game = Prediction(self._editor.scene if level == OWN_SCENE else round_for(seed, level))
        self.level, self.seed = level, seed

    def start_over(self) -> None:
        self.game = Prediction(self.game.scene)

    def click(self, square: Square) -> None:
        self.game.click(square)

    def take_own_scene(self) -> None:
        """Let a round of the scene in Explore follow that scene, until it is begun."""
        if self.level == OWN_SCENE and not self.game.begun:
            with suppress(InputError):
                self.choose_level(OWN_SCENE)

    def choose_level(self, level: int) -> None:
        if level != self.level or (level == OWN_SCENE and self.game.scene != self._editor.scene):
            self.start(level, self.seed)

    def type_seed(self, text: str) -> None:
        self.start(self.level or 1, parse_seed(text))
