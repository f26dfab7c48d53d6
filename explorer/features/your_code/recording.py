"""One search of a followed run, laid out so that any of its steps can be drawn at once."""

from collections import defaultdict
from functools import partial

import numpy as np

from explorer.board.board import Cells
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import Square
from explorer.playback.picture import Chip, OwnFrontier
from explorer.programs.diagnosis.diagnoser import Diagnosis
from explorer.programs.diagnosis.mistake import Flaw
from explorer.programs.diagnosis.suspicions import shortest_route
from explorer.programs.following.boards import BoardWorld
from explorer.programs.following.notes import Item
from explorer.programs.following.steps import Entry, Search, way_to
from explorer.programs.following.world import World
from explorer.programs.output import printable, shown_lines, without_events
from explorer.programs.verdict import Verdict
from explorer.trace.program import Joining, ProgramTrace
from explorer.trace.snapshot import NEVER

LONGEST_NAME = 24
ERROR_LINES = 200


class Recording:
    """A run that could not be followed has no steps and, on an input of its own, no world."""

    def __init__(self, diagnosis: Diagnosis, number: int | None = None) -> None:
        self.diagnosis, self.number = diagnosis, diagnosis.number if number is None else number
        verdict, searches = diagnosis.verdict, diagnosis.following.searches
        self.mistake = diagnosis.mistake if self.number == diagnosis.number else None
        self.scenario = verdict.case[0] if isinstance(verdict, Verdict) else None
        self.search = Search()
        self.world: World | None = BoardWorld(self.scenario) if self.scenario else None
        if searches:
            self.search, self.world = searches[self.number]
        self.steps, self._entries, self._names = self.search.steps, self.search.entries, self.search.names
        errors = shown_lines(without_events(verdict.run.errors), ERROR_LINES)
        errors = errors[-1:] if verdict.run.status and "Traceback" in verdict.run.errors else errors
        self.output = "\n".join([verdict.spelled(verdict.run.output).rstrip(), *errors]).strip("\n")
        self.route = shortest_route(self.scenario) if self.scenario else []
        self.scene, self.signs = (self.world.scene, self.world.signs) if self.world else (Scene(), ())
        self._added_at = np.array([entry.added_at for entry in self._entries], np.intp)
        self._taken_at = np.array([entry.taken_at or NEVER for entry in self._entries], np.intp)
        self._is_the_starts = np.array([entry.side is Side.START for entry in self._entries], np.bool_)
        self.trace = self._as_trace() if self.steps else None

    def name(self, square: Item) -> str:
        return self.world.name(square) if self.world else ""

    def name_of(self, entry: Entry) -> str:
        """Return its square, with a third number if its state has one."""
        others = "" if self.scenario else printable(", ".join(map(str, entry.others)), LONGEST_NAME)
        return f"{self.name(entry.square)} with {others}" if others else self.name(entry.square)

    def place(self, square: Item) -> Square | None:
        """Return where it is drawn, if it is."""
        return self.world.place(square) if self.world and self.world.holds(square) else None

    def side(self, entry: Entry) -> Side:
        """On a graph, the view would take a second side to walk the edges backwards."""
        return Side.START if self.scene.own_graph else entry.side

    def is_wrong(self, entry: Entry) -> bool:
        mistake = self.mistake
        blamed = (mistake.step, mistake.square) if mistake and mistake.source else None
        return (entry.added_at, entry.square) == blamed

    def _as_trace(self) -> ProgramTrace:
        """Return a trace of each square's lowest depth, or of its last if the program overwrites depths."""
        graph, is_recursive = self.scene.graph, self.search.is_recursive
        overwrites = self.mistake is not None and self.mistake.flaw is Flaw.MARKS_LATE
        first_takes = {step.taken.square: step.taken.taken_at for step in reversed(self.steps)}
        joinings, shown = defaultdict[Side, list[Joining]](list), defaultdict[Side, dict[Item, int]](dict)
        for entry in self._entries:
            square, parent, depth, side = entry.square, entry.parent, entry.depth, self.side(entry)
            own, numbers = joinings[side], shown[side]
            before = own[numbers[square]][2] if square in numbers else NEVER
            is_news = depth < before or (overwrites and 0 < before < depth)
            if is_news and not entry.is_dropped and (place := self.place(square)):
                while parent and parent.square not in numbers:
                    parent = parent.parent  # it came by way of squares that are not drawn
                added_at = entry.taken_at if is_recursive else entry.added_at  # a call shows when it is made
                taken_at = first_takes.get(square, 0)
                taken_at = (taken_at if taken_at > added_at else entry.taken_at) or NEVER
                source, numbers[square] = numbers[parent.square] if parent else len(own), len(own)
                own.append((graph.node_at(place), source, depth, added_at, taken_at))
        if not joinings[Side.START] and self.scene.start:  # it searches from the end alone
            joinings[Side.START] = [(graph.node_at(self.scene.start), 0, 0, 0, NEVER)]
        return ProgramTrace(self.scene, joinings)

    def frontiers(self, step: int) -> list[OwnFrontier]:
        if self.search.is_recursive:
            calls = way_to(self.steps[step - 1].taken if 0 < step <= len(self.steps) else None)
            chip = partial(self._call_chip, calls)
            return [
                OwnFrontier(
                    Side.START, f"Calls of {self._names[Side.START][:LONGEST_NAME]}", len(calls), chip, "open"
                )
            ]
        step = min(step, len(self.steps))
        waits, frontiers = (self._added_at <= step) & (self._taken_at > step), []
        figures = "costs" if self.search.counts_costs else "depths"
        for side, name in self._names.items():
            title, is_own = (
                f"Your {name[:LONGEST_NAME] or 'frontier'}",
                self._is_the_starts == (side is Side.START),
            )
            if len(self._names) > 1:
                title += f", from {self.name(self._entries[int(is_own.argmax())].square)}"
            numbers = np.flatnonzero(waits & is_own)
            frontiers.append(
                OwnFrontier(side, title, len(numbers), partial(self._chip, numbers, step), figures=figures)
            )
        return frontiers

    def _chip_of(self, entry: Entry, is_new: bool) -> Chip:
        others = [] if self.scenario else entry.others
        name = "|".join([self.name(entry.square).strip("()").replace(", ", ","), *map(str, others)])
        name = printable(name, LONGEST_NAME)
        return Chip(name, entry.depth, is_new, is_wrong=self.is_wrong(entry))

    def _chip(self, numbers: Cells, step: int, place: int) -> Chip:
        entry = self._entries[numbers[place]]
        return self._chip_of(entry, entry.added_at == step > 0)

    def _call_chip(self, calls: list[Entry], place: int) -> Chip:
        return self._chip_of(calls[place], place == len(calls) - 1)
