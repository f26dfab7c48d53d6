"""The Export menu: what the tab on screen can be made into."""

from functools import partial

from explorer.controls.file_dialogs import FileDialogs
from explorer.controls.tab import Tab
from explorer.controls.workspace import Workspace
from explorer.features.puzzles.page import set_page
from explorer.features.sharing.form import ExportForms
from explorer.features.worksheets.form import ask_for_exam, ask_for_worksheet, ask_to_print
from explorer.ui.widgets import Command


def export_commands(workspace: Workspace, files: FileDialogs, tab: Tab) -> list[Command]:
    forms = ExportForms(workspace, files, tab)
    picture = Command("export-png", "Picture of this position (PNG)…", forms.picture)
    if tab.puzzle_set:
        has_film, has_puzzles = bool(tab.slide().film), bool(tab.puzzle_set.puzzles)
        printing = partial(tab.with_set, partial(ask_to_print, workspace, files))
        sharing = partial(tab.with_set, lambda puzzle_set: forms.page(set_page(puzzle_set)))
        return [
            picture,
            Command("export-gif", "Animation of the answer (GIF)…", forms.animation, enabled=has_film),
            Command("export-pdf", "This set, to print (PDF)…", printing, enabled=has_puzzles),
            Command("export-page", "This set, for any phone (HTML)…", sharing, enabled=has_puzzles),
        ]
    exam = partial(ask_for_exam, workspace, files, tab.scene)
    page = Command("export-page", tab.page_label, lambda: forms.page(tab.page()))
    return [
        picture,
        Command("export-gif", "Animation of the search (GIF)…", forms.animation),
        Command("export-pdf", "Worksheet to print (PDF)…", partial(ask_for_worksheet, workspace, files)),
        Command("export-exam", "Questions on this scene (PDF)…", exam, enabled=bool(tab.scene.start)),
        *([page] if tab.page_label else []),
    ]
