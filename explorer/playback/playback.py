"""Time over traces, as the transport bar controls it. `Solo` plays one search, and `Race` two."""

from abc import ABC, abstractmethod
from dataclasses import replace

from explorer.board.board import Board
from explorer.playback.pace import Pace
from explorer.playback.picture import Picture, Show, Timeline
from explorer.trace.routes import Routes
from explorer.trace.work import FRAME_WORK, work_on

GLOW, HOLD, STEP_BACK = 0.5, 1.1, 0.6  # seconds, one after the other. The count appears after the glow.
SETTLED = GLOW + HOLD + STEP_BACK
HOP, LONGEST_TRIP, REST = 0.4, 3.0, 0.7  # seconds: one move, a whole route, the pause at its end


class Playback(ABC):
    def __init__(self, pace: Pace) -> None:
        self.pace = pace
        self.playing = False
        self.skipping = False  # on the way to the end, as fast as frames allow

    @property
    @abstractmethod
    def at_start(self) -> bool: ...

    @property
    @abstractmethod
    def at_end(self) -> bool: ...

    @property
    @abstractmethod
    def has_layers(self) -> bool:
        """Whether a step can be a layer. If not, each is a square."""

    @abstractmethod
    def tick(self, dt: float) -> bool:
        """Let time pass. Return whether the picture changed."""

    @abstractmethod
    def forward(self) -> None: ...

    @abstractmethod
    def back(self) -> None: ...

    @abstractmethod
    def seek(self, place: float) -> None:
        """Go to a place on the timeline, but not beyond what has been played."""

    @abstractmethod
    def hurry(self) -> None:
        """End the finale, so that a change of what is shown shows at once."""

    @abstractmethod
    def timeline(self) -> Timeline: ...

    @abstractmethod
    def title(self) -> str:
        """Return the result, once it is on screen."""

    def begin(self, at_once: bool) -> None:
        """Play from the start, or go straight to the result."""
        if at_once:
            self.skip()
            self.tick(0)
        else:
            self.play()

    def pause(self) -> None:
        self.playing = self.skipping = False

    def play(self) -> None:
        if self.at_end:
            self.rewind()
        self.playing = True

    def toggle(self) -> None:
        if self.playing or self.skipping:
            self.pause()
        else:
            self.play()

    def rewind(self) -> None:
        self.seek(0.0)

    def restart(self) -> None:
        self.rewind()
        self.play()

    def skip(self) -> None:
        self.playing, self.skipping = False, True


class Finale:
    """After a search's last step, the meeting lights up, the marks step back, and the piece sets off."""

    def __init__(self, routes: Routes, at_once: bool, with_trip: bool) -> None:
        self.routes = routes
        self._seconds = SETTLED if at_once else 0.0
        self._trip = (
            min(LONGEST_TRIP, HOP * routes.moves) if with_trip and isinstance(routes.graph, Board) else 0.0
        )

    @property
    def revealed(self) -> bool:
        """Whether the answer may be shown."""
        return self._seconds >= GLOW

    @property
    def _length(self) -> float:
        return SETTLED + self._trip + REST if self._trip else SETTLED

    def hurry(self) -> None:
        """Leave out what is still to come, once the count is known."""
        if self.revealed:
            self._seconds = self._length

    def tick(self, dt: float) -> bool:
        routes = self.routes
        busy = bool(routes.task) or self._seconds < self._length
        if routes.task and work_on(routes.task, FRAME_WORK):
            routes.task = None
        # The marks stay until there is a route to take their place.
        limit = self._length if routes.route or not routes.task else GLOW + HOLD
        self._seconds = max(self._seconds, min(self._seconds + dt, limit))
        return busy

    def dress(self, picture: Picture, show: Show) -> Picture:
        """Return the picture of the last step, with as much of the finale as has happened."""
        routes, seconds = self.routes, self._seconds
        picture = replace(picture, glow=min(1.0, seconds / GLOW))
        if seconds <= GLOW + HOLD or len(routes.route) < 2 or show in (Show.SEARCH, Show.TREE):
            return picture
        settle = 1.0 if seconds >= SETTLED else (seconds - GLOW - HOLD) / STEP_BACK
        picture = replace(picture, settle=settle, route=routes.route)
        if show is Show.ALL_ROUTES and routes.are_all:
            return replace(picture, routes=routes)
        if SETTLED < seconds < self._length:
            return replace(picture, hop=(len(routes.route) - 1) * min(1.0, (seconds - SETTLED) / self._trip))
        return picture
