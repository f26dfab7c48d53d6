"""The rules of a puzzle. One man moves, and all the others stand still and block."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from explorer.board.chess import attack_lines
from explorer.board.pieces import lines_from
from explorer.board.puzzle import Goal, Puzzle
from explorer.board.square import Square

Targets = frozenset[Square]


class State(NamedTuple):
    square: Square  # of the mover
    left: Targets


class Line(NamedTuple):
    """From one square to another. It is open once the targets on it are gone."""

    square: Square  # at its far end
    passes: Targets


class Rules:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.start = puzzle, State(puzzle.start, frozenset(puzzle.targets))
        blocks = set(puzzle.scene.block_squares())
        self._fixed = blocks | (puzzle.men.keys() - self.start.left)  # what never leaves its square
        self._prey = self.start.left.intersection(puzzle.men)
        self._stoppers = self.start.left if puzzle.goal is Goal.STARS else self._prey
        self.squares = [square for square in puzzle.squares if square not in self._fixed]
        self.threats = self._threats() if puzzle.scene.avoid_attacks else {}

    def _threats(self) -> dict[Square, list[Line]]:
        """By square, the lines to the enemies that attack it, or will once other men have been captured."""
        threats = defaultdict(list)
        for enemy, man in self.puzzle.enemies.items():
            for squares in attack_lines(enemy, man):
                for hit, passes in self._along(squares, self._prey):
                    threats[hit].append(Line(enemy, passes))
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

    def _lines(self, square: Square) -> list[Line]:
        return [line for squares in self._directions(square) for line in self._along(squares, self._stoppers)]

    def moves(self, square: Square) -> list[Line]:
        """All that the mover may ever have from this square, safe or not."""
        return [line for line in self._lines(square) if line.square not in self._fixed]

    def landings(self, state: State) -> list[Square]:
        """Where it can go now, safe or not."""
        landings = [move.square for move in self.moves(state.square) if not move.passes & state.left]
        return [it for it in landings if it in state.left] if self.puzzle.goal is Goal.TOUR else landings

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

    def attackers(self, square: Square, left: Targets) -> list[Square]:
        """There are none in a puzzle without the rule for safety."""
        threats = self.threats.get(square, ())
        return [enemy for enemy, passes in threats if self.stands(enemy, left) and not passes & left]

    def attacked(self, left: Targets) -> list[Square]:
        return [square for square in self.squares if self.attackers(square, left)]

    def next_target(self, left: Targets) -> Square | None:
        return next((target for target in self.puzzle.targets if target in left), None)

    def after(self, left: Targets, landing: Square) -> State:
        if self.puzzle.goal is Goal.IN_ORDER and landing != self.next_target(left):
            return State(landing, left)
        return State(landing, left - {landing})

    def next_states(self, state: State) -> list[State]:
        safe = (landing for landing in self.landings(state) if not self.attackers(landing, state.left))
        return [self.after(state.left, landing) for landing in safe]

    def checked_king(self, square: Square) -> Square | None:
        return next((line.square for line in self._lines(square) if line.square in self.puzzle.kings), None)

    def is_done(self, state: State) -> bool:
        return bool(self.checked_king(state.square)) if self.puzzle.goal is Goal.CHECK else not state.left
