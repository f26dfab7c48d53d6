"""How a step's words and its choices are set in type."""

import re

from explorer.features.lessons.text import Kind, blocks
from explorer.ui.fonts import prose_height, text_width
from explorer.ui.widgets import RADIUS, Command, State, Widget
from explorer.view.drawing import Drawing
from explorer.view.rect import Rect, centred, columns, cut_left, cut_top, inset
from explorer.view.text import BODY, CODE_MARK, Font, Paragraph, Style
from explorer.view.theme import mix

CHOICE = BODY._replace(size=20)
NUMBER, BETWEEN = 40, 7  # the room for a choice's number, and between two choices


def paragraphs(text: str, has_markup: bool, style: Style, gap: float) -> list[Paragraph]:
    found, before = [], Kind.PARAGRAPH
    for kind, words, bullet in blocks(text, has_markup):
        if kind is Kind.CODE:
            indent = 0.5 + 0.3 * (len(words) - len(words.lstrip()))
            code = Style(style.size * 0.88)
            found.append(Paragraph(words.lstrip(), code, 0 if before is kind else gap, indent, is_code=True))
        else:
            words = re.sub("`([^`]+)`", rf"{CODE_MARK}\1{CODE_MARK}", words) if has_markup else words
            is_item = kind is Kind.ITEM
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
