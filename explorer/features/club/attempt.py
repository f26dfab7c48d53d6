"""One go at one puzzle: the moves so far, the hints, the stars, and what the board and the panel show."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import pairwise

from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.features.club.words import Refusal, Words, refusal_of
from explorer.playback.picture import Caption, Flight, Picture, PuzzlePicture
from explorer.playback.walk import HOP
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import AIMS, Goal, conditions
from explorer.puzzles.rules import Rules, State
from explorer.puzzles.tour import Cause, Tour
from explorer.trace.work import FRAME_WORK, work_on
from explorer.view.puzzle_pictures import figures_after, picture_of
from explorer.words import as_sentence, say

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


AT_ONCE = 10 * FRAME_WORK  # enough for most puzzles, so that Hint does not flicker
LONGEST_ADVICE = 10  # moves; of a longer route, only the way to the next target is drawn


def most_for_two_stars(par: int) -> int:
    """Two moves more or, on a long route, a quarter more."""
    return par + max(2, par // 4)


def hints_for(rules: Rules) -> list[Words]:
    """In the order in which they are given."""
    minds_attacks = rules.threats and (rules.puzzle.scene.avoid_attacks or rules.puzzle.moves_king)
    return [*([Words.SEE_ATTACKS] if minds_attacks else []), Words.SEE_MOVE, Words.SEE_ROUTE]


class ParAttempt(Attempt):
    def __init__(self, par: Par) -> None:
        super().__init__(par.rules)
        self.par = par
        self._hints = hints_for(par.rules)
        work_on(par.task, AT_ONCE)

    def _go(self, route: list[State]) -> None:
        """A route that is shown stays for as long as it is followed."""
        is_followed = self.hint == len(self._hints) and route[-1] in self.par.good_moves(self.state)
        is_onward = len(route) > len(self.route)
        super()._go(route)
        if is_followed and is_onward:
            self.hint = len(self._hints)

    def _think(self) -> bool:
        return not self.par.is_known and work_on(self.par.task, 3 * FRAME_WORK)

    @property
    def _least(self) -> int:
        return self.par.moves or 0

    @property
    def stars(self) -> int:
        if not (self.is_done and self.par.is_known):
            return 0
        if self.moves == self._least and not self.hints_taken:
            return 3
        return 2 if self.moves <= most_for_two_stars(self._least) else 1

    @property
    def was_too_long(self) -> bool:
        return bool(self.stars) and self.moves > self._least

    @property
    def first_waste(self) -> int | None:
        """The number, from 1, of the first move that did not bring the goal one move nearer."""
        moves = enumerate(pairwise(self.route), 1)
        return next((number for number, (_, it) in moves if self.par.to_go(it) != self._least - number), None)

    @property
    def has_hint(self) -> bool:
        return self.par.is_known and bool(self.par.to_go(self.state)) and self.hint < len(self._hints)

    @property
    def dead_end(self) -> str:
        return Words.NO_WAY_ON if self.par.is_known and self.par.to_go(self.state) is None else ""

    def _advice(self, state: State) -> list[Square]:
        route = [state]
        while len(route) <= LONGEST_ADVICE + 1 and (good := self.par.good_moves(route[-1])):
            route.append(good[0])
        if len(route) > LONGEST_ADVICE + 1:
            route = route[: 1 + sum(it.left == state.left for it in route)]
        return [it.square for it in route]

    def _with_help(self, figures: PuzzlePicture) -> PuzzlePicture:
        if self.celebration == 1 and (waste := self.first_waste):
            return self._review(waste)
        if self.puzzle.goal is Goal.CHECK and (checks := self.rules.checks(self.state.square)):
            return replace(figures, red_arrows=[(check.man, check.victim) for check in checks])
        hints = self._hints[: self.hint]
        if Words.SEE_ROUTE in hints:  # with no attacks, as those change along it
            return replace(figures, advice=self._advice(self.state), is_picked_up=False, trail=(), numbers={})
        if Words.SEE_ATTACKS in hints:
            figures = replace(figures, attacked=self.rules.attacked(self.state.left))
        if Words.SEE_MOVE in hints:
            good = [it.square for it in self.par.good_moves(self.state)]
            return replace(figures, hints=good, is_picked_up=False)
        return figures

    def _review(self, waste: int) -> PuzzlePicture:
        """The board as it stood before the first wasted move, with that move and a better way."""
        before, after = self.route[waste - 1 : waste + 1]
        return replace(
            figures_after(self.rules, self.route[:waste]),
            red_arrows=[(before.square, after.square)],
            advice=self._advice(before),
        )

    def _hint_words(self) -> tuple[str, ...]:
        return self._hints[self.hint - 1], say(Words.TO_GO, moves=self.par.to_go(self.state))

    def _verdict(self) -> Caption:
        if waste := self.first_waste:
            lines = say(Words.TOO_LONG, moves=self.moves, par=self._least), say(Words.WASTED, waste=waste)
            return Caption(Words.CLOSE if self.stars > 1 else Words.DONE, lines)
        return self._praise(say(Words.SHORTEST, moves=self.moves))


FEW_HINTS = 5
_CAUSES = {
    Cause.STUCK: Words.STUCK,
    Cause.CUT_OFF: "You can never reach the × now.",
    Cause.DEAD_ENDS: "Each × would have to be the last.",
    Cause.COLOURS: "One colour will run out.",
    Cause.ALL_TRIED: "No way from here visits them all.",
}


class TourAttempt(Attempt):
    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self.tour = Tour(rules)

    def _go(self, route: list[State]) -> None:
        super()._go(route)
        self.tour = Tour(self.rules, self.state)

    def _think(self) -> bool:
        return not self.tour.is_known and work_on(self.tour.task, 3 * FRAME_WORK)

    @property
    def stars(self) -> int:
        return self.is_done * (1 + (self.hints_taken <= FEW_HINTS) + (not self.hints_taken))

    @property
    def has_hint(self) -> bool:
        return not (self.hint or self.is_done or self.tour.proof)

    @property
    def dead_end(self) -> str:
        return _CAUSES[self.tour.proof.cause] if self.tour.proof else ""

    def _with_help(self, figures: PuzzlePicture) -> PuzzlePicture:
        if self.tour.proof:
            return replace(figures, crosses=self.tour.proof.squares)
        if self.hint and (advice := self.tour.advice()):
            return replace(figures, onward=self.tour.onward(), hints=[advice])
        return figures

    def _hint_words(self) -> tuple[str, ...]:
        onward, advice = self.tour.onward(), self.tour.advice()
        is_odd = advice and onward[advice] > min(onward.values())
        return Words.SEE_NUMBERS, Words.GO_RING if is_odd else Words.GO_FEWEST

    def _verdict(self) -> Caption:
        return self._praise(say(Words.TOURED, squares=len(self.route)))
