"""The Export menu: what the tab on screen can be made into."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from explorer.errors import InputError
from explorer.features.club.page import set_page
from explorer.features.sharing.ui.export_forms import ExportForms
from explorer.features.sharing.ui.worksheet_forms import ask_for_exam, ask_for_worksheet, ask_to_print
from explorer.puzzles.answer import Vetting
from explorer.puzzles.puzzle import PuzzleSet
from explorer.ui.controls.file_dialogs import FileDialogs
from explorer.ui.controls.tab import Tab
from explorer.ui.controls.workspace import Workspace
from explorer.ui.dialogs import Question
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import Command
from explorer.words import as_sentence, say

with when_first_used():
    from explorer.app import live_form


def _if_solvable(workspace: Workspace, use: Callable[[PuzzleSet], None], puzzle_set: PuzzleSet) -> None:
    """A puzzle that cannot be solved is never handed out."""
    vetting = Vetting(puzzle_set.puzzles)

    def vetted() -> None:
        numbered = enumerate(puzzle_set.puzzles, 1)
        good = tuple(puzzle for number, puzzle in numbered if number not in vetting.faults)
        if not vetting.faults:
            use(puzzle_set)
        elif not good:
            raise InputError(vetting.account)
        else:
            text = f"{as_sentence(vetting.account)} The others will get new numbers, in this copy only."
            words = say("Go on with the {good:other puzzle|other # puzzles}", good=len(good))
            go_on = Command("go-on", words, partial(use, replace(puzzle_set, puzzles=good)))
            workspace.dialogs.append(Question("Some puzzles cannot be solved", text, [go_on]))

    workspace.work_on("Checking the puzzles", vetting.work, vetted)


def print_set(workspace: Workspace, files: FileDialogs, puzzle_set: PuzzleSet) -> None:
    _if_solvable(workspace, partial(ask_to_print, workspace, files), puzzle_set)


def _share_set(workspace: Workspace, forms: ExportForms, puzzle_set: PuzzleSet) -> None:
    set_page(puzzle_set)  # it refuses a set that is too large with no search
    _if_solvable(workspace, lambda solvable: forms.page(set_page(solvable)), puzzle_set)


def export_commands(workspace: Workspace, files: FileDialogs, tab: Tab) -> list[Command]:
    forms = ExportForms(workspace, files, tab)
    picture = Command("export-png", "Picture of this position (PNG, SVG, PDF)…", forms.picture)
    if tab.puzzle_set:
        has_film, has_puzzles = bool(tab.slide().film), bool(tab.puzzle_set.puzzles)
        printing = partial(tab.with_set, partial(print_set, workspace, files))
        sharing = partial(tab.with_set, partial(_share_set, workspace, forms))
        return [
            picture,
            Command("export-gif", "Animation of the answer (GIF)…", forms.animation, enabled=has_film),
            Command("export-pdf", "This set, to print (PDF)…", printing, enabled=has_puzzles),
            Command("export-page", "This set, for any phone (HTML, SCORM)…", sharing, enabled=has_puzzles),
        ]
    made_up, own = "Worksheet to print (PDF)…", "Questions on this scene (PDF)…"
    if tab.scene.own_graph:
        made_up, own = "Worksheet of made-up graphs (PDF)…", "Worksheet of this graph (PDF)…"
    exam = partial(ask_for_exam, workspace, files, tab.scene)

    def ask_for_live() -> None:
        live_form.ask_for_live_page(workspace, files, tab)

    page = Command("export-page", tab.page_label, lambda: forms.page(tab.page()))
    return [
        picture,
        Command("export-gif", "Animation of the search (GIF)…", forms.animation),
        Command("export-pdf", made_up, partial(ask_for_worksheet, workspace, files)),
        Command("export-exam", own, exam, enabled=bool(tab.scene.start)),
        *([page] if tab.page_label else []),
        Command("export-live", "The explorer itself, for any browser (HTML)…", ask_for_live),
    ]
