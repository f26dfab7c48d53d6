"""Questions that are answered by marking squares."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from itertools import takewhile

from explorer.board.cells import Squares
from explorer.board.scene import Obstacle, Scene
from explorer.board.square import Square
from explorer.playback.picture import Badge
from explorer.solver.searches import Frontier
from explorer.trace.trace import Trace
from explorer.words import listed, say


class Slip(Enum):
    """Why an open square is not part of the answer."""

    NO_JUMP = auto()
    REACHED_EARLIER = auto()
    NOT_SHARED = auto()


_WRONG: dict[Slip | Obstacle, str] = {
    Slip.NO_JUMP: "No move leads to {squares} (×).",
    Slip.REACHED_EARLIER: "The search had already reached {squares} (×).",
    Slip.NOT_SHARED: "The two sides do not meet at {squares} (×).",
    Obstacle.MAN: "Another piece is in the way on {squares} (×).",
    Obstacle.BLOCK: "The way is blocked at {squares} (×).",
    Obstacle.ATTACK: "It is not safe to land on {squares} (×).",
}


FOUND, MISSED = "You found {found} of {total}.", "You missed {squares} (+)."
ANSWER, NONE = "The answer is {answer}.", "There are no such squares."


def _in_words(names: list[str], most: int = 8) -> str:
    return f"{listed(names[:-1], most)} and {names[-1]}" if 1 < len(names) <= most else listed(names, most)


class Marking:
    def __init__(self, scene: Scene, answer: Iterable[Square], why_not: Callable[[Square], Slip]) -> None:
        self.scene, self.answer, self._why_not = scene, set(answer), why_not
        self.marked: set[Square] = set()
        self.checked = False

    def click(self, square: Square) -> None:
        if not self.checked:
            self.marked ^= {square}

    @property
    def perfect(self) -> bool:
        return self.marked == self.answer

    def badges(self) -> dict[Square, Badge]:
        if not self.checked:
            return dict.fromkeys(self.marked, Badge.MARKED)
        return (
            dict.fromkeys(self.answer, Badge.MISSED)
            | dict.fromkeys(self.marked, Badge.WRONG)
            | dict.fromkeys(self.marked & self.answer, Badge.RIGHT)
        )

    def objection(self, square: Square) -> str:
        """Return why a square is not in the answer, as a sentence with room for {squares}."""
        return _WRONG[self.scene.obstacle(square) or self._why_not(square)]

    def solution(self) -> str:
        names = [self.scene.name(square) for square in sorted(self.answer)]
        return say(ANSWER, answer=_in_words(names)) if names else self.scene.say(NONE)

    def feedback(self) -> list[str]:
        """Return how many were right, which were missed, and which were wrong and why."""
        found, total = len(self.marked & self.answer), len(self.answer)
        lines = [say(FOUND, found=found, total=total) if total else self.scene.say(NONE)]
        if missed := [self.scene.name(square) for square in sorted(self.answer - self.marked)]:
            lines[0] = " ".join((lines[0], say(MISSED, squares=_in_words(missed))))
        wrong: dict[str, list[str]] = {}
        for square in sorted(self.marked - self.answer):
            wrong.setdefault(self.objection(square), []).append(self.scene.name(square))
        return [*lines, *(say(why, squares=_in_words(names, 6)) for why, names in wrong.items())]


class NextLayer(Marking):
    """What will the search find in the turn after so many?"""

    def __init__(self, trace: Trace, turns: int) -> None:
        now, after = (trace.at(trace.pull_to(count)) for count in (turns, turns + 1))
        self.side, searched = after.side, now.sides[after.side]
        self.depth = searched.deepest + 1

        def why_not(square: Square) -> Slip:
            return Slip.NO_JUMP if searched.depth(square) is None else Slip.REACHED_EARLIER

        super().__init__(trace.scene, after.sides[self.side].layer(self.depth), why_not)


class NextSquare(Marking):
    """Which square leaves the frontier after this step? One is marked, and any that ties with it is right.

    On a graph the table shows no stale entries, so they are passed over.
    """

    def __init__(self, trace: Trace, step: int) -> None:
        self.step = trace.next_take(step) if trace.scene.own_graph else trace.pull_to(0, step + 1)
        now, after = trace.at(self.step - 1), trace.at(self.step)
        searched, search = now.sides[after.side], now.search
        first = searched.waiting_at(0)
        super().__init__(trace.scene, [first.square], lambda _: Slip.NO_JUMP)
        self._first, self._searched = first.square, searched
        if search.frontier is Frontier.PRIORITY_QUEUE:
            entries = map(searched.entry, searched.waiting_entries().tolist())
            tied = takewhile(lambda entry: entry.key(search) == first.key(search), entries)
            self._tied = {entry.square for entry in tied if not (entry.is_stale and trace.scene.own_graph)}
        else:
            self._tied = self.answer

    def click(self, square: Square) -> None:
        if not self.checked:
            self.marked = {square} - self.marked
            self.answer = {square} if self.marked & self._tied else {self._first}

    def feedback(self) -> list[str]:
        """It is read after the search has moved on, so it speaks of the frontier in the past."""
        first, chosen = (self.scene.name(square) for square in (self._first, *self.marked))
        if self.perfect:
            return [] if chosen == first else [f"{chosen} tied with {first}, which the search took first."]
        if self.marked & set(Squares(self._searched.graph, self._searched.fringe)):
            return [f"{first} was ahead of {chosen}, so it was taken first."]
        return [f"{first} was next. Before it was taken, {chosen} was not in the frontier."]
