"""What the view is given to draw: a board's picture, the words beside it, and a timeline."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from explorer.board.cells import Squares
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.solver.listing import Listing
from explorer.solver.searches import SEARCHES, Search
from explorer.trace.routes import Routes
from explorer.trace.snapshot import Snapshot


class Landing(Enum):
    NEW = auto()
    AGAIN = auto()  # reached before, and added once more
    CHEAPER = auto()  # the same, for a lower cost
    REACHED = auto()
    BLOCKED = auto()


class Badge(Enum):
    MARKED = auto()
    RIGHT = auto()
    MISSED = auto()
    WRONG = auto()


class Show(Enum):
    """How a search is drawn. Until it has found a route, only TREE differs from SEARCH."""

    ROUTE = auto()
    SEARCH = auto()
    TREE = auto()
    ALL_ROUTES = auto()


class Pane(Enum):
    """What stands beside the picture. The scene goes there only while it has no card of its own."""

    SCENE = auto()
    LAYERS = auto()  # or the tree
    TABLE = auto()
    CODE = auto()


class Fan(NamedTuple):
    """The jumps from one square."""

    square: Square
    side: Side
    landings: dict[Square, Landing]


class Misstep(NamedTuple):
    """What to draw of a program's mistake. Its square may be off the board."""

    square: Square | None = None
    source: Square | None = None  # of the jump to it
    depth: int | None = None  # that it was given
    better: Sequence[Square] = ()


class Chip(NamedTuple):
    name: str
    depth: int
    is_new: bool
    is_wrong: bool


class OwnFrontier(NamedTuple):
    """The frontier of a user's program, the oldest entry first."""

    side: Side
    title: str
    waiting: int
    chip: Callable[[int], Chip]  # at a place
    word: str = "waiting"  # for what its entries are
    figures: str = "depths"


class OwnCode(NamedTuple):
    """A user's program, as its panes show it."""

    listing: Listing
    live: int = 0  # the line, or 0
    is_faulty: bool = False  # whether the live line is
    anchor: int = 0  # the line that stays in the middle, for as long as the live one is in view
    frontiers: Sequence[OwnFrontier] = ()


class Flight(NamedTuple):
    """The mover on its way. One that is refused shakes and comes back."""

    first: Square
    last: Square
    part: float  # of its time
    is_refused: bool = False


@dataclass(frozen=True)
class PuzzlePicture:
    """What stands on a puzzle's board. Its scene gives only the size, the piece and the blocks."""

    mover: Square | None
    is_white: bool = True
    men: Mapping[Square, str] = field(default_factory=dict)
    stars: Collection[Square] = ()
    flag: Square | None = None
    flight: Flight | None = None
    is_picked_up: bool = False
    landings: Collection[Square] = ()  # dotted while the mover is picked up
    trail: Sequence[Square] = ()  # arrows
    numbers: Mapping[Square, str] = field(default_factory=dict)  # of the moves that led to squares
    ticks: Collection[Square] = ()
    hints: Collection[Square] = ()
    onward: Mapping[Square, int] = field(default_factory=dict)
    advice: Sequence[Square] = ()
    moves_made: int = 0  # from which the advice counts on
    attacked: Collection[Square] = ()
    red_arrows: Sequence[tuple[Square, Square]] = ()
    crosses: Collection[Square] = ()
    celebration: float = 0.0  # how far it has come, from 0 to 1


@dataclass(frozen=True)
class Picture:
    scene: Scene
    snapshot: Snapshot | None = None
    before: Snapshot | None = None  # the squares found since then are on their way in
    fade: float = 1.0  # how far they have come
    glow: float = 1.0  # how far the meeting has lit up
    settle: float = 0.0  # how far the marks have stepped back, to let routes be read
    joined: int = 0  # how many entries of the side whose turn it is are new
    links: bool = False  # from every square to its parent
    graph: bool = False  # a line for every move that the board has
    hides_order: bool = False  # of a priority queue, while a learner is to find its first
    fan: Fan | None = None
    route: Squares | None = None
    hop: float = 0.0  # how many moves along the route the piece is
    routes: Routes | None = None  # to draw them all
    advice: Squares | None = None  # a better route than the player's
    ways_back: Mapping[Side, Squares] = field(default_factory=dict)
    numbers: Mapping[Square, int] = field(default_factory=dict)  # as marks, where no search gives them
    estimates: Mapping[Square, int] = field(default_factory=dict)  # to print on a board
    badges: Mapping[Square, Badge] = field(default_factory=dict)
    carried: Square | None = None  # where the player is holding the piece
    without_piece: bool = False  # for a page, which moves that itself
    l_jumps: bool = False  # whatever the setting says
    small_ends: bool = False  # so that the colour of their squares shows
    misstep: Misstep | None = None
    signs: Sequence[Sequence[str]] = ()  # of a program's own grid, by row from the top, as it counts them
    own_code: OwnCode | None = None  # in place of a textbook search and its frontier
    puzzle: PuzzlePicture | None = None

    @property
    def piece_square(self) -> Square | None:
        """Where the piece stands, unless it is in the air."""
        if self.carried or self.hop % 1 or self.without_piece:
            return self.carried
        return self.route[int(self.hop)] if self.route else self.scene.start

    def at_rest(self) -> "Picture":
        """Return the picture for a still, in which whatever is on its way has arrived."""
        still = replace(self, puzzle=self.puzzle and replace(self.puzzle, flight=None, celebration=0.0))
        return replace(
            still, before=None, fade=1.0, glow=ceil(self.glow), settle=ceil(self.settle), hop=round(self.hop)
        )


def search_of(picture: Picture) -> Search:
    return picture.snapshot.search if picture.snapshot else SEARCHES[picture.scene.search]


class Caption(NamedTuple):
    headline: str
    lines: tuple[str, ...] = ()
    is_result: bool = False


class Frame(NamedTuple):
    """Of an animation."""

    picture: Picture
    caption: Caption
    seconds: float


class Slide(NamedTuple):
    """Boards side by side and their caption, as they would be exported."""

    pictures: list[Picture]
    caption: Caption
    search: Search | None = None  # for an animation, in place of the scene's
    pane: Pane = Pane.SCENE  # that is on screen
    film: Callable[[], list[Frame]] | None = None  # its animation, where no search of ours makes that


class Bookmark(NamedTuple):
    """A position for Explore to take up, or for a lesson to keep."""

    scene: Scene
    step: int | None = None  # None to play from the beginning
    search: Search | None = None  # in place of the scene's
    show: Show = Show.ROUTE
    pane: Pane = Pane.LAYERS
    rival: Search | None = None  # that races it


class Timeline(NamedTuple):
    """Places on it run from 0 to 1."""

    segments: list[tuple[float, float, Side | None]]
    knob: float
    label: str
    mark: float | None = None  # of a mistake
