"""One step of a lesson on screen: its board, its words and its question."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from explorer.features.lessons.run import VERDICTS, LessonRun, Outcome, StepRun
from explorer.features.lessons.text import Layout, blocks
from explorer.playback.race import Lane, Race, differ_in_quality
from explorer.ui.controls import show_switch
from explorer.ui.controls.board_control import AnsweringControl
from explorer.ui.controls.lanes import PLACES, lane_card, name_style
from explorer.ui.controls.panes import TableScroll, code_card, frontier_card, layers_pane
from explorer.ui.controls.show_switch import ShowSwitch
from explorer.ui.controls.tab import OpenInExplore, explore_command
from explorer.ui.controls.workspace import Workspace
from explorer.ui.field import Field
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.layout import board_and_panel
from explorer.ui.widgets import RADIUS, Button, Command, State, Widget, bar, card, label, progress, prose
from explorer.view.drawing import Drawing
from explorer.view.panes import BACK_ROW, aspect_of, shows_tree
from explorer.view.rect import GAP, Rect, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset
from explorer.view.scripts import has_leftward
from explorer.view.text import BODY, CODE_MARK, HEADLINE, NOTE, Font, Paragraph, Style
from explorer.view.theme import mix

HEADING, TEXT, CHOICE = HEADLINE._replace(size=30), BODY._replace(size=23), BODY._replace(size=20)
QUESTION = TEXT._replace(font=Font.SEMIBOLD)
VERDICT_STYLES = {Outcome.RIGHT: QUESTION._replace(role="good"), Outcome.WRONG: QUESTION._replace(role="bad")}
LOW = 700  # the height of a page on which the words give way
ONWARD_KEYS = ("PageDown", "Right", "Space", "Enter")
NUMBER, BETWEEN = 40, 7  # the room for a choice's number, and between two choices


def paragraphs(text: str, has_markup: bool, style: Style, gap: float) -> list[Paragraph]:
    """Return a lesson's text set in type. The lines of code and the items of a list stand closer."""
    found, before = [], Layout.PARAGRAPH
    for layout, spans, bullet in blocks(text, has_markup):
        words, goes_on = CODE_MARK.join(spans), layout is before
        if layout is Layout.CODE:
            indent, code = 0.5 + 0.3 * (len(words) - len(words.lstrip())), Style(style.size * 0.88)
            found.append(Paragraph(words.lstrip(), code, 0 if goes_on else gap, indent, is_code=True))
        elif layout is Layout.ITEM:
            found.append(Paragraph(words, style, 3 if goes_on else gap, 1.2, bullet))
        else:
            found.append(Paragraph(words, style, gap))
        before = layout
    return found


class Choice(Widget):
    single_clicks = True

    def __init__(self, rect: Rect, number: int, words: list[Paragraph], step: StepRun) -> None:
        self.digit, self.words, choose = str(number), words, partial(step.choose, number)
        super().__init__(rect, Command(f"choice-{number}", f"Answer {number}", choose, (self.digit,)))

    def tip(self, state: State) -> str:
        return ""  # it shows its key, and a tip would cover the next one

    def draw(self, drawing: Drawing, state: State) -> None:
        theme, inner = drawing.theme, inset(self.rect, 8, 4)
        drawing.box(self.rect, mix(theme.card, theme.ink, 0.07 * bool(state.pointer)), RADIUS, theme.outline)
        key = centred(cut_left(inner, 26, gap=NUMBER - 32), 26, 26)
        drawing.box(key, theme.ink, 13)
        drawing.text(self.digit, key, Style(17, Font.BOLD), "centre", theme.card)
        drawing.prose(self.words, centred(inner, inner.w, min(inner.h, prose_height(self.words, inner.w))))
        super().draw(drawing, state)


def choice_places(choices: list[list[Paragraph]], width: float) -> list[Rect]:
    """Return their places from the origin: side by side if each fits a line, and else one under another."""
    room = width / max(1, len(choices)) - BETWEEN - NUMBER - 16
    if choices and all(text_width(words[0].text, CHOICE) <= room for words in choices):
        return columns(Rect(0, 0, width, 42), len(choices), BETWEEN)
    rest = Rect(0, 0, width, 0)
    return [cut_top(rest, prose_height(words, width - NUMBER - 10) + 12, BETWEEN) for words in choices]


@dataclass
class LessonPanel:
    workspace: Workspace
    board: AnsweringControl
    run: LessonRun
    leave: Callable[[], None]
    explore: OpenInExplore
    table: TableScroll

    @property
    def step(self) -> StepRun:
        return self.run.current

    @property
    def _is_low(self) -> bool:
        return self.workspace.page.h < LOW

    def _onward(self) -> Command:
        run, step = self.run, self.step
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
        """Return the Show switch, but not while a question waits, whose answer it could give away."""
        step = self.step
        if self.run.finished or step.asking or not step.shows_a_search:
            return None
        return ShowSwitch(step.show, step.choose_show, step.routes)

    def keys(self) -> list[Command]:
        step, commands = self.step, self._turning()
        if step.race:
            pause = Command("pause-race", "Pause the race", step.race.toggle, ("P",), not step.asking)
            commands.append(pause)
        return [*commands, *switch.keys()] if (switch := self._switch()) else commands

    def widgets(self, area: Rect) -> list[Widget]:
        step, bottom = self.step, self._bar(cut_bottom(area, 64))
        if self.run.finished:
            return self._farewell(area) + bottom
        if step.race:
            return self._race(inset(area, 20, 12), step.race) + bottom
        (picture,) = step.pictures()
        rect, panel = board_and_panel(area, self._narrowest_panel(area), aspect_of(picture))
        explained = step.explained()
        words_height = self._words_height(panel.w)
        room, details = panel.h - GAP - words_height, []
        if step.with_frontier:
            rect.h = panel.h
            details = frontier_card(rect, explained, BACK_ROW)
        if step.with_code:
            smallest = BACK_ROW
            if self._is_low:  # smaller type, or the loops that a step speaks of would be out of view
                room, smallest = room + 0.2 * words_height, 13
            details += code_card(cut_bottom(panel, max(room, 150), GAP), explained, smallest)
        elif step.with_table:
            below = cut_bottom(panel, min(max(room, 236), 0.55 * panel.h), GAP)
            details += [card(below), self.table.pane(inset(below, 20, 10), explained)]
        elif step.step.show == "layers" or shows_tree(picture):
            below = cut_bottom(panel, min(max(room, 190), 340), GAP)
            details += [card(below), layers_pane(inset(below, 20, 12), explained)]
        backing = []
        if picture.scene.own_graph:
            rect.h -= 0 if step.with_frontier else 12
            backing, rect = [card(rect)], inset(rect, 8, 8)
        inner, switch = inset(panel, 22, 16), self._switch()
        foot = switch.widgets(cut_bottom(inner, show_switch.HEIGHT, gap=8)) if switch else []
        words = self._words(inner, self._telling() + self._asking())
        return [
            *backing,
            self.board.answer_board(rect, picture),
            *details,
            card(panel),
            *words,
            *foot,
            *bottom,
        ]

    def _narrowest_panel(self, area: Rect) -> float:
        if self.step.with_code:
            return min(640, area.w * 0.52)
        is_tall = area.w < 1.6 * area.h and not self._is_low  # so the words can take more lines
        return 370 if is_tall and not self.step.with_table else min(500, area.w * 0.45)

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

    def _set(self, text: str, style: Style, gap: float) -> list[Paragraph]:
        return paragraphs(text, self.step.step.has_markup, style, gap)

    def _telling(self) -> list[Paragraph]:
        return self._set(self.step.title, HEADING, 2) + self._set(self.step.text, TEXT, 9)

    def _asking(self) -> list[Paragraph]:
        """Return the question, and whatever has been said of the answer."""
        step, question = self.step, self._set(self.step.question, QUESTION, 16)
        if step.outcome is None:
            remark = step.challenge.remark if step.challenge else ""
            return question + paragraphs(remark, False, TEXT._replace(role="bad"), 8)
        style = VERDICT_STYLES.get(step.outcome, QUESTION)
        if step.marking:  # several sentences in bold red would read as a scolding
            heading = paragraphs(VERDICTS[step.outcome], False, style, 8)
            reasons = paragraphs(" ".join(step.feedback), False, TEXT, 8)
            return question + heading + reasons + self._set(step.after, TEXT, 8)
        # After our English, the parts of a choice that reads leftwards would stand in the wrong order.
        between = "\n" if any(map(has_leftward, step.feedback)) else " "
        opening = " ".join([VERDICTS[step.outcome], *step.feedback[:-1]])
        verdict = between.join([opening, *step.feedback[-1:]]).strip()
        return question + self._set(verdict, style, 8) + self._set(step.after, TEXT, 8)

    def _choices(self) -> list[list[Paragraph]]:
        return [self._set(choice, CHOICE, 0) for choice in self.step.choices if self.step.asking]

    def _answer_height(self, width: float) -> float:
        """Return the height of the field for a number, or of the choices."""
        places = choice_places(self._choices(), width)
        return places[-1].bottom + 12 if places else 50 * self.step.wants_number

    def _words_height(self, width: float) -> float:
        controls = self._answer_height(width - 44) + (show_switch.HEIGHT + 8 if self._switch() else 2)
        return prose_height(self._telling() + self._asking(), width - 44) + 32 + controls

    def _words(self, rect: Rect, text: list[Paragraph]) -> list[Widget]:
        """Return the paragraphs, and right under them the field for a number, or the choices."""
        if not (below := self._answer_height(rect.w)):
            return [prose(rect, text)]
        step, choices, height = self.step, self._choices(), min(prose_height(text, rect.w), rect.h - below)
        widgets = [prose(cut_top(rect, max(0, height), gap=10), text)]
        for number, (words, place) in enumerate(zip(choices, choice_places(choices, rect.w), strict=True), 1):
            widgets.append(Choice(place.move(rect.x, rect.y), number, words, step))
        if step.wants_number:
            command = Command("answer", "Your answer", keys=("A",))
            field = Field(cut_top(cut_left(rect, 200), 38), command, step.typed, step.type, live=True)
            field.placeholder, field.takes = (
                "Type a number",
                lambda letter: letter.isdecimal() or (step.is_exact and letter in ".,"),
            )
            widgets.append(field)
        return widgets

    def _explore(self, lane: Lane) -> None:
        self.explore(lane.bookmark(self.step.show))

    def _strip_height(self, area: Rect) -> float:
        """Return the height of the words under a race. On a low page they shrink, to spare the boards."""
        telling, half = self._telling(), (area.w - 88) / 2
        if not self.step.step.ask:
            return min(prose_height(telling, area.w - 44) + 24, area.h * (0.25 if self._is_low else 0.35))
        asked, least = prose_height(self._asking(), half), max(176, area.h * 0.24)
        if self._is_low:
            asked, least = 0.7 * asked, min(least, max(130, prose_height(telling, half) * 0.7 + 24))
        return max(least, min(asked + self._answer_height(half) + 24, area.h * 0.45))

    def _race(self, area: Rect, race: Race) -> list[Widget]:
        """Return two boards, and the words in a strip below them."""
        step, strip = self.step, cut_bottom(area, self._strip_height(area), gap=10)
        widgets = [card(strip)]
        judged = differ_in_quality(race.scene, (lane.search for lane in race.lanes))
        for rect, place, lane in zip(columns(area, 2, GAP), PLACES, race.lanes, strict=True):
            name = partial(label, text=lane.search.label, style=name_style(lane.search))
            picture = lane.picture(step.show)
            widgets += lane_card(rect, place, name, self.board, picture, lane, self._explore, judged)
        parts = columns(inset(strip, 22, 12), 2 if step.step.ask else 1, gap=44)
        widgets.append(prose(parts[0], self._telling()))
        return widgets + (self._words(parts[1], self._asking()) if step.step.ask else [])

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
