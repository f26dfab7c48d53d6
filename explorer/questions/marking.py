"""Questions answered by marking squares, and the game made of them: predict the layer."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.captions import origin_name
from explorer.playback.picture import Badge, Caption, Picture
from explorer.playback.pointing import obstacle
from explorer.playback.solo import Solo
from explorer.questions.walk import playable_ends
from explorer.solver.layer import Side
from explorer.words import counted, listed


class Marking:
    def __init__(self, scene: Scene, answer: Iterable[Square], why_not: Callable[[Square], str]) -> None:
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

    def feedback(self) -> list[str]:
        """How many were right, which were missed, and which were wrong and why."""
        lines = [f"{len(self.marked & self.answer)} of {len(self.answer)} found."]
        if not self.answer:
            lines = ["There are no such squares."]
        if missed := sorted(self.answer - self.marked):
            lines[0] += f" Missed (+): {listed([self.scene.name(square) for square in missed])}."
        wrong: dict[str, list[str]] = {}
        for square in sorted(self.marked - self.answer):
            wrong.setdefault(obstacle(self.scene, square) or self._why_not(square), []).append(
                self.scene.name(square)
            )
        return lines + [f"Wrong (×): {listed(names, 6)} ({why})." for why, names in wrong.items()]


def next_layer(playback: Solo, layers: int) -> tuple[Side, int, Marking]:
    """Whose turn comes after so many layers, at what depth, and the question of what it finds."""
    trace = playback.trace
    now = trace.at(playback.step_after(layers))
    playback.step_after(layers + 1)
    side = trace.side_of(min(layers + 1, trace.turns))
    depth = now.spans[side].depth + 1

    def why_not(square: Square) -> str:
        return "no jump lands there" if now.depth(side, square) is None else "reached earlier"

    return side, depth, Marking(trace.scene, trace.logs[side].layer(depth), why_not)


class Prediction:
    """The search pauses before each layer, and the learner marks what it will find."""

    def __init__(self, scene: Scene) -> None:
        playable_ends(scene)
        self.scene, self.playback = scene, Solo(scene)
        self.layers = self.perfect_layers = 0
        self.finished = False
        self.side, self.depth, self.marking = next_layer(self.playback, 0)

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
            self.playback.go_to(self.playback.step_after(self.layers), animate=True)
            self.finished = self.playback.at_end
            if not self.finished:
                self.side, self.depth, self.marking = next_layer(self.playback, self.layers)

    def tick(self, dt: float) -> bool:
        return self.playback.tick(dt)

    def picture(self) -> Picture:
        return replace(self.playback.picture(), badges={} if self.finished else self.marking.badges())

    def caption(self) -> Caption:
        if self.finished:
            return self.playback.caption()
        if self.marking.checked:
            return Caption(
                "Exactly right!" if self.marking.perfect else "Not quite", tuple(self.marking.feedback())
            )
        origin = origin_name(self.playback.trace, self.side)
        colour = "blue" if self.side is Side.START else "orange"
        frontier = origin if self.depth == 1 else f"any {colour} {self.depth - 1}"
        lines = [f"Click every square that is one jump from {frontier}. Then check."]
        if self.depth > 1:
            lines.append(
                f"Leave out squares that are {colour} already. The other colour makes no difference."
            )
        return Caption(f"Find the squares {counted(self.depth, 'move')} from {origin}", tuple(lines))
