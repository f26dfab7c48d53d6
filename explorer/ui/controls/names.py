"""The dropdown in which a child picks a name, in Play and in Lessons."""

from functools import partial

from explorer.puzzles.progress import Club
from explorer.puzzles.records import checked_name
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Confirmation, Question
from explorer.ui.form import ChoiceRow, Form, TextRow
from explorer.ui.widgets import Button, Command, choices
from explorer.view.rect import Rect
from explorer.words import say


def _nameless(club: Club) -> str:
    """Return what has been won with no name, if the child who is picking one may have won it."""
    stars, lessons = sum(club.guest.stars.values()), len(club.guest.lessons)
    if club.name or not (stars or lessons):
        return ""
    if stars:
        return say("{stars:# star was|# stars were} won before anyone picked a name.", stars=stars)
    return say("{lessons:# lesson was|# lessons were} finished before anyone picked a name.", lessons=lessons)


def _ask_for_name(workspace: Workspace) -> None:
    club, name = workspace.club, TextRow("Name", "")
    nameless = _nameless(club)
    mine = ChoiceRow("Was that you?", bool(nameless), {True: "Yes, that was me", False: "No"})
    note, join = f"Your stars are kept under your name. {nameless}", lambda: club.join(name.text, mine.value)
    form = Form("What is your name?", note, [name, mine] if nameless else [name], "That’s me", join)
    workspace.dialogs.append(form)


def _pick(workspace: Workspace, name: str) -> None:
    club = workspace.club
    if not (nameless := _nameless(club)):
        club.choose(name)
        return
    answers = [
        Command("mine", "Yes, that was me", partial(club.choose, name, is_the_guest=True)),
        Command("not-mine", "No, that was somebody else", partial(club.choose, name)),
    ]
    workspace.dialogs.append(Question(f"Was that you, {name}?", nameless, answers))


def ask_to_join(workspace: Workspace, wrong: str, right: str) -> None:
    text = f"The results of {wrong} will join those of {right}, for good. The name {right} stays."
    join = partial(workspace.club.rename, wrong, right)
    workspace.dialogs.append(Confirmation("Are they one child?", text, "Join them", join))


def ask_to_rename(workspace: Workspace, wrong: str) -> None:
    club, typed = workspace.club, TextRow("Name", wrong)

    def rename() -> None:
        other = club.known_as(right := checked_name(typed.text))
        if other and other != wrong:
            ask_to_join(workspace, wrong, other)
        else:
            club.rename(wrong, right)

    form = Form("Correct this name", "Its stars go with it.", [typed], "Correct it", rename)
    workspace.dialogs.append(form)


def name_button(workspace: Workspace, rect: Rect) -> Button:
    club = workspace.club

    def items() -> list[Command]:
        club.refresh()
        names = choices("name", {name: name for name in club.names}, club.name, partial(_pick, workspace))
        new = Command("new-name", "New name…", partial(_ask_for_name, workspace))
        correct = Command("correct-name", "Correct this name…", partial(ask_to_rename, workspace, club.name))
        return [new, *([correct] if club.name else []), *names]

    command = Command("name", "Who is playing?", keys=("N",), short=club.name or "Your name")
    return workspace.menu_button(rect, command, items)
