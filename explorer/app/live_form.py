"""The form for a live page: the explorer itself, for students' own devices."""

from pathlib import Path

from explorer.formats.stems import title_stem
from explorer.live.address import COMPARE, Address
from explorer.live.export.assignment import coding_for
from explorer.live.export.runtime import is_kept
from explorer.live.export.writing import LivePage, write_live_page
from explorer.programs.assignments.opening import ready_folders
from explorer.solver.searches import SEARCHES
from explorer.ui.controls.file_dialogs import FileDialogs, Saving
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.workspace import Workspace
from explorer.ui.form import ChoiceRow, Form

TITLE = "Export the explorer"
NOTE = (
    "One file of 13 MB, in which students tap their own squares and run their own Python. "
    "It needs no internet, and opens on this scene or on an assignment. Only the assignment’s "
    "statement, starter and samples go into the file."
)
FETCHING = "The first export fetches Python for browsers, so it needs the internet."
NONE, FOLDER = "", "/"  # which no ready assignment is called


def _opening(workspace: Workspace, tab: Tab) -> Address:
    bookmark = tab.bookmark()
    scene = bookmark.scene if bookmark else workspace.editor.scene
    search = (bookmark and bookmark.search) or SEARCHES[scene.search]
    if bookmark and bookmark.rival:
        return Address(scene, SEARCHES[scene.search], COMPARE, (bookmark.rival, search))
    return Address(scene, search)


def ask_for_live_page(workspace: Workspace, files: FileDialogs, tab: Tab) -> None:
    page, has_runtime = (
        LivePage(_opening(workspace, tab), coding_for(None), extras=workspace.extras),
        is_kept(),
    )
    page.check()
    dark = ChoiceRow("Theme", workspace.settings.dark, {False: "Light", True: "Dark"})
    ready = {name: name.partition("-")[0].capitalize() for name in ready_folders()}
    assignment = ChoiceRow("Assignment", NONE, {NONE: "None", **ready, FOLDER: "A folder…"})

    def choose_place(name: str | Path) -> None:
        chosen = page._replace(coding=coding_for(str(name) or None), is_dark=dark.value)

        def write(path: Path) -> Saving:
            activity = "Making the page" if has_runtime else "Fetching Python for browsers"
            return Saving(
                f"Saved {path}. Open it in a browser to try it.", activity, write_live_page(path, chosen)
            )

        files.ask_where(TITLE, f"{title_stem(chosen.coding.title or 'knight explorer')}.html", write)

    def go_on() -> None:
        if assignment.value == FOLDER:
            files.ask_for("Choose the assignment’s folder", (), choose_place)
        else:
            choose_place(assignment.value and ready_folders()[assignment.value])

    note = NOTE if has_runtime else f"{NOTE} {FETCHING}"
    workspace.dialogs.append(Form(TITLE, note, [dark, assignment], "Next…", go_on))
