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
    """A way from one square to another. It is open once the targets on it are gone."""

    square: Square  # at its far end
    passes: Targets


class Attack(NamedTuple):
    """A man's attack on a square. It holds while he stands, and the targets that it passes are gone."""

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
        self._batteries = [attack for attack in self._attacks_of(friends) if attack.victim in puzzle.kings]
        self.closed = set(self._fixed)  # what the mover can never land on
        if puzzle.goal is Goal.CHECK:  # the move that gives it may be a capture
            self.closed -= {man for man in puzzle.enemies if man not in puzzle.kings and self.checks(man)}
        self.squares = [square for square in puzzle.squares if square not in self.closed]
        self._moves: dict[Square, list[Line]] = {}  # as far as they have been asked for
        self.threats = self._threats()
        self.flaw = self._flaw()

    def _flaw(self) -> str:
        """Return why it is no puzzle, if it is none. A stored set that holds such a one must still open."""
        if self.checks(self.start.square):
            return "the enemy king is in check already"
        if self.puzzle.goal is Goal.CAPTURE_ALL and not self.start.left:
            return "there is nothing left to capture"
        return ""

    def _attacks(self, man: Square, lines: Sequence[Sequence[Square]]) -> Iterator[Attack]:
        for squares in lines:
            for number, (victim, passes) in enumerate(self._along(squares, self._prey)):
                yield Attack(man, victim, squares[:number], passes)

    def _attacks_of(self, men: dict[Square, str]) -> Iterator[Attack]:
        """Yield the attacks that these men have with the mover off the board."""
        for square, man in men.items():
            yield from self._attacks(square, attack_lines(square, man))

    def _threats(self) -> dict[Square, list[Attack]]:
        """Return by square the attacks that may forbid landing there, those on the mover's king first."""
        puzzle, threats = self.puzzle, defaultdict(list)
        attacks = list(self._attacks_of(puzzle.enemies))
        for attack in attacks:
            if attack.victim in puzzle.own_kings:
                for square in set(self.squares) - {attack.man, *attack.between}:
                    threats[square].append(attack)
        for attack in attacks if puzzle.minds_attacks else ():
            threats[attack.victim].append(attack)
        return dict(threats)

    def _along(self, squares: Sequence[Square], stoppers: Targets) -> Iterator[Line]:
        """Yield a line to each of the squares in turn, as far as the first that is never left."""
        passes: Targets = frozenset()
        for square in squares:
            yield Line(square, passes)
            if square in self._fixed:
                return
            if square in stoppers:
                passes |= {square}

    def directions(self, square: Square) -> Sequence[Sequence[Square]]:
        """Return the mover's lines of squares from here, on the empty board."""
        scene = self.puzzle.scene
        return lines_from(square, scene.piece.jumps, scene.piece.slides, scene.size)

    def moves(self, square: Square) -> list[Line]:
        """Return all that the mover may ever have from this square, whatever attacks it or its king."""
        if square not in self._moves:
            lines = (line for way in self.directions(square) for line in self._along(way, self._stoppers))
            self._moves[square] = [line for line in lines if line.square not in self.closed]
        return self._moves[square]

    def reach(self, state: State) -> list[Square]:
        """Return where those moves lead that are open now."""
        squares = [move.square for move in self.moves(state.square) if not move.passes & state.left]
        if self.puzzle.goal is Goal.TOUR:
            return [square for square in squares if square in state.left]
        return squares

    def landings(self, state: State) -> list[Square]:
        """Return where chess lets the mover go now, safe or not."""
        return [to for to in self.reach(state) if not any(map(self.is_check, self.dangers(to, state.left)))]

    @property
    def is_tied_down(self) -> bool:
        """Return whether every first move leaves the mover's king in check, as when a knight is pinned."""
        return bool(self.reach(self.start)) and not self.landings(self.start)

    def out_of_reach(self) -> list[Square]:
        """Return the targets that no moves lead to, even if every other target is out of the way."""
        gone: Targets = frozenset()
        seen, waiting = {self.start.square}, [self.start.square]
        while waiting:
            for to in {move.square for move in self.moves(waiting.pop())} - seen:
                threats = self.threats.get(to, ())
                if not any(self.stands(attack.man, gone) and not attack.passes for attack in threats):
                    seen.add(to)
                    waiting.append(to)
        return [target for target in self.puzzle.targets if target not in seen]

    def obstacles(self, square: Square, landing: Square) -> list[Square] | None:
        """Return what can stand between the two, the nearest first, or None if the piece has no such move."""
        for squares in self.directions(square):
            if landing in squares:
                passed = squares[: squares.index(landing)]
                return [thing for thing in passed if self.stands(thing, self._stoppers)]
        return None

    def stands(self, thing: Square, left: Targets) -> bool:
        """Return whether the man, star or block of that square is still there."""
        return thing in left or thing in self._fixed

    def dangers(self, square: Square, left: Targets) -> list[Attack]:
        """Return the attacks that forbid landing there now."""
        threats = self.threats.get(square, ())
        return [attack for attack in threats if self.stands(attack.man, left) and not attack.passes & left]

    def is_check(self, danger: Attack) -> bool:
        """Return whether chess itself forbids the move, and not only the rule for safety."""
        return self.puzzle.moves_king or danger.victim in self.puzzle.own_kings

    def attacked(self, left: Targets) -> list[Square]:
        """Return the attacked squares. There are none where the mover need not mind them."""
        return [at for at in self.squares if any(attack.victim == at for attack in self.dangers(at, left))]

    def next_target(self, left: Targets) -> Square | None:
        return next((target for target in self.puzzle.targets if target in left), None)

    def after(self, left: Targets, landing: Square) -> State:
        if self.puzzle.goal is Goal.IN_ORDER and landing != self.next_target(left):
            return State(landing, left)
        return State(landing, left - {landing})

    def next_states(self, state: State) -> list[State]:
        return [self.after(state.left, to) for to in self.reach(state) if not self.dangers(to, state.left)]

    def checks(self, square: Square) -> list[Attack]:
        """Return the checks, discovered ones too, with the mover on this square and no target gone."""
        attacks = (*self._attacks(square, self.directions(square)), *self._batteries)
        on_king = (attack for attack in attacks if attack.victim in self.puzzle.kings)
        return [attack for attack in on_king if not attack.passes and square not in attack.between]

    def is_done(self, state: State) -> bool:
        if self.flaw:
            return False
        return bool(self.checks(state.square)) if self.puzzle.goal is Goal.CHECK else not state.left
