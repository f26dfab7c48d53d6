"""One step of a lesson on screen: its board, its words and its question."""

import re
from collections.abc import Callable
from functools import partial

from explorer.features.lessons.run import VERDICTS, LessonRun, Outcome, StepRun
from explorer.features.lessons.text import Layout, blocks
from explorer.playback.race import Lane, Race, differ_in_quality
from explorer.ui.controls import show_switch
from explorer.ui.controls.answering import AnsweringControl
from explorer.ui.controls.lanes import PLACES, lane_card, name_style
from explorer.ui.controls.panes import code_card, frontier_card, layers_pane
from explorer.ui.controls.show_switch import ShowSwitch
from explorer.ui.controls.tab import OpenInExplore, explore_command
from explorer.ui.controls.workspace import Workspace
from explorer.ui.field import Field
from explorer.ui.fonts import prose_height, reads_leftwards, text_width
from explorer.ui.layout import board_and_panel
from explorer.ui.widgets import RADIUS, Button, Command, State, Widget, bar, card, label, progress, prose
from explorer.view.drawing import Drawing
from explorer.view.panes import BACK_ROW, aspect_of, shows_tree
from explorer.view.rect import GAP, Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.text import BODY, CODE_MARK, HEADLINE, NOTE, Font, Paragraph, Style
from explorer.view.theme import mix

CHOICE = BODY._replace(size=20)
NUMBER, BETWEEN = 40, 7  # the room for a choice's number, and between two choices


def paragraphs(text: str, has_markup: bool, style: Style, gap: float) -> list[Paragraph]:
    found, before = [], Layout.PARAGRAPH
    for kind, words, bullet in blocks(text, has_markup):
        if kind is Layout.CODE:
            indent = 0.5 + 0.3 * (len(words) - len(words.lstrip()))
            code = Style(style.size * 0.88)
            found.append(Paragraph(words.lstrip(), code, 0 if before is kind else gap, indent, is_code=True))
        else:
            words = re.sub("`([^`]+)`", rf"{CODE_MARK}\1{CODE_MARK}", words) if has_markup else words
            is_item = kind is Layout.ITEM
            found.append(
                Paragraph(words, style, 3 if is_item and before is kind else gap, 1.2 * is_item, bullet)
            )
        before = kind
    return found


class Choice(Widget):
    single_clicks = True

    def __init__(self, rect: Rect, command: Command, words: list[Paragraph]) -> None:
        super().__init__(rect, command)
        self.words = words

    def tip(self, state: State) -> str:
        return ""  # it shows its key, and a tip would cover the next one

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner = drawing.theme, inset(self.rect, 8, 4)
        drawing.box(self.rect, mix(theme.card, theme.ink, 0.07 * bool(state.pointer)), RADIUS, theme.outline)
        key = centred(cut_left(inner, 26, gap=NUMBER - 32), 26, 26)
        drawing.box(key, theme.ink, 13)
        drawing.text(
            self.command.keys[0] if self.command else "", key, Style(17, Font.BOLD), "centre", theme.card
        )
        drawing.prose(self.words, centred(inner, inner.w, min(inner.h, prose_height(self.words, inner.w))))
        super().draw(drawing, state)


def choice_places(choices: list[list[Paragraph]], width: float) -> list[Rect]:
    """From the origin: side by side if each fits a line, and else one under another."""
    room = width / max(1, len(choices)) - BETWEEN - NUMBER - 16
    if choices and all(text_width(words[0].text, CHOICE) <= room for words in choices):
        return columns(Rect(0, 0, width, 42), len(choices), BETWEEN)
    rest = Rect(0, 0, width, 0)
    return [cut_top(rest, prose_height(words, width - NUMBER - 10) + 12, BETWEEN) for words in choices]


TEXT = BODY._replace(size=23)
QUESTION = TEXT._replace(font=Font.SEMIBOLD)
LOW = 700  # the height of a page on which the words give way
ONWARD_KEYS = ("PageDown", "Right", "Space", "Enter")


class LessonPanel:
    def __init__(
        self,
        workspace: Workspace,
        board: AnsweringControl,
        run: LessonRun,
        leave: Callable[[], None],
        explore: OpenInExplore,
    ) -> None:
        self.workspace, self.board, self.run, self.leave, self.explore = workspace, board, run, leave, explore

    def _onward(self) -> Command:
        run, step = self.run, self.run.current
        if run.finished:
            return Command("choose-lesson", "Choose a lesson", self.leave, ONWARD_KEYS)
        if run.coming:
            return Command("next-step", "Searching…", keys=ONWARD_KEYS, enabled=False)
        if step.asking:
            return Command("check", "Check" if step.tried else "Show the answer", run.forward, ONWARD_KEYS)
        is_last = run.index + 1 == len(run.lesson.steps)
        return Command("next-step", "Finish" if is_last else "Next", run.forward, ONWARD_KEYS)

    def _turning(self) -> list[Command]:
        run = self.run
        return [
            Command("leave-lesson", "All lessons", self.leave, ("Ctrl+Home",)),
            Command("step-before", "Back", run.back, ("PageUp", "Left"), run.finished or run.index > 0),
            Command("step-again", "This step again", run.again, ("R", "Home"), not run.finished),
            self._onward(),
        ]

    def _switch(self) -> ShowSwitch | None:
        """Not while a question waits, whose answer it could give away."""
        step = self.run.current
        if self.run.finished or step.asking or not step.shows_a_search:
            return None
        return ShowSwitch(step.show, step.choose_show, step.routes)

    def keys(self) -> list[Command]:
        step, commands = self.run.current, self._turning()
        if step.race:
            commands.append(
                Command("pause-race", "Pause the race", step.race.toggle, ("P",), not step.asking)
            )
        return [*commands, *switch.keys()] if (switch := self._switch()) else commands

    def widgets(self, area: Rect) -> list[Widget]:
        step, bottom = self.run.current, self._bar(cut_bottom(area, 64))
        if self.run.finished:
            return self._farewell(area) + bottom
        if step.race:
            return self._race(inset(area, 20, 12), step, step.race) + bottom
        (picture,) = step.pictures()
        narrowest = min(640, area.w * 0.52) if step.with_code else min(500, area.w * 0.45)
        rect, panel = board_and_panel(area, narrowest, aspect_of(picture))
        explained = step.explained()
        room, details = panel.h - GAP - self._words_height(step, panel.w), []
        if step.with_frontier:
            rect.h = panel.h
            details = frontier_card(rect, explained, BACK_ROW)
        if step.with_code:
            smallest = BACK_ROW
            if (
                self.workspace.page.h < LOW
            ):  # smaller type, or the loops that a step speaks of would be out of view
                room, smallest = room + 0.2 * self._words_height(step, panel.w), 13
            details += code_card(cut_bottom(panel, max(room, 150), GAP), explained, smallest)
        elif step.step.show == "layers" or shows_tree(picture):
            below = cut_bottom(panel, min(max(room, 190), 340), GAP)
            details += [card(below), layers_pane(inset(below, 20, 12), explained)]
        inner, switch = inset(panel, 22, 16), self._switch()
        foot = switch.widgets(cut_bottom(inner, show_switch.HEIGHT, gap=8)) if switch else []
        words = self._words(inner, self._telling(step) + self._asking(step), step)
        return [self.board.answer_board(rect, picture), *details, card(panel), *words, *foot, *bottom]

    def _bar(self, rect: Rect) -> list[Widget]:
        run, row = self.run, inset(rect, 20, 13)
        leave, back, again, forward = self._turning()
        right = [
            Button(cut_right(row, 160, gap=10), forward, kind="primary"),
            Button(cut_right(row, 134, gap=10), again),
            Button(cut_right(row, 70, gap=20), back),
        ]
        left: list[Widget] = [Button(cut_left(row, 108, gap=10), leave)]
        closer, switch = cut_left(row, 168, gap=20), self._switch()
        if not run.current.race and not run.finished:  # in a race, each lane has its own
            left.append(Button(closer, explore_command(self.explore, run.current.bookmark)))
        elif switch:
            left.append(switch.dropdown(closer, self.workspace))
        number, steps = run.index + 1, len(run.lesson.steps)
        share = progress(cut_bottom(row, 8, gap=4), number / steps)
        count = label(cut_right(row, 70, gap=6), f"{number} of {steps}", NOTE, "right")
        title = [label(row, run.lesson.title, Style(16, Font.SEMIBOLD))] if row.w > 200 else []
        return [bar(rect), *title, count, share, *left, *right[::-1]]

    def _telling(self, step: StepRun) -> list[Paragraph]:
        markup = step.step.has_markup
        return paragraphs(step.title, markup, HEADLINE._replace(size=30), 2) + paragraphs(
            step.text, markup, TEXT, 9
        )

    def _asking(self, step: StepRun) -> list[Paragraph]:
        markup = step.step.has_markup
        question = paragraphs(step.question, markup, QUESTION, 16)
        if step.outcome is None:
            remark = step.challenge.remark if step.challenge else ""
            return question + paragraphs(remark, False, TEXT._replace(role="bad"), 8)
        style = QUESTION._replace(role="bad" if step.outcome is Outcome.WRONG else "good")
        # After our English, the parts of a choice that reads leftwards would stand in the wrong order.
        between = "\n" if any(map(reads_leftwards, step.feedback)) else " "
        verdict = between.join(
            [" ".join([VERDICTS[step.outcome], *step.feedback[:-1]]), *step.feedback[-1:]]
        ).strip()
        return question + paragraphs(verdict, markup, style, 8) + paragraphs(step.after, markup, TEXT, 8)

    def _choices(self, step: StepRun) -> list[list[Paragraph]]:
        return [paragraphs(it, step.step.has_markup, CHOICE, 0) for it in step.choices if step.asking]

    def _answer_height(self, step: StepRun, width: float) -> float:
        """Of the field for a number, or of the choices."""
        places = choice_places(self._choices(step), width)
        return places[-1].bottom + 12 if places else 50 * step.wants_number

    def _words_height(self, step: StepRun, width: float) -> float:
        controls = self._answer_height(step, width - 44) + (show_switch.HEIGHT + 8 if self._switch() else 2)
        return prose_height(self._telling(step) + self._asking(step), width - 44) + 32 + controls

    def _words(self, rect: Rect, text: list[Paragraph], step: StepRun) -> list[Widget]:
        """The paragraphs, and right under them the field for a number, or the choices."""
        if not (below := self._answer_height(step, rect.w)):
            return [prose(rect, text)]
        widgets = [
            prose(cut_top(rect, max(0, min(prose_height(text, rect.w), rect.h - below)), gap=10), text)
        ]
        choices = self._choices(step)
        for number, (words, place) in enumerate(zip(choices, choice_places(choices, rect.w), strict=True), 1):
            command = Command(
                f"choice-{number}", f"Answer {number}", partial(step.choose, number), (str(number),)
            )
            widgets.append(Choice(place.move(rect.x, rect.y), command, words))
        if step.wants_number:
            command = Command("answer", "Your answer", keys=("A",))
            field = Field(cut_top(cut_left(rect, 200), 38), command, step.typed, step.type, live=True)
            field.placeholder, field.takes_digits = "Type a number", True
            widgets.append(field)
        return widgets

    def _explore(self, lane: Lane) -> None:
        self.explore(lane.bookmark(self.run.current.show))

    def _race(self, area: Rect, step: StepRun, race: Race) -> list[Widget]:
        """Two boards, and the words in a strip below them."""
        is_low = (
            self.workspace.page.h < LOW
        )  # the words shrink then, as the boards would be too small to read
        told = min(prose_height(self._telling(step), area.w - 44) + 24, area.h * (0.25 if is_low else 0.35))
        half = (area.w - 88) / 2
        asked = prose_height(self._asking(step), half) * (0.7 if is_low else 1)
        asked = min(asked + self._answer_height(step, half) + 24, area.h * 0.45)
        least = max(176, area.h * 0.3)
        if is_low:
            least = min(least, max(130, prose_height(self._telling(step), half) * 0.7 + 24))
        strip = cut_bottom(area, max(least, asked) if step.step.ask else told, gap=10)
        widgets = [card(strip)]
        judged = differ_in_quality(race.scene, (lane.search for lane in race.lanes))
        for rect, place, lane in zip(columns(area, 2, GAP), PLACES, race.lanes, strict=True):
            name = partial(label, text=lane.search.label, style=name_style(lane.search))
            widgets += lane_card(
                rect, place, name, self.board, lane.picture(step.show), lane, self._explore, judged
            )
        parts = columns(inset(strip, 22, 12), 2 if step.step.ask else 1, gap=44)
        widgets.append(prose(parts[0], self._telling(step)))
        return widgets + (self._words(parts[1], self._asking(step), step) if step.step.ask else [])

    def _farewell(self, area: Rect) -> list[Widget]:
        rect, results = centred(area, 660, 260), self.run.results
        right, tried = sum(results.values()), len(results)
        score = f"Right at the first try: {right} of the {tried} you answered." if tried else ""
        text = [
            Paragraph("That’s the lesson", HEADLINE),
            Paragraph(self.run.lesson.title, QUESTION, 8),
            Paragraph(self.run.lesson.summary, TEXT, 4),
            Paragraph(score, TEXT, 8),
        ]
        return [card(rect), prose(inset(rect, 30, 26), text)]
