"""On a large board the view goes to the mistake, and back unless the user has moved it."""

from explorer.features.your_code.watching import Watching
from explorer.view.camera import Camera

ACROSS = 14  # squares


class CloseUp:
    def __init__(self) -> None:
        self._views: tuple[Camera, Camera] | None = None  # the one before it, and its own

    def camera(self, state: Watching, now: Camera) -> Camera:
        replay, scene = state.replay, state.shown_scene
        mistake = replay.recording.mistake if replay and replay.at_mistake and not replay.at_end else None
        world, (width, height) = replay and replay.recording.world, scene.size
        place = mistake.placed(world)[0] if mistake and world and not scene.own_graph else None
        if place and not self._views and max(width, height) > 2 * ACROSS:
            x, y = place
            self._views = now, Camera(max(width, height) / ACROSS, (x + 0.5) / width, (y + 0.5) / height)
            return self._views[1]
        if self._views and not mistake:
            (before, close), self._views = self._views, None
            return before if now == close else now
        return now
