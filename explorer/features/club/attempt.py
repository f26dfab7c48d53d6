"""One go at one puzzle: the moves so far, the hints, the stars, and what the board and the panel show."""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import islice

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
AT_ONCE = 10 * FRAME_WORK  # enough for the par of most puzzles, so that the screen does not flicker
LONGEST_ADVICE = 10  # moves; of a longer route, only the way to the next target is drawn
FEW_HINTS = 5  # so many still earn two stars in a tour


class Attempt(ABC):
    def __init__(self, search: Par | Tour) -> None:
        self._search, self.rules, self.puzzle = search, search.rules, search.rules.puzzle
        self.route = [self.rules.start]
        self.is_picked_up = False
        self.refusal: Refusal | None = None  # of the last click
        self.hint = 0  # how many hints are showing
        self.hints_taken = 0
        self.celebration = 0.0  # how far it has come, from 0 to 1
        self._flight: Flight | None = None

    @property
    @abstractmethod
    def stars(self) -> int:
        """Return what it has earned. None are given until it is done, and has been judged."""

    @property
    @abstractmethod
    def has_hint(self) -> bool:
        """Return whether there is one more hint to give."""

    @property
    @abstractmethod
    def dead_end(self) -> str:
        """Return why it can no longer be finished, if that is known."""

    @abstractmethod
    def _with_help(self, figures: PuzzlePicture) -> PuzzlePicture:
        """Return the figures with the hints that are showing."""

    @abstractmethod
    def _hint_words(self) -> tuple[str, ...]: ...

    @abstractmethod
    def _verdict(self) -> Caption: ...

    def _praise(self, line: str) -> Caption:
        if self.hints_taken:
            return Caption(Words.HELPED, (line, Words.NO_HINT))
        return Caption(Words.PERFECT, (line,))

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
        """Skip the flight to the square, as the man was carried there."""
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
        """Let time pass, and do a frame's share of the search. Return whether the screen changed."""
        has_news = not self._search.is_known and work_on(self._search.task, 3 * FRAME_WORK)
        if flight := self._flight:
            part = flight.part + dt / (SHAKE if flight.is_refused else HOP)
            self._flight = flight._replace(part=part) if part < 1 else None
        elif self.stars and self.celebration < 1:
            self.celebration = min(1.0, self.celebration + dt / CELEBRATION)
        else:
            return has_news
        return True

    def as_scene(self) -> Scene | None:
        """Return the way to the next flag as a question for Explore, if it is the same question there."""
        puzzle, (square, left) = self.puzzle, self.rules.start if self.is_done else self.state
        if puzzle.goal not in (Goal.FLAG, Goal.IN_ORDER):
            return None
        scene = replace(puzzle.scene.with_start(square), end=self.rules.next_target(left))
        # In Explore an attack passes through a block, and nobody minds a king.
        barred = {landing for landing in self.rules.squares if self.rules.dangers(landing, left)}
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
            return Caption("This puzzle does not work", (as_sentence(self.rules.flaw),))
        lines = tuple(conditions(self.puzzle)) or (Words.FEWEST,)
        if self.refusal:
            lines = (self.refusal.words,)
        elif self.dead_end:
            lines = (self.dead_end, Words.UNDO) if self.moves else (Words.IMPOSSIBLE,)
        elif self.hint:
            lines = self._hint_words()
        return Caption(AIMS[self.puzzle.goal], lines)


def most_for_two_stars(par: int) -> int:
    """Return the most moves that earn two stars: two more than par or, on a long route, a quarter more."""
    return par + max(2, par // 4)


def hints_for(rules: Rules) -> list[Words]:
    """Return a puzzle's hints in the order in which they are given."""
    hints = [Words.SEE_MOVE, Words.SEE_ROUTE]
    return [Words.SEE_ATTACKS, *hints] if rules.threats and rules.puzzle.minds_attacks else hints


class ParAttempt(Attempt):
    """A go at a puzzle that has a par."""

    def __init__(self, par: Par) -> None:
        super().__init__(par)
        self.par = par
        self._hints = hints_for(par.rules)
        work_on(par.task, AT_ONCE)

    def _go(self, route: list[State]) -> None:
        """Keep a route that is shown for as long as it is followed."""
        is_followed = self.hint == len(self._hints) and route[-1] in self.par.good_moves(self.state)
        is_onward = len(route) > len(self.route)
        super()._go(route)
        if is_followed and is_onward:
            self.hint = len(self._hints)

    @property
    def stars(self) -> int:
        if not (self.is_done and self.par.is_known):
            return 0
        if self.moves == self.par.moves and not self.hints_taken:
            return 3
        return 2 if self.moves <= most_for_two_stars(self.par.moves or 0) else 1

    @property
    def was_too_long(self) -> bool:
        return bool(self.stars) and self.moves != self.par.moves

    @property
    def first_waste(self) -> int | None:
        """Return the number, from 1, of the first move that did not bring the goal one move nearer."""
        par, to_go = self.par.moves or 0, map(self.par.to_go, self.route)
        return next((number for number, moves in enumerate(to_go) if moves != par - number), None)

    @property
    def has_hint(self) -> bool:
        return self.par.is_known and bool(self.par.to_go(self.state)) and self.hint < len(self._hints)

    @property
    def dead_end(self) -> str:
        return Words.NO_WAY_ON if self.par.is_known and self.par.to_go(self.state) is None else ""

    def _advice(self, state: State) -> list[Square]:
        """Return a best route from there. Of a long one, that is only the way to the next target."""
        route = list(islice(self.par.route_from(state), LONGEST_ADVICE + 2))
        if len(route) > LONGEST_ADVICE + 1:
            route = route[: 1 + sum(later.left == state.left for later in route)]
        return [stop.square for stop in route]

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
            good = [move.square for move in self.par.good_moves(self.state)]
            return replace(figures, hints=good, is_picked_up=False)
        return figures

    def _review(self, waste: int) -> PuzzlePicture:
        """Return the board as it stood before the first wasted move, with that move and a better way."""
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
            lines = say(Words.TOO_LONG, moves=self.moves, par=self.par.moves), say(Words.WASTED, waste=waste)
            return Caption(Words.CLOSE if self.stars > 1 else Words.DONE, lines)
        return self._praise(say(Words.SHORTEST, moves=self.moves))


CAUSES = {
    Cause.STUCK: Words.STUCK,
    Cause.CUT_OFF: "You can never reach the × now.",
    Cause.DEAD_ENDS: "You would have to end on every ×.",
    Cause.COLOURS: "You will run out of one colour.",
    Cause.ALL_TRIED: "From here you cannot visit them all.",
}
UNSURE = "There may be no way on from here.", "To be safe, press Undo."  # the look ahead has given up


class TourAttempt(Attempt):
    """A go at the knight's tour. Each move begins a new look ahead."""

    def __init__(self, tour: Tour) -> None:
        super().__init__(tour)
        self.tour = tour

    def _go(self, route: list[State]) -> None:
        super()._go(route)
        self._search = self.tour = Tour(self.rules, self.state)

    @property
    def stars(self) -> int:
        if not self.is_done:
            return 0
        if not self.hints_taken:
            return 3
        return 2 if self.hints_taken <= FEW_HINTS else 1

    @property
    def has_hint(self) -> bool:
        return not (self.hint or self.is_done or self.tour.proof)

    @property
    def dead_end(self) -> str:
        return CAUSES[self.tour.proof.cause] if self.tour.proof else ""

    def _with_help(self, figures: PuzzlePicture) -> PuzzlePicture:
        if self.tour.proof:
            return replace(figures, crosses=self.tour.proof.squares)
        if self.hint and self.tour.route:
            return replace(figures, onward=self.tour.onward(), hints=self.tour.route[1:2])
        return figures

    def _hint_words(self) -> tuple[str, ...]:
        if not self.tour.route:
            return UNSURE if self.tour.is_known else ("Let me think…",)
        onward = self.tour.onward()
        breaks_the_rule = onward[self.tour.route[1]] > min(onward.values())
        return Words.SEE_NUMBERS, Words.GO_RING if breaks_the_rule else Words.GO_FEWEST

    def _verdict(self) -> Caption:
        return self._praise(say(Words.TOURED, squares=len(self.route)))
