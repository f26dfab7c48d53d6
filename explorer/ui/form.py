"""A dialog of a few labelled rows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from explorer.errors import InputError, quoted
from explorer.ui.dialogs import Dialog
from explorer.ui.field import Field
from explorer.ui.fonts import prose_height
from explorer.ui.widgets import Button, Command, Widget, label, one_of, prose, segments
from explorer.view.rect import Rect, columns, cut_left, cut_top
from explorer.view.text import BODY, NOTE, Paragraph

WIDTH, ROW, GAP = 600, 36, 9
Value = TypeVar("Value")


def _commands(id: str, label: str, texts: Mapping[Value, str]) -> dict[Value, Command]:
    return {
        value: Command(f"{id}-{number}", f"{label}: {text}", short=text)
        for number, (value, text) in enumerate(texts.items())
    }


@dataclass
class TextRow:
    label: str
    text: str

    def type(self, text: str) -> None:
        self.text = text

    @property
    def number(self) -> int:
        if not self.text.strip().isdecimal():
            raise InputError(f"{self.label} must be a whole number, not {quoted(self.text)}")
        return int(self.text)

    def widgets(self, rect: Rect, id: str) -> list[Widget]:
        return [Field(rect, Command(id, self.label), self.text, self.type, live=True)]


@dataclass
class ChoiceRow(Generic[Value]):
    label: str
    value: Value
    texts: Mapping[Value, str]
    on_change: Callable[[Value], None] | None = None

    def choose(self, value: Value) -> None:
        self.value = value
        if self.on_change:
            self.on_change(value)

    def widgets(self, rect: Rect, id: str) -> list[Widget]:
        return segments(rect, one_of(_commands(id, self.label, self.texts), self.value, self.choose))


@dataclass
class TicksRow(Generic[Value]):
    """A row in which any number of the choices can be ticked."""

    label: str
    values: set[Value]
    texts: Mapping[Value, str]

    def toggle(self, value: Value) -> None:
        self.values ^= {value}

    def widgets(self, rect: Rect, id: str) -> list[Widget]:
        buttons: list[Widget] = []
        commands = _commands(id, self.label, self.texts)
        for place, (value, command) in zip(columns(rect, len(commands), 6), commands.items(), strict=True):
            if value in self.values:
                command = command._replace(checked=True, short=f"✓ {command.short}")
            buttons.append(Button(place, command._replace(run=partial(self.toggle, value))))
        return buttons


class Form(Dialog):
    shows_errors = True

    def __init__(
        self,
        title: str,
        note: str,
        rows: Sequence[TextRow | ChoiceRow[Any] | TicksRow[Any]],
        action: str,
        run: Callable[[], object],
    ) -> None:
        super().__init__()
        self.title, self.note, self.rows = title, [Paragraph(note, NOTE)], rows
        self.action, self._run = action, run
        self.first_focus = "row-0"

    def _submit(self) -> None:
        self._run()
        self.close()

    def widgets(self, page: Rect) -> list[Widget]:
        note_height = prose_height(self.note, WIDTH)
        size = WIDTH, note_height + (ROW + GAP) * len(self.rows) + 4
        submit = Command("submit", self.action, self._submit, ("Enter",))
        body, widgets, after = self.frame(page, self.title, size, submit)
        widgets.append(prose(cut_top(body, note_height, gap=12), self.note))
        for number, row in enumerate(self.rows):
            rect = cut_top(body, ROW, GAP)
            widgets.append(label(cut_left(rect, 150 if len(self.rows) > 1 else 72), row.label, BODY))
            widgets += row.widgets(rect, f"row-{number}")
        return widgets + after
