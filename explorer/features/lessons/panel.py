"""One step of a lesson on screen: its board, its words and its question."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from explorer.controls.answering import AnsweringControl
from explorer.controls.cards import code_card, lane, name_style
from explorer.controls.workspace import Workspace
from explorer.features.lessons.run import LessonRun, StepRun
from explorer.playback.picture import Picture
from explorer.playback.race import Race
from explorer.solver.searches import COMPARABLE
from explorer.ui.canvas import BODY, HEADLINE, NOTE, Paragraph, Style, prose_height
from explorer.ui.field import Field
from explorer.ui.fonts import Weight
from explorer.ui.layout import (
    GAP,
    board_and_panel,
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from explorer.ui.widgets import Button, Command, Drawing, Widget, bar, card, label, progress, prose
from explorer.view.chart import draw_chart

TEXT = BODY._replace(size=23)
QUESTION = TEXT._replace(weight=Weight.SEMIBOLD)


class LessonScreen:
    def __init__(
        self, workspace: Workspace, board: AnsweringControl, run: LessonRun, leave: Callable[[], None]
    ) -> None:
        self.workspace, self.board, self.run, self.leave = workspace, board, run, leave

    def _type(self, text: str) -> None:
        self.run.current.typed = text

    def _turn(self, turn: Callable[[], None]) -> None:
        scene = self.run.current.step.scene
        turn()
        if self.run.current.step.scene != scene:
            self.board.fit()

    def keys(self) -> list[Command]:
        run, step = self.run, self.run.current
        forward = "Finish" if run.index + 1 == len(run.lesson.steps) else "Next"
        if step.asking:
            forward = "Check" if step.tried else "Show the answer"
        onward = Command(forward, partial(self._turn, run.forward), ("PageDown", "Right", "Space", "Enter"))
        return [
            Command("All lessons", self.leave, ("Ctrl+Home",)),
            Command("Back", partial(self._turn, run.back), ("PageUp", "Left"), run.finished or run.index > 0),
            Command("This step again", run.again, ("R", "Home"), not run.finished),
            replace(onward, label="Choose a lesson", run=self.leave) if run.finished else onward,
        ]

    def widgets(self, area: FRect) -> list[Widget]:
        step, bottom = self.run.current, self._bar(cut_bottom(area, 64))
        if self.run.finished:
            return self._farewell(area) + bottom
        if step.race:
            return self._race(inset(area, 20, 12), step, step.race) + bottom
        (picture,), (rect, panel) = step.pictures(), board_and_panel(area)
        widgets = [self.board.answer_board(rect, picture, walking=step.asking and bool(step.challenge))]
        if step.step.show in ("queue", "layers") and step.playback:
            room = panel.h - GAP - self._words_height(step, panel.w)
            widgets += self._details(
                cut_bottom(panel, min(max(room, 190), 300), GAP), step, step.playback.picture()
            )
        inner = inset(panel, 22, 16)
        paragraphs = self._telling(step) + self._asking(step)
        return [*widgets, card(panel), *self._words(inner, paragraphs, step), *bottom]

    def _bar(self, rect: FRect) -> list[Widget]:
        run, row = self.run, inset(rect, 20, 13)
        leave, back, again, forward = self.keys()
        steps = len(run.lesson.steps)
        buttons = [
            Button(cut_right(row, 160, gap=10), forward, kind="primary"),
            Button(cut_right(row, 140, gap=10), again),
            Button(cut_right(row, 80, gap=20), back),
            Button(cut_left(row, 116, gap=20), leave),
        ]
        share = progress(cut_bottom(row, 8, gap=4), (run.index + 1) / steps)
        count = label(cut_right(row, 70, gap=6), f"{run.index + 1} of {steps}", NOTE, "right")
        return [
            bar(rect),
            label(row, run.lesson.title, Style(16, Weight.SEMIBOLD)),
            count,
            share,
            *buttons[::-1],
        ]

    def _telling(self, step: StepRun) -> list[Paragraph]:
        title = (
            [Paragraph(step.facts.fill(step.step.title), HEADLINE._replace(size=30))]
            if step.step.title
            else []
        )
        return title + [Paragraph(text, TEXT, 9) for text in step.facts.fill(step.step.text).split("\n")]

    def _asking(self, step: StepRun) -> list[Paragraph]:
        if not step.step.ask:
            return []
        paragraphs = [
            Paragraph(text, QUESTION, 16) for text in step.facts.fill(step.step.question).split("\n")
        ]
        if step.asking:
            remark = step.challenge.remark if step.challenge else ""
            return paragraphs + [Paragraph(remark, TEXT._replace(role="bad"), 8)] * bool(remark)
        style = QUESTION._replace(role="bad" if step.verdict.startswith("Not") else "good")
        if verdict := " ".join([step.verdict, *step.feedback]).strip():
            paragraphs.append(Paragraph(verdict, style, 8))
        return paragraphs + [
            Paragraph(text, TEXT, 8) for text in step.facts.fill(step.step.after).split("\n") if text
        ]

    def _words_height(self, step: StepRun, width: float) -> float:
        return (
            prose_height(self._telling(step) + self._asking(step), width - 44) + 32 + 52 * step.wants_number
        )

    def _words(self, rect: FRect, paragraphs: list[Paragraph], step: StepRun) -> list[Widget]:
        """The paragraphs, and right under them the field for a number."""
        if not step.wants_number:
            return [prose(rect, paragraphs)]
        words = cut_top(rect, min(prose_height(paragraphs, rect.w), rect.h - 50), gap=10)
        field = Field(
            cut_top(cut_left(rect, 200), 38),
            Command("Your answer", keys=("A",)),
            step.typed,
            self._type,
            live=True,
        )
        field.placeholder, field.takes_digits = "Type a number", True
        return [prose(words, paragraphs), field]

    def _details(self, rect: FRect, step: StepRun, picture: Picture) -> list[Widget]:
        inner, snapshot = inset(rect, 20, 12), picture.snapshot
        if step.step.show == "layers" and snapshot:
            return [card(rect), Drawing(inner, lambda canvas: draw_chart(canvas, inner, snapshot))]
        return code_card(rect, picture)

    def _race(self, area: FRect, step: StepRun, race: Race) -> list[Widget]:
        """Two boards, and the words in a strip below them."""
        told = min(prose_height(self._telling(step), area.w - 44) + 24, area.h * 0.35)
        strip = cut_bottom(area, max(176, area.h * 0.3) if step.step.ask else told, gap=10)
        widgets = [card(strip)]
        lanes = zip(columns(area, 2, GAP), race.pictures(), race.scores(), race.searches, strict=True)
        for which, (rect, picture, score, search) in enumerate(lanes):
            name, rest = lane(rect, self.board, picture, score, which)
            widgets += [*rest, label(name, COMPARABLE[search].label, name_style(search))]
        parts = columns(inset(strip, 22, 12), 2 if step.step.ask else 1, gap=44)
        widgets.append(prose(parts[0], self._telling(step)))
        return widgets + (self._words(parts[1], self._asking(step), step) if step.step.ask else [])

    def _farewell(self, area: FRect) -> list[Widget]:
        rect, results = centred(area, 660, 260), self.run.results
        score = (
            f"Right at the first try: {sum(results.values())} of the {len(results)} you answered."
            if results
            else ""
        )
        paragraphs = [
            Paragraph("That’s the lesson", HEADLINE),
            Paragraph(self.run.lesson.title, QUESTION, 8),
            Paragraph(self.run.lesson.summary, TEXT, 4),
            Paragraph(score, TEXT, 8),
        ]
        return [card(rect), prose(inset(rect, 30, 26), paragraphs)]
