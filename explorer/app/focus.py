"""Routes the pointer and the keys to a list of widgets, and keeps the focus."""

from math import dist

from explorer.ui.clipboard import clipboard
from explorer.ui.field import Field
from explorer.ui.widgets import Command, State, Widget
from explorer.view.rect import Point

TIP_DELAY = 0.55  # seconds


class Input:
    """Widgets are made anew all the time, so the focused one and the held one are kept by id."""

    def __init__(self) -> None:
        self.widgets: list[Widget] = []
        self.focus = self.held = ""
        self._lender = ""  # the widget that gets the focus back from a field
        self.pointer: Point | None = None
        self.pointing = True  # not after a key: a parked mouse must leave no marks on the projector
        self.by_keyboard = False  # whether the keys were used last, so that the focus should show
        self.rest = 0.0  # seconds for which the pointer or the focus has stayed on one widget
        self._last_press: tuple[Point, str] = (0, 0), ""

    def take(self, widgets: list[Widget]) -> None:
        earlier, self.widgets = self.focused, widgets
        if earlier and self.focused:
            self.focused.inherit(earlier)

    def with_id(self, id: str) -> Widget | None:
        return next((widget for widget in self.widgets if id and widget.id == id), None)

    @property
    def focused(self) -> Widget | None:
        return self.with_id(self.focus)

    @property
    def field(self) -> Field | None:
        """The one that is being typed in."""
        focused = self.focused
        return focused if isinstance(focused, Field) else None

    @property
    def _shown_focus(self) -> Widget | None:
        """After a click, only a field shows that it has the focus."""
        return self.focused if self.by_keyboard else self.field

    @property
    def hot(self) -> Widget | None:
        """The control under the pointer."""
        for widget in reversed(self.widgets) if self.pointer else ():
            if widget.command and self.pointer and widget.rect.holds(self.pointer):
                return widget
        return None

    @property
    def _pointed_at(self) -> Widget | None:
        return self.hot if self.pointing else None

    def states(self) -> dict[Widget | None, State]:
        hot, focused = self.with_id(self.held) or self._pointed_at, self._shown_focus
        return {at: State(self.pointer if at is hot else None, at is focused) for at in (hot, focused)}

    def tip(self) -> tuple[Widget, str] | None:
        widget = self.focused if self.by_keyboard else self._pointed_at
        if widget and self.rest >= TIP_DELAY and not self.held:
            return widget, widget.tip(self.states()[widget])
        return None

    def set_focus(self, id: str) -> None:
        """Leaving a field submits it. If that fails the focus moves all the same, and the text goes back."""
        leaving, moves = self.focused, id != self.focus
        self.focus, self.rest, self._lender = id, 0.0, ""
        if moves and isinstance(leaving, Field):
            leaving.commit()

    def lend_focus(self, text: str) -> None:
        """Give it to the field, if any, that takes such text wherever it is typed."""
        for widget in self.widgets:
            if isinstance(widget, Field) and widget.takes and widget.takes(text[0]):
                self.focus, self._lender = widget.id, self.focus

    def move_focus(self, direction: int) -> None:
        ids = [widget.id for widget in self.widgets if widget.enabled or widget is self.focused]
        if ids:
            outside = -1 if direction > 0 else 0
            at = ids.index(self.focus) if self.focused else outside
            self.set_focus(ids[(at + direction) % len(ids)])

    def move(self, pointer: Point | None) -> bool:
        """Follow the pointer, and return whether that changed anything on screen."""
        before = self._under_pointer() if self.pointing else None
        self.pointer, self.pointing = pointer, True
        if pointer and (held := self.with_id(self.held)):
            held.drag(pointer)
            return True
        if self._under_pointer() == before:
            return False
        self.rest, self.by_keyboard = 0.0, False
        return True

    def _under_pointer(self) -> object:
        hot = self.hot
        return hot and self.pointer and (hot.id, hot.part_at(self.pointer))

    def is_stray(self, point: Point) -> bool:
        """Return whether a double click's second half would undo the first, or hit what has just appeared."""
        where, id = self._last_press
        return dist(point, where) < 4 and bool(self.hot and (self.hot.id != id or self.hot.single_clicks))

    def press(self, button: int) -> None:
        hot = self.hot
        if hot and hot.enabled and self.pointer:
            self.held, self.rest = hot.id, -60.0  # no tooltip for what has just been used
            self._last_press, self.pointing = (self.pointer, hot.id), True
            hot.press(self.pointer, button)

    def release(self) -> None:
        held, self.held = self.with_id(self.held), ""
        if held:
            held.release()

    def repeats(self, key: str, commands: list[Command]) -> bool:
        """Return whether holding this key down should do its job again. A switch would only flicker."""
        focused = self._shown_focus
        if key in ("Tab", "Shift+Tab") or (focused and key in focused.repeating_keys):
            return True
        offered = [widget.command for widget in self.widgets if widget.command] + commands
        answering = (command for command in offered if command.enabled and key in command.keys)
        return next((command.repeats for command in answering), False)

    def key(self, key: str, commands: list[Command]) -> None:
        """Offer a key to the focused widget, then to the others on screen, then to the commands off it."""
        focused = self.focused
        if key in ("Tab", "Shift+Tab"):
            self.by_keyboard = True
            self.move_focus(1 if key == "Tab" else -1)
        elif isinstance(focused, Field) and self._field_key(focused, key):
            pass
        elif not (focused and self.by_keyboard and not isinstance(focused, Field) and focused.key(key)):
            self._shortcut(key, commands)

    def _field_key(self, field: Field, key: str) -> bool:
        if key == "Ctrl+V":
            field.type(clipboard())
        elif key in ("Enter", "Esc") and field.enter_leaves:
            if key == "Enter":
                field.commit()
            self.focus, self._lender = self._lender, ""
        else:
            return field.key(key)
        return True

    def _shortcut(self, key: str, commands: list[Command]) -> None:
        for widget in self.widgets:
            if widget.answers_to(key):
                if widget.takes_focus:
                    self.by_keyboard = True
                    self.set_focus(widget.id)
                widget.activate()
                return
        for command in commands:
            if command.enabled and key in command.keys:
                if command.run:
                    command.run()
                return
