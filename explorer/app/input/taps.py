"""Some touch screens report one tap twice (pygame issue 2992). This tells the echo from a new tap."""

from math import dist

from explorer.view.rect import Point

SOONEST = 0.04  # seconds; the quickest double click takes twice as long
NEAR = 8  # layout units


class Taps:
    """Events carry no time. The whole frames between two of them give the least that can have passed."""

    def __init__(self) -> None:
        self._last: tuple[Point, int] | None = None
        self._seconds: float | None = None  # None during the frame of the last press

    def tick(self, dt: float) -> None:
        self._seconds = 0.0 if self._seconds is None else self._seconds + dt

    def is_echo(self, point: Point, button: int) -> bool:
        """Takes note of a press, and says whether it only repeats the last one."""
        if self._last and (self._seconds or 0) < SOONEST:
            where, which = self._last
            if which == button and dist(point, where) < NEAR:
                return True
        self.touch(point, button)
        return False

    def touch(self, point: Point, button: int) -> None:
        """For a finger that lifts, too: Windows sends its echo then, however long the finger was down."""
        self._last, self._seconds = (point, button), None
