"""A go at a puzzle that has a par."""

from dataclasses import replace
from itertools import pairwise

from explorer.board.square import Square
from explorer.features.club.attempt import Attempt
from explorer.features.club.words import Words
from explorer.playback.picture import Caption, PuzzlePicture
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal
from explorer.puzzles.rules import Rules, State
from explorer.trace.work import FRAME_WORK, work_on
from explorer.view.puzzle_pictures import figures_after
from explorer.words import say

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
