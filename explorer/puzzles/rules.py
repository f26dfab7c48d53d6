"""The rules of a puzzle. One man moves, the others stand still and block, and every move is legal chess."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.board.chess import attack_lines
from explorer.board.pieces import lines_from
from explorer.board.square import Square
from explorer.puzzles.puzzle import Goal, Puzzle

Targets = frozenset[Square]


class State(NamedTuple):
    square: Square  # of the mover
    left: Targets


class Line(NamedTuple):
    """From one square to another. It is open once the targets on it are gone."""

    square: Square  # at its far end
    passes: Targets


class Attack(NamedTuple):
    """Of a man on a square. It holds while the man stands, and the targets that it passes are gone."""

    man: Square
    victim: Square
    between: Sequence[Square]
    passes: Targets


class Rules:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.start = puzzle, State(puzzle.start, frozenset(puzzle.targets))
        self._prey = self.start.left.intersection(puzzle.men).difference(puzzle.kings)
        self._fixed = set(puzzle.scene.block_squares()) | (puzzle.men.keys() - self._prey)
        self._stoppers = self.start.left if puzzle.goal is Goal.STARS else self._prey
        friends = {square: man for square, man in puzzle.men.items() if square not in puzzle.enemies}
        # The other men's lines to the enemy king, in which only the mover or a target can stand.
        self._batteries = [it for it in self._attacks_of(friends) if it.victim in puzzle.kings]
        self.closed = set(self._fixed)  # what the mover can never land on
        if puzzle.goal is Goal.CHECK:  # the move that gives it may be a capture
            self.closed -= {it for it in puzzle.enemies if it not in puzzle.kings and self.checks(it)}
        self.squares = [square for square in puzzle.squares if square not in self.closed]
        self.threats = self._threats()
        self.flaw = self._flaw()

    def _flaw(self) -> str:
        """Why it is no puzzle, if it is none. A stored set may hold such a one, and must still open."""
        if self.checks(self.start.square):
            return "the enemy king is in check already"
        if self.puzzle.goal is Goal.CAPTURE_ALL and not self.start.left:
            return "there is nothing left to capture"
        return ""

    def _attacks(self, man: Square, lines: Sequence[Sequence[Square]]) -> Iterator[Attack]:
        for squares in lines:
            for number, (victim, passes) in enumerate(self._along(squares, self._prey)):
                yield Attack(man, victim, squares[:number], passes)

    def _attacks_of(self, men: dict[Square, str]) -> list[Attack]:
        """With the mover off the board."""
        return [it for square, man in men.items() for it in self._attacks(square, attack_lines(square, man))]

    def _threats(self) -> dict[Square, list[Attack]]:
        """By square, the attacks that may forbid landing there: on the mover's king, then on the mover."""
        puzzle, threats = self.puzzle, defaultdict(list)
        attacks = self._attacks_of(puzzle.enemies)
        for attack in (it for it in attacks if it.victim in puzzle.own_kings):
            for square in set(self.squares) - {attack.man, *attack.between}:
                threats[square].append(attack)
        for attack in attacks if puzzle.scene.avoid_attacks or puzzle.moves_king else ():
            threats[attack.victim].append(attack)
        return dict(threats)

    def _along(self, squares: Sequence[Square], stoppers: Targets) -> Iterator[Line]:
        """A line to each of the squares in turn, as far as the first that is never left."""
        passes: Targets = frozenset()
        for square in squares:
            yield Line(square, passes)
            if square in self._fixed:
                return
            if square in stoppers:
                passes |= {square}

    def _directions(self, square: Square) -> Sequence[Sequence[Square]]:
        scene = self.puzzle.scene
        return lines_from(square, scene.piece.jumps, scene.piece.slides, scene.size)

    def moves(self, square: Square) -> list[Line]:
        """All that the mover may ever have from this square, whatever attacks it or its king."""
        lines = (
            line for squares in self._directions(square) for line in self._along(squares, self._stoppers)
        )
        return [line for line in lines if line.square not in self.closed]

    def reach(self, state: State) -> list[Square]:
        """Those of them that are open now."""
        squares = [move.square for move in self.moves(state.square) if not move.passes & state.left]
        return [it for it in squares if it in state.left] if self.puzzle.goal is Goal.TOUR else squares

    def landings(self, state: State) -> list[Square]:
        """Where chess lets it go now, safe or not."""
        return [it for it in self.reach(state) if not any(map(self.is_check, self.dangers(it, state.left)))]

    @property
    def is_tied_down(self) -> bool:
        """Whether every first move would leave the mover's king in check, as when a knight is pinned."""
        return bool(self.reach(self.start)) and not self.landings(self.start)

    def obstacles(self, square: Square, landing: Square) -> list[Square] | None:
        """What can ever stand between the two, the nearest first. None if even the empty board forbids it."""
        for squares in self._directions(square):
            if landing in squares:
                passed = squares[: squares.index(landing)]
                return [it for it in passed if it in self._fixed or it in self._stoppers]
        return None

    def in_the_way(self, state: State, landing: Square) -> Square | None:
        """For a move that the empty board would allow, what prevents it. That may be the landing itself."""
        obstacles = self.obstacles(state.square, landing)
        return (
            None
            if obstacles is None
            else next((it for it in obstacles if self.stands(it, state.left)), landing)
        )

    def stands(self, thing: Square, left: Targets) -> bool:
        return thing in left or thing in self._fixed

    def dangers(self, square: Square, left: Targets) -> list[Attack]:
        """The attacks that forbid landing there now."""
        return [
            it for it in self.threats.get(square, ()) if self.stands(it.man, left) and not it.passes & left
        ]

    def is_check(self, danger: Attack) -> bool:
        """Whether chess itself forbids it, and not only the rule for safety."""
        return self.puzzle.moves_king or danger.victim in self.puzzle.own_kings

    def attacked(self, left: Targets) -> list[Square]:
        """There are none where the mover need not mind them."""
        return [
            square for square in self.squares if any(it.victim == square for it in self.dangers(square, left))
        ]

    def next_target(self, left: Targets) -> Square | None:
        return next((target for target in self.puzzle.targets if target in left), None)

    def after(self, left: Targets, landing: Square) -> State:
        if self.puzzle.goal is Goal.IN_ORDER and landing != self.next_target(left):
            return State(landing, left)
        return State(landing, left - {landing})

    def next_states(self, state: State) -> list[State]:
        return [self.after(state.left, it) for it in self.reach(state) if not self.dangers(it, state.left)]

    def checks(self, square: Square) -> list[Attack]:
        """On the enemy king, with the mover on this square and no target gone. Discovered ones count."""
        attacks = (*self._attacks(square, self._directions(square)), *self._batteries)
        return [
            it
            for it in attacks
            if it.victim in self.puzzle.kings and not it.passes and square not in it.between
        ]

    def is_done(self, state: State) -> bool:
        if self.flaw:
            return False
        return bool(self.checks(state.square)) if self.puzzle.goal is Goal.CHECK else not state.left
