"""One go at one puzzle: the moves so far, and what the board and the panel make of them."""

from abc import ABC, abstractmethod
from dataclasses import replace

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.features.club.refusal import Refusal, refusal_of
from explorer.features.club.words import Words
from explorer.playback.picture import Caption, Flight, Picture, PuzzlePicture
from explorer.playback.walk import HOP
from explorer.puzzles.puzzle import Goal
from explorer.puzzles.rules import Rules, State
from explorer.puzzles.words import AIMS, conditions
from explorer.view.puzzle_pictures import figures_after, picture_of
from explorer.words import as_sentence

SHAKE, CELEBRATION = 0.8, 1.4  # seconds


class Attempt(ABC):
    def __init__(self, rules: Rules) -> None:
        self.rules, self.puzzle, self.route = rules, rules.puzzle, [rules.start]
        self.is_picked_up = False
        self.refusal: Refusal | None = None  # of the last click
        self.hint = 0  # how many hints are showing
        self.hints_taken = 0
        self.celebration = 0.0  # how far it has come, from 0 to 1
        self._flight: Flight | None = None

    @property
    @abstractmethod
    def stars(self) -> int:
        """What it has earned. None are given until it is done, and has been judged."""

    @property
    @abstractmethod
    def has_hint(self) -> bool:
        """Whether there is one more to give."""

    @property
    @abstractmethod
    def dead_end(self) -> str:
        """Why it can no longer be finished, if that is known."""

    @abstractmethod
    def _think(self) -> bool:
        """Do a frame's share of the search. True if that has finished it."""

    @abstractmethod
    def _with_help(self, figures: PuzzlePicture) -> PuzzlePicture: ...

    @abstractmethod
    def _hint_words(self) -> tuple[str, ...]: ...

    @abstractmethod
    def _verdict(self) -> Caption: ...

    def _praise(self, line: str) -> Caption:
        return (
            Caption(Words.HELPED, (line, Words.NO_HINT))
            if self.hints_taken
            else Caption(Words.PERFECT, (line,))
        )

    @property
    def state(self) -> State:
        return self.route[-1]

    @property
    def moves(self) -> int:
        return len(self.route) - 1

    @property
    def is_done(self) -> bool:
        return self.rules.is_done(self.state)

    @property
    def was_too_long(self) -> bool:
        return False

    @property
    def is_in_trouble(self) -> bool:
        return bool(self.refusal or self.dead_end)

    def click(self, square: Square) -> None:
        if self.is_done or self.rules.flaw:
            return
        here = self.state.square
        self.refusal = None if square == here else refusal_of(self.rules, self.state, square)
        if square == here or self.refusal:
            self.is_picked_up = True  # after a mistake, its dots show where it can go
            self._flight = self.refusal and Flight(here, square, 0.0, is_refused=True)
        else:
            self._go([*self.route, self.rules.after(self.state.left, square)])
            self._flight = Flight(here, square, 0.0)

    def put_down(self) -> None:
        """A man that was carried to its square has no need to fly there."""
        if self._flight and not self._flight.is_refused:
            self._flight = None
        elif self._flight:
            self._flight = self._flight._replace(part=0.2)

    def undo(self) -> None:
        self._go(self.route[:-1] or self.route)

    def _go(self, route: list[State]) -> None:
        self.route, self.refusal, self.hint, self._flight = route, None, 0, None

    def next_hint(self) -> None:
        self.refusal, self.hint, self.hints_taken = None, self.hint + 1, self.hints_taken + 1

    def tick(self, dt: float) -> bool:
        has_news, flight = self._think(), self._flight
        if flight:
            part = flight.part + dt / (SHAKE if flight.is_refused else HOP)
            self._flight = flight._replace(part=part) if part < 1 else None
        elif self.stars and self.celebration < 1:
            self.celebration = min(1.0, self.celebration + dt / CELEBRATION)
        else:
            return has_news
        return True

    def as_scene(self) -> Scene | None:
        """The way to the next flag as a question for Explore, if it is the same question there."""
        puzzle, (square, left) = self.puzzle, self.rules.start if self.is_done else self.state
        if puzzle.goal not in (Goal.FLAG, Goal.IN_ORDER):
            return None
        scene = replace(puzzle.scene.with_start(square), end=self.rules.next_target(left))
        # In Explore an attack passes through a block, and nobody minds a king.
        barred = {it for it in self.rules.squares if self.rules.dangers(it, left)}
        is_same = scene.attacked.intersection(self.rules.squares) == barred - {square}
        return scene if is_same else None

    def picture(self) -> Picture:
        rules, flight, refusal = self.rules, self._flight, self.refusal
        if flight and not flight.is_refused:  # what it lands on stays until it has landed
            return picture_of(self.puzzle, replace(figures_after(rules, self.route[:-1]), flight=flight))
        figures = replace(figures_after(rules, self.route), flight=flight, celebration=self.celebration)
        if not self.is_done:
            figures = replace(figures, is_picked_up=self.is_picked_up, landings=rules.landings(self.state))
        figures = self._with_help(figures)
        if refusal:
            arrows = [(attack.man, attack.victim) for attack in refusal.attacks]
            figures = replace(figures, crosses=[refusal.crossed], red_arrows=arrows)
        if refusal and refusal.attacks:
            figures = replace(figures, attacked=rules.attacked(self.state.left))
        return picture_of(self.puzzle, figures)

    def caption(self) -> Caption:
        if self.stars:
            return self._verdict()
        if self.rules.flaw:
            return Caption("This is no puzzle", (as_sentence(self.rules.flaw),))
        lines = tuple(conditions(self.puzzle)) or (Words.FEWEST,)
        if self.refusal:
            lines = (self.refusal.words,)
        elif self.dead_end:
            lines = (self.dead_end, Words.UNDO) if self.moves else (Words.IMPOSSIBLE,)
        elif self.hint:
            lines = self._hint_words()
        return Caption(AIMS[self.puzzle.goal], lines)
