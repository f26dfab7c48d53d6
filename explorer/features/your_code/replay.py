"""Playing a recorded run. All of it is known, so the timeline is whole and marks the first mistake."""

from collections import Counter
from dataclasses import replace

from explorer.board.graph import Side
from explorer.features.your_code import words
from explorer.features.your_code.recording import Recording
from explorer.features.your_code.words import Report
from explorer.playback.pace import BEAT, QUICKEST_FLIGHT, Pace, squares_a_second
from explorer.playback.picture import Fan, Frame, Landing, Misstep, OwnCode, Picture, Timeline
from explorer.playback.playback import Playback
from explorer.solver.listing import Listing

LINKS_UP_TO = 26  # squares a side
SNAP = 0.008  # the share of the timeline within which the knob goes to the mistake
MOST_FRAMES, HOLD = 80, 4.0  # of an animation, and the seconds for which its last one stays


class Replay(Playback):
    """Its places are 0, each step, and then the answer."""

    def __init__(self, recording: Recording, listing: Listing, pace: Pace) -> None:
        super().__init__(pace)
        self.recording, self.listing, self.steps = recording, listing, recording.steps
        self.step, self.last = 0, len(self.steps) + 1
        mistake = recording.mistake
        self.mistake_at = None
        if mistake:
            self.mistake_at = self.last if mistake.is_at_end else mistake.step
            if recording.search.is_recursive and mistake.source and not mistake.is_at_end:
                self.mistake_at += 1  # the call itself
        self._fade, self._due = 1.0, 0.0
        takes = Counter(map(recording.search.line, self.steps[:100])).most_common(1)
        adds = [entry.line for step in self.steps[:20] for entry in step.added if entry.line]
        self._anchor = (takes[0][0] + adds[0]) // 2 if adds else sum(line for line, _ in takes)

    @property
    def outcome_at(self) -> int:
        """The mistake, or else the answer."""
        return self.mistake_at or self.last

    @property
    def at_start(self) -> bool:
        return self.step == 0

    @property
    def at_end(self) -> bool:
        return self.step == self.last

    @property
    def at_mistake(self) -> bool:
        return self.step == self.mistake_at

    @property
    def has_layers(self) -> bool:
        return False

    def go_to(self, step: int, animate: bool = False) -> None:
        self.step, self._fade = max(0, min(step, self.last)), 0.0 if animate else 1.0

    def begin(self, at_once: bool) -> None:
        """Playing pauses at the mistake, and so that is where an instant result stands too."""
        if at_once or not self.steps:
            self.go_to(self.outcome_at)
        else:
            self.play()

    def show_mistake(self) -> None:
        self.pause()
        self.go_to(self.outcome_at)

    def forward(self) -> None:
        self.pause()
        self.go_to(self.step + 1, animate=True)

    def back(self) -> None:
        self.pause()
        self.go_to(self.step - 1)

    def seek(self, place: float) -> None:
        self.pause()
        step = round(place * self.last)
        if self.mistake_at is not None and abs(place - self.mistake_at / self.last) < SNAP and 0 < place < 1:
            step = self.mistake_at
        self.go_to(step)

    def skip(self) -> None:
        self.seek(1.0)

    def hurry(self) -> None:
        self._fade = 1.0

    @property
    def _rate(self) -> float:
        """Steps a second."""
        return squares_a_second(self.step, len(self.steps)) * self.pace.speed

    @property
    def _is_racing(self) -> bool:
        return self.playing and self._rate * QUICKEST_FLIGHT > 1

    def tick(self, dt: float) -> bool:
        is_busy = self.playing or self._fade < 1
        self._fade = min(1.0, self._fade + dt * (self._rate if self.playing else 1 / BEAT) / 0.7)
        self._due = self._due + dt * self._rate if self.playing else 0.5
        if self._due >= 1:
            stop = self.mistake_at if self.mistake_at and self.mistake_at > self.step else self.last
            step, self._due = min(stop, self.step + int(self._due)), self._due % 1
            self.playing = step < stop
            self.go_to(step, animate=self.playing and not self._is_racing)
        return is_busy

    def _own_code(self) -> OwnCode:
        mistake, line = self.recording.mistake, 0
        if mistake and self.at_mistake:
            line = mistake.line
        elif self.at_end:
            line = self.recording.search.result_line
        elif self.step:
            step = self.steps[self.step - 1]
            line = (
                step.added[-1].line if step.added and self._fade > 0.4 else self.recording.search.line(step)
            )
        frontiers = self.recording.frontiers(self.step - (self.at_end and self.at_mistake))
        return OwnCode(self.listing, line, self.at_mistake, self._anchor or line, frontiers)

    def _fan(self) -> Fan | None:
        if self.at_start or self.at_end or self._is_racing:
            return None
        recording, step = self.recording, self.steps[self.step - 1]
        taken, added = step.taken, [entry for entry in step.added if entry.parent is step.taken]
        if recording.search.is_recursive and taken.parent:
            taken, added = taken.parent, [taken]
        source, graph = recording.place(taken.square), recording.scene.own_graph
        if source is None:
            return None
        places = (recording.place(entry.square) for entry in added if not entry.is_dropped)
        shown = [place for place in places if place and place != source and not self.at_mistake]
        if graph:
            shown = [place for place in shown if graph.edge_between(*map(graph.node_at, (source, place)))]
        return Fan(source, recording.side(taken), dict.fromkeys(shown, Landing.NEW))

    def _misstep(self) -> Misstep | None:
        recording, mistake = self.recording, self.recording.mistake
        if mistake and self.at_mistake and recording.world and (recording.scenario or mistake.is_at_a_square):
            return Misstep(*mistake.placed(recording.world))
        if self.at_end and (recording.diagnosis.verdict.fault or not self.steps):
            return Misstep(better=recording.route)
        return None

    def picture(self) -> Picture:
        recording, trace, step = self.recording, self.recording.trace, min(self.step, len(self.steps))
        is_flying = self._fade < 1 and 0 < self.step < self.last
        return Picture(
            recording.scene,
            trace.at(step) if trace else None,
            before=trace.at(step - 1) if trace and is_flying else None,
            fade=self._fade,
            links=recording.scene.size.longest <= LINKS_UP_TO,
            fan=self._fan(),
            misstep=self._misstep(),
            signs=recording.signs,
            own_code=self._own_code(),
        )

    def report(self) -> Report:
        recording = self.recording
        if recording.mistake and self.at_mistake:
            return words.of_mistake(recording.mistake)
        if self.at_end:
            return words.of_answer(recording)
        if self.at_start:
            return words.of_beginning(recording, self.playing)
        if self._is_racing:
            return words.of_many(recording, self.step)
        return words.of_step(recording, self.steps[self.step - 1])

    def title(self) -> str:
        return self.report().caption.headline if self.at_end or self.at_mistake else ""

    def timeline(self) -> Timeline:
        noun = "Square" if self.recording.scenario else "Step"
        label = f"{noun} {self.step:,} of {len(self.steps):,}"
        if self.at_mistake and not self.at_end:
            label = f"{noun} {self.step:,}: first mistake"
        elif self.at_end or self.at_start:
            label = "Done" if self.at_end else "Not started"
        mark = None if self.mistake_at is None else self.mistake_at / self.last
        return Timeline([(0.0, 1.0, Side.START)], self.step / self.last, label, mark)

    def film(self) -> list[Frame]:
        """Return the frames up to the mistake, or else to the answer."""
        other, last = Replay(self.recording, self.listing, self.pace), self.outcome_at
        count, frames = min(last, MOST_FRAMES), []
        for number in range(count + 1):
            other.go_to(round(number * last / count))
            seconds = HOLD if number == count else min(BEAT, 10 / count)
            frames.append(Frame(replace(other.picture(), own_code=None), other.report().caption, seconds))
        return frames
