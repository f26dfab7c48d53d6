"""Time over traces, as the transport bar controls it. `Solo` plays one search, and `Race` two."""

from abc import ABC, abstractmethod

from explorer.playback.pace import Pace
from explorer.playback.picture import Timeline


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
        """Let time pass. True if the picture changed."""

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
        """The result, once it is on screen."""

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
