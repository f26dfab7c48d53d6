"""A followed run, laid out so that any of its steps can be drawn at once."""

from functools import partial

import numpy as np

from explorer.board.board import Cells
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.board.square import on_board
from explorer.playback.picture import Chip, OwnFrontier
from explorer.programs.following.follower import Following
from explorer.programs.following.mistake import Flaw
from explorer.programs.following.steps import Entry
from explorer.programs.following.suspicions import shortest_route
from explorer.trace.program import ProgramTrace
from explorer.trace.snapshot import NEVER

LONGEST_NAME = 24


class Recording:
    def __init__(self, scene: Scene, following: Following) -> None:
        self.scene, self.following, self.mistake = scene, following, following.mistake
        self.steps, self._entries = following.search.steps, following.search.entries
        self.name = following.scenario.name
        self.route = shortest_route(following.scenario)
        self._added_at = np.array([entry.added_at for entry in self._entries], np.intp)
        self._taken_at = np.array([entry.taken_at or NEVER for entry in self._entries], np.intp)
        self._is_the_starts = np.array([entry.side is Side.START for entry in self._entries], np.bool_)
        self.trace = self._as_trace()

    def is_wrong(self, entry: Entry) -> bool:
        mistake = self.mistake
        blamed = (mistake.step, mistake.square) if mistake and mistake.source else None
        return (entry.added_at, entry.square) == blamed

    def _as_trace(self) -> ProgramTrace:
        """Return a trace of each square's lowest depth, or of its last if the program overwrites depths."""
        size, scenario = self.scene.size, self.following.scenario
        trace = ProgramTrace(self.scene, two_sided=Side.END in self.following.search.names)
        overwrites = self.mistake is not None and self.mistake.flaw is Flaw.MARKS_LATE
        depths = {Side.START: {scenario.start: 0}, Side.END: {scenario.end: 0}}
        for step in self.steps:
            if step.taken.square in depths[step.taken.side]:
                trace.take(step.taken.side, step.taken.square)
            for entry in step.added:
                shown, parent = depths[entry.side], entry.parent
                depth = shown.get(entry.square, NEVER)
                is_shown = entry.depth < depth or (overwrites and 0 < depth < entry.depth)
                if is_shown and on_board(entry.square, size):
                    while parent and parent.square not in shown:
                        parent = parent.parent  # it came by way of squares off the board
                    if parent:
                        shown[entry.square] = entry.depth
                        trace.add(entry.side, entry.square, parent.square, entry.depth)
            trace.end_step()
        trace.finish()
        return trace

    def frontiers(self, step: int) -> list[OwnFrontier]:
        waits, names = (self._added_at <= step) & (self._taken_at > step), self.following.search.names
        scenario, frontiers = self.following.scenario, []
        for side, origin in ((Side.START, scenario.start), (Side.END, scenario.end)):
            if side in names and not self.following.search.is_recursive:
                name = names[side][:LONGEST_NAME] or "frontier"
                title = f"Your {name}, from {self.name(origin)}" if len(names) > 1 else f"Your {name}"
                numbers = np.flatnonzero(waits & (self._is_the_starts == (side is Side.START)))
                frontiers.append(OwnFrontier(side, title, len(numbers), partial(self._chip, numbers, step)))
        return frontiers

    def _chip(self, numbers: Cells, step: int, place: int) -> Chip:
        entry = self._entries[numbers[place]]
        name = self.name(entry.square).strip("()").replace(" ", "")
        return Chip(name, entry.depth, is_new=entry.added_at == step > 0, is_wrong=self.is_wrong(entry))
