"""What the view is given to draw: a board's picture, the words beside it, and a timeline."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.solver.layer import Side, Squares
from explorer.trace.routes import Routes
from explorer.trace.trace import Snapshot


class Landing(Enum):
    NEW = auto()
    REACHED = auto()
    BLOCKED = auto()


class Badge(Enum):
    MARKED = auto()
    RIGHT = auto()
    MISSED = auto()
    WRONG = auto()
    HINT = auto()
    VISITED = auto()


class Fan(NamedTuple):
    """The jumps from one square."""

    square: Square
    side: Side
    landings: dict[Square, Landing]


@dataclass(frozen=True)
class Picture:
    scene: Scene
    snapshot: Snapshot | None = None
    before: Snapshot | None = None  # the squares found since then are on their way in
    fade: float = 1.0  # how far they have come
    glow: float = 1.0  # how far the meeting has lit up
    fan: Fan | None = None
    route: Squares | None = None
    hop: float = 0.0  # how many moves along the route the piece is
    routes: Routes | None = None  # to draw them all
    advice: Squares | None = None  # a better route than the player's
    ways_back: Mapping[Side, Squares] = field(default_factory=dict)
    badges: Mapping[Square, Badge] = field(default_factory=dict)
    carried: Square | None = None  # where the player is holding the piece
    l_jumps: bool = False  # whatever the setting says
    small_ends: bool = False  # so that the colour of their squares shows

    @property
    def piece_square(self) -> Square | None:
        """Where the piece stands, unless it is in the air."""
        if self.carried or self.hop % 1:
            return self.carried
        return self.route[int(self.hop)] if self.route else self.scene.start


class Caption(NamedTuple):
    headline: str
    lines: tuple[str, ...] = ()
    is_result: bool = False


class Timeline(NamedTuple):
    """Places on it run from 0 to 1."""

    segments: list[tuple[float, float, Side | None]]
    knob: float
    label: str
