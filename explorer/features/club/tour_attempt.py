"""A go at the knight's tour."""

from dataclasses import replace

from explorer.features.club.attempt import Attempt
from explorer.features.club.words import Words
from explorer.playback.picture import Caption, PuzzlePicture
from explorer.puzzles.rules import Rules, State
from explorer.puzzles.tour import Cause, Tour
from explorer.trace.work import FRAME_WORK, work_on
from explorer.words import say

FEW_HINTS = 5
_CAUSES = {
    Cause.STUCK: Words.STUCK,
    Cause.CUT_OFF: "You can never reach the × now.",
    Cause.DEAD_ENDS: "Each × would have to be the last.",
    Cause.COLOURS: "One colour will run out.",
    Cause.ALL_TRIED: "No way from here visits them all.",
}


class TourAttempt(Attempt):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.tour = Tour(rules)

    def _go(self, route: list[State]) -> None:
        super()._go(route)
        self.tour = Tour(self.rules, self.state)

    def _think(self) -> bool:
        return not self.tour.is_known and work_on(self.tour.task, 3 * FRAME_WORK)

    @property
    def stars(self) -> int:
        return self.is_done * (1 + (self.hints_taken <= FEW_HINTS) + (not self.hints_taken))

    @property
    def has_hint(self) -> bool:
        return not (self.hint or self.is_done or self.tour.proof)

    @property
    def dead_end(self) -> str:
        return _CAUSES[self.tour.proof.cause] if self.tour.proof else ""

    def _with_help(self, figures: PuzzlePicture) -> PuzzlePicture:
        if self.tour.proof:
            return replace(figures, crosses=self.tour.proof.squares)
        if self.hint and (advice := self.tour.advice()):
            return replace(figures, onward=self.tour.onward(), hints=[advice])
        return figures

    def _hint_words(self) -> tuple[str, ...]:
        onward, advice = self.tour.onward(), self.tour.advice()
        is_odd = advice and onward[advice] > min(onward.values())
        return Words.SEE_NUMBERS, Words.GO_RING if is_odd else Words.GO_FEWEST

    def _verdict(self) -> Caption:
        return self._praise(say(Words.TOURED, squares=len(self.route)))
