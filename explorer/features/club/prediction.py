"""Predict the layer: the search pauses before each turn, and the learner marks what it will find."""

from dataclasses import replace

from explorer.board.scene import Scene
from explorer.board.side import Side
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.playback.picture import Bookmark, Caption, Picture
from explorer.playback.questions import NextLayer
from explorer.playback.solo import Solo
from explorer.playback.walk import playable_ends
from explorer.trace.trace import Trace
from explorer.words import say

_INSTRUCTIONS = {
    Side.START: (
        "Click every square that is one jump from any blue {depth}. Then check.",
        "Leave out squares that are blue already. The other colour makes no difference.",
    ),
    Side.END: (
        "Click every square that is one jump from any orange {depth}. Then check.",
        "Leave out squares that are orange already. The other colour makes no difference.",
    ),
}


class Prediction:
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
        headline = say(
            "Find the squares {depth:# move|# moves} from {origin}", depth=marking.depth, origin=origin
        )
        if marking.depth == 1:
            return Caption(headline, (f"Click every square that is one jump from {origin}. Then check.",))
        return Caption(
            headline, tuple(say(it, depth=marking.depth - 1) for it in _INSTRUCTIONS[marking.side])
        )
