"""What follows a search's last step: the meeting lights up, the marks step back, and the piece sets off."""

from dataclasses import replace

from explorer.playback.picture import Picture, Show
from explorer.trace.routes import Routes
from explorer.trace.work import FRAME_WORK, work_on

GLOW, HOLD, STEP_BACK = 0.5, 1.1, 0.6  # seconds, one after the other. The count appears after the glow.
SETTLED = GLOW + HOLD + STEP_BACK
HOP, LONGEST_TRIP, REST = 0.4, 3.0, 0.7  # seconds: one move, a whole route, the pause at its end


class Finale:
    def __init__(self, routes: Routes, at_once: bool, with_trip: bool) -> None:
        self.routes = routes
        self._seconds = SETTLED if at_once else 0.0
        self._trip = min(LONGEST_TRIP, HOP * routes.moves) if with_trip else 0.0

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
        """The picture of the last step, with as much of the finale as has happened."""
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
