"""The dropdown in which a child picks a name, in Play and in Lessons."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from explorer.controls.workspace import Workspace
from explorer.ui.form import Form, TextRow
from explorer.ui.widgets import Button, Command


def _ask_for_name(workspace: Workspace) -> None:
    name, note = TextRow("Name", ""), "Your stars are kept under your name."
    workspace.dialogs.append(
        Form("What is your name?", note, [name], "That’s me", lambda: workspace.club.join(name.text))
    )


def name_button(workspace: Workspace, rect: FRect, more: Sequence[Command] = ()) -> Button:
    club = workspace.club

    def items() -> list[Command]:
        club.refresh()
        names = [
            Command(f"name-{name}", name, partial(club.choose, name), checked=name == club.name)
            for name in club.names
        ]
        return [Command("new-name", "New name…", partial(_ask_for_name, workspace)), *more, *names]

    command = Command("name", "Who is playing?", keys=("N",), short=club.name or "Your name")
    return workspace.menu_button(rect, command, items)
