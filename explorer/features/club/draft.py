"""A puzzle in the making. Unlike a puzzle, it may lack anything."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from explorer.board.chess import CHESSBOARD, MOVERS, Position
from explorer.board.pieces import KNIGHT, Piece
from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Size, Square, on_board
from explorer.errors import InputError
from explorer.formats.fields import one_line
from explorer.puzzles.puzzle import MAX_INSTRUCTION, MAX_TARGETS, Goal, Puzzle, check_size


class Marker(Enum):
    STAR = auto()
    FLAG = auto()
    BLOCK = auto()
    ERASER = auto()


Thing = str | Marker  # a man is its FEN letter
_LETTERS = {piece: letter for letter, piece in MOVERS.items()}


@dataclass(frozen=True)
class Draft:
    size: Size = CHESSBOARD
    men: frozenset[tuple[Square, str]] = frozenset()
    mover: Square | None = None
    piece: Piece = KNIGHT  # how that moves
    stars: tuple[Square, ...] = ()  # they and the flag wait unseen while the goal has no use for them
    flag: Square | None = None
    blocks: frozenset[Square] = frozenset()
    goal: Goal = Goal.STARS
    is_safe: bool = False
    flipped: bool = False
    instruction: str = ""  # as it is being typed

    @property
    def tidy_instruction(self) -> str:
        return one_line(self.instruction)[:MAX_INSTRUCTION].rstrip()  # tidying makes some letters two

    @property
    def wordless(self) -> "Draft":
        return replace(self, instruction="")

    @property
    def shown_stars(self) -> tuple[Square, ...]:
        return self.stars if self.goal.has_stars else ()

    @property
    def shown_flag(self) -> Square | None:
        return self.flag if self.goal is Goal.FLAG else None

    def thing_at(self, square: Square) -> Thing | None:
        """Return the thing on top."""
        if square == self.shown_flag:
            return Marker.FLAG
        if square in self.shown_stars:
            return Marker.STAR
        return Marker.BLOCK if square in self.blocks else dict(self.men).get(square)

    def lifted(self, square: Square) -> "Draft":
        """Return the draft without the thing on top."""
        return replace(self, flag=None) if square == self.shown_flag else self._emptied(square)

    def _emptied(self, square: Square) -> "Draft":
        return replace(
            self,
            men=frozenset((at, man) for at, man in self.men if at != square),
            mover=None if square == self.mover else self.mover,
            stars=tuple(star for star in self.stars if star != square),
            flag=None if square == self.flag else self.flag,
            blocks=self.blocks - {square},
        )

    def placed(self, thing: Thing, square: Square) -> "Draft":
        """Return the draft with the thing there. The first man is the mover; a star or flag sets the goal."""
        draft = self._emptied(square)
        if isinstance(thing, str):
            draft = replace(draft, men=draft.men | {(square, thing)})
            return draft if draft.mover else draft.with_mover(square)
        if thing is Marker.STAR:
            goal = self.goal if self.goal.has_stars else Goal.STARS
            return replace(draft, stars=(*draft.stars, square), goal=goal)
        if thing is Marker.FLAG:  # on an enemy it is a capture
            return replace(self if square in self._enemies() else draft, flag=square, goal=Goal.FLAG)
        if thing is Marker.BLOCK:
            return replace(draft, blocks=draft.blocks | {square})
        return self.lifted(square)

    def moved(self, first: Square, last: Square) -> "Draft":
        thing = self.thing_at(first)
        draft = self.lifted(first).placed(thing, last) if thing else self
        return replace(draft, piece=self.piece) if first == self.mover else draft

    def resized(self, size: Size) -> "Draft":
        """Return the draft on another board, without what lies beyond its edge."""
        draft = replace(self, size=size)
        for square in {*dict(self.men), *self.stars, *self.blocks, self.flag}:
            if square and not on_board(square, size):
                draft = draft._emptied(square)
        return draft

    def with_mover(self, square: Square | None) -> "Draft":
        """Return the draft with the man on that square as its mover, if he can be one."""
        man = dict(self.men).get(square, "").lower() if square else ""
        return replace(self, mover=square, piece=MOVERS[man]) if man in MOVERS else self

    @property
    def is_white(self) -> bool:
        return self.mover is None or dict(self.men)[self.mover].isupper()

    def _enemies(self) -> dict[Square, str]:
        return {square: man for square, man in self.men if man.isupper() != self.is_white}

    def lack(self) -> str:
        """Return what to do next, while something is missing."""
        kings = sum(man in "Kk" for man in self._enemies().values())
        prey = len(self._enemies()) - kings
        if self.mover is None and any(man not in "Pp" for _, man in self.men):
            return "Click the piece that the child will move."
        if self.mover is None:
            return "Drag a knight, bishop, rook, queen or king onto the board."
        if self.size != CHESSBOARD and (len(self.men) > 1 or not self.is_white):
            return "A board of this size takes just one white piece. Drag the rest off, or choose 8 × 8."
        if self.goal.has_stars and not self.stars:
            return "Drag some stars onto the board, or choose another goal."
        if self.goal is Goal.FLAG and self.flag is None:
            return "Drag the flag onto the board."
        if self.goal is Goal.CHECK and not kings:
            return "Drag a king of the other colour onto the board."
        if self.goal is Goal.CAPTURE_ALL and not prey:
            return "Drag some pieces of the other colour onto the board."
        if self.goal is Goal.CAPTURE_ALL and prey > MAX_TARGETS:
            return f"There are {prey} pieces to capture. Drag some off, to leave {MAX_TARGETS} or fewer."
        return ""

    @property
    def ground(self) -> Scene:
        """Return the board with its blocks, and with nothing else on it."""
        return Scene(self.size, self.piece, pack_blocks(self.blocks, self.size))

    def puzzle(self) -> Puzzle:
        """Return it as a puzzle. A white man alone needs no chess position, and so can be on any board."""
        position = None if len(self.men) == 1 and self.is_white else Position(self.men, self.is_white)
        is_safe = self.is_safe and bool(self._enemies())
        scene = replace(
            self.ground, start=self.mover, end=self.shown_flag, position=position, avoid_attacks=is_safe
        )
        stars = self.shown_stars if self.goal is Goal.IN_ORDER else tuple(sorted(self.shown_stars))
        return Puzzle(scene, self.goal, stars, self.flipped, self.tidy_instruction)


def draft_of_scene(scene: Scene, goal: Goal) -> Draft:
    """Return the scene as a draft. The goal is for a scene that has no end."""
    check_size(scene.size)
    if scene.costs:
        raise InputError("a puzzle cannot have costs: clear them first")
    position = scene.position
    draft = Draft(
        scene.size,
        position.men if position else frozenset(),
        flag=scene.end,
        blocks=frozenset(scene.block_squares()),
        goal=Goal.FLAG if scene.end else goal,
        is_safe=scene.avoid_attacks,
    )
    if scene.start is None:
        return draft.with_mover(position.first_mover() if position else None)
    man = _LETTERS.get(scene.piece, "n")
    man = man if position and not position.mover_is_white(scene.start) else man.upper()
    men = frozenset((dict(draft.men) | {scene.start: man}).items())
    return replace(draft, men=men, mover=scene.start, piece=scene.piece)


def draft_of(puzzle: Puzzle) -> Draft:
    draft = draft_of_scene(puzzle.scene, puzzle.goal)
    return replace(draft, stars=puzzle.stars, flipped=puzzle.flipped, instruction=puzzle.instruction)
