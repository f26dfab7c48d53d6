"""Follows a program on one input: a trial finds the sites that matter, and a second run notes only those."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from explorer.programs.following import boards
from explorer.programs.following.blocks import blocks_in
from explorer.programs.following.finder import Finder
from explorer.programs.following.keys import Keys, keys_of
from explorer.programs.following.notes import Notes, printed_notes, probed_notes
from explorer.programs.following.reading import PRINTED, Reading, reading_of
from explorer.programs.following.steps import Search, searches_in
from explorer.programs.following.world import Followed, Spelling
from explorer.programs.output import STACK_OVERFLOW
from explorer.programs.probe.rewriting import Operation
from explorer.programs.run import Run
from explorer.programs.scenario import TRIAL, Scenario
from explorer.programs.solver import Solver

MOST_SEARCHES = 100
GARBLED: tuple[type[Exception], ...] = LookupError, TypeError, ValueError, AttributeError
HOW_TO_BE_FOLLOWED = (
    "To see its search, have it print “take X Y” on standard error for each square that it takes, "
    "and “add X Y” for each that it adds."
)


@dataclass
class Following:
    run: Run  # of the program as it is. Only that gives the answer, so the probe cannot spoil one
    text: str  # its input
    searches: list[Followed] = field(default_factory=list)
    is_followed: bool = False  # though it may have answered with no search, as where the start is the end
    facts: dict[str, Any] = field(default_factory=dict)  # what else the probe has noticed
    looks: set[int] = field(default_factory=set)  # the sites at which it looks something up

    @property
    def stuck_at(self) -> int:
        """The line at which it was stopped, or 0."""
        return int(self.facts.get("stuck", 0))

    @property
    def is_endless(self) -> bool:
        return self.run.status is None or bool(self.run.status and STACK_OVERFLOW.search(self.run.errors))


@dataclass
class _Trial:
    notes: Notes
    reading: Reading | None
    searches: list[Search]

    @classmethod
    def of(cls, notes: Notes, reading: Reading | None) -> "_Trial":
        return cls(notes, reading, searches_in(notes, reading, {}) if reading else [])


class Follower:
    def __init__(self) -> None:
        self._on_boards: tuple[_Trial, Spelling, int] | None = None  # with the side of that board
        self._last: Following | None = None  # a live page asks for it again after each later run

    def follow(self, solver: Solver, text: str, run: Run, scenario: Scenario | None = None) -> Following:
        """Returns the searches of a run: on the scenario's board, or else in their own world."""
        if self._last and self._last.run == run and self._last.text == text:
            return self._last
        following = Following(run, text)
        patience = 1.0 if run.status is None else min(3 + 10 * run.seconds, 2 * solver.timeout)
        # The notes come from the program's own process, which may have written anything there.
        with suppress(*GARBLED):
            probe = replace(solver, timeout=patience)
            if scenario:
                self._on_a_board(probe, following, scenario)
            else:
                _in_its_own_world(probe, following, text)
        self._last = following
        return following

    def _on_a_board(self, solver: Solver, following: Following, scenario: Scenario) -> None:
        searches = searches_in(printed_notes(following.run.errors), PRINTED, {}, following.is_endless)
        spelling = boards.spelling_on(scenario, searches)
        if not spelling and solver.script:
            for tried in () if self._on_boards else (TRIAL, scenario):
                trial = _trial(solver, solver.text_of((tried,)), following)
                if found := boards.spelling_on(tried, trial.searches):
                    self._on_boards = trial, found, tried.size
                if found or trial.notes.stuck_at or not trial.notes.sites:
                    break
            if self._on_boards:
                trial, found, side = self._on_boards
                spelling = boards.resized(found, side, scenario.size)
                searches = _noted(solver, solver.text_of((scenario,)), following, trial, {})
        following.is_followed = bool(spelling)
        if spelling and (search := boards.on_its_board(searches, spelling, scenario)):
            following.searches.append(Followed(search, boards.BoardWorld(scenario)))


def _trial(solver: Solver, text: str, following: Following) -> _Trial:
    notes = probed_notes(solver, text, None)
    following.facts = notes.said
    return _Trial.of(notes, reading_of(notes))


def _noted(
    solver: Solver, text: str, following: Following, trial: _Trial, keys: dict[int, Keys]
) -> list[Search]:
    """Returns the searches of a whole run. `keys` go by the site that takes."""
    assert trial.reading
    sites, reading = trial.notes.sites, trial.reading
    following.looks = {number for number, site in enumerate(sites) if site.kind is Operation.LOOK}
    scopes = {sites[site].scope for site in reading.takes if sites[site].kind is not Operation.ENTER}
    results = {
        number
        for number, site in enumerate(sites)
        if site.kind is Operation.PRINT or (site.kind is Operation.RETURN and site.scope in scopes)
    }
    notes = probed_notes(solver, text, reading.sites.union(results, *(each.sites for each in keys.values())))
    following.facts = {
        word: value for word, value in trial.notes.said.items() if word != "stuck"
    } | notes.said
    states = {site: keys[take].state_of for site, take in reading.frontiers.items() if take in keys}
    return searches_in(replace(notes, sites=sites), reading, states, following.is_endless)


def _in_its_own_world(solver: Solver, following: Following, text: str) -> None:
    trial = _Trial.of(printed_notes(following.run.errors), PRINTED)
    is_printed = bool(trial.searches)
    if not is_printed and solver.script:
        trial = _trial(solver, text, following)
    by_site = defaultdict[int, list[Search]](list)
    for search in trial.searches:
        for site in {step.site for step in search.steps}:
            by_site[site].append(search)
    fed = trial.reading.frontiers if trial.reading else {}
    words = {take: {trial.notes.sites[site].words for site in fed if fed[site] == take} for take in by_site}
    keys = {site: keys_of(searches, words[site]) for site, searches in by_site.items()}
    if is_printed:
        states = dict.fromkeys(PRINTED.sites, keys[min(keys)].state_of)
        searches = searches_in(trial.notes, PRINTED, states, following.is_endless)
        is_told = len(searches) == 1 or any(entry.parent for search in searches for entry in search.entries)
        searches = searches if is_told else []
    else:
        searches = _noted(solver, text, following, trial, keys) if keys else []
    if not any(search.has_gaps for search in searches):
        finder = Finder(keys, blocks_in(text, bool(solver.function)) if searches else [], is_printed)
        found = map(finder.followed, islice(finder.joined(searches), MOST_SEARCHES))
        following.searches = [followed for followed in found if followed]
        following.is_followed = bool(following.searches)
