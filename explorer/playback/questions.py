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
    Slip.NO_JUMP: "Wrong (×): {squares} (no move leads there).",
    Slip.REACHED_EARLIER: "Wrong (×): {squares} (reached earlier).",
    Slip.NOT_SHARED: "Wrong (×): {squares} (not reached by both sides).",
    Obstacle.MAN: "Wrong (×): {squares} (another piece is there).",
    Obstacle.BLOCK: "Wrong (×): {squares} (blocked).",
    Obstacle.ATTACK: "Wrong (×): {squares} (attacked).",
}


FOUND, MISSED, NONE = "{found} of {total} found.", "Missed (+): {squares}.", "There are no such squares."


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

    def feedback(self) -> list[str]:
        """Return how many were right, which were missed, and which were wrong and why."""
        found, total = len(self.marked & self.answer), len(self.answer)
        lines = [say(FOUND, found=found, total=total) if total else self.scene.say(NONE)]
        if missed := [self.scene.name(square) for square in sorted(self.answer - self.marked)]:
            lines[0] = " ".join((lines[0], say(MISSED, squares=listed(missed))))
        wrong: dict[str, list[str]] = {}
        for square in sorted(self.marked - self.answer):
            wrong.setdefault(self.objection(square), []).append(self.scene.name(square))
        return [*lines, *(say(why, squares=listed(names, 6)) for why, names in wrong.items())]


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
        first, chosen = (self.scene.name(square) for square in (self._first, *self.marked))
        if self.perfect:
            return [] if chosen == first else [f"{chosen} ties with {first}, which the search takes first."]
        if self.marked & set(Squares(self._searched.graph, self._searched.fringe)):
            return [f"The search takes {first} before {chosen}."]
        return [f"{chosen} is not in the frontier. The search takes {first} next."]
