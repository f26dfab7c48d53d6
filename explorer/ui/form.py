"""A dialog of a few labelled entries."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pygame import FRect

from explorer.errors import InputError, quoted
from explorer.ui.canvas import BODY, NOTE, Paragraph, prose_height
from explorer.ui.dialogs import Dialog
from explorer.ui.field import Field
from explorer.ui.layout import cut_left, cut_top
from explorer.ui.widgets import Command, Widget, label, prose, segments

WIDTH, ROW, GAP = 540, 36, 9


@dataclass
class Entry:
    label: str
    value: str
    choices: tuple[str, ...] = ()  # a switch if there are any, and else a text field

    def set(self, value: str) -> None:
        self.value = value

    @property
    def number(self) -> int:
        text = self.value.strip()
        if not text.isdecimal():
            raise InputError(f"{self.label} must be a whole number, not {quoted(self.value)}")
        return int(text)


class Form(Dialog):
    shows_errors = True

    def __init__(
        self, title: str, note: str, entries: list[Entry], action: str, run: Callable[[], object]
    ) -> None:
        super().__init__()
        self.title, self.note, self.entries = title, [Paragraph(note, NOTE)], entries
        self.action, self._run = action, run
        self.first_focus = entries[0].label

    def _submit(self) -> None:
        self._run()
        self.close()

    def widgets(self, page: FRect) -> list[Widget]:
        note_height = prose_height(self.note, WIDTH)
        size = WIDTH, note_height + (ROW + GAP) * len(self.entries) + 4
        body, widgets, after = self.frame(
            page, self.title, size, Command(self.action, self._submit, ("Enter",))
        )
        widgets.append(prose(cut_top(body, note_height, gap=12), self.note))
        for entry in self.entries:
            row = cut_top(body, ROW, GAP)
            widgets.append(label(cut_left(row, 150 if len(self.entries) > 1 else 56), entry.label, BODY))
            if entry.choices:
                choices = {
                    text: Command(
                        f"{entry.label}: {text}", partial(entry.set, text), checked=text == entry.value
                    )
                    for text in entry.choices
                }
                widgets += segments(row, choices)
            else:
                widgets.append(Field(row, Command(entry.label), entry.value, entry.set, live=True))
        return widgets + after
