"""The whole screen as widgets and commands: the tabs, and what the top bar offers in all of them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from explorer.app.header import TOP_BAR, KeySheet, notice_widgets, top_bar
from explorer.app.recent_work import RecentTile, RecentWork
from explorer.board.graph_editor import GraphEditor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.features.explore.ui import ExploreTab
from explorer.formats.fields import within
from explorer.formats.settings import TEXT_SIZES
from explorer.playback.picture import Bookmark
from explorer.solver.searches import named_in_scenes
from explorer.ui.clipboard import clipboard
from explorer.ui.controls.new_scenes import new_scenes
from explorer.ui.controls.tab import PLAY, Tab
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Question
from explorer.ui.loading import when_first_used
from explorer.ui.widgets import Button, Command, Group, Widget, in_group
from explorer.view.rect import Rect, cut_top

with when_first_used():
    from explorer.app import documents, exports
    from explorer.app import files as files_ui
    from explorer.features.club import kept_drafts, making
    from explorer.features.club.ui import maker as maker_ui
    from explorer.features.club.ui import prediction as prediction_ui
    from explorer.features.club.ui import puzzles as puzzles_ui
    from explorer.features.compare import ui as compare_ui
    from explorer.features.lessons import format as lesson_format
    from explorer.features.lessons import homework
    from explorer.features.lessons.ui import tab as lessons_ui
    from explorer.features.marking.ui import form as marking_ui
    from explorer.features.your_code.ui import tab as your_code_ui
    from explorer.formats import doubts, games, kinds, results
    from explorer.formats.graphs import reading as graph_reading
    from explorer.playback import game_reader
    from explorer.programs import source
    from explorer.programs.diagnosis import finding
    from explorer.puzzles import puzzle


class Screen:
    """Explore is there from the start. Each other part is loaded and made when it is first wanted."""

    def __init__(self, workspace: Workspace, recent: RecentWork) -> None:
        self.workspace, self._recent = workspace, recent
        self.explore = ExploreTab(workspace, self._last_scene_tile)
        self.tab: Tab = self.explore
        self._in_play: Tab | None = None  # which of Play's three screens was seen last
        self._on_close: list[Callable[[], object]] = []
        self.blank = False

    @cached_property
    def files(self) -> files_ui.Files:
        return files_ui.Files(self.workspace, self._recent.writer, self)

    @cached_property
    def compare(self) -> compare_ui.CompareTab:
        return compare_ui.CompareTab(self.workspace, self.open_in_explore, lambda: self.explore.state.search)

    @cached_property
    def puzzles(self) -> puzzles_ui.PuzzlesTab:
        doors = puzzles_ui.Doors(
            self.open_in_explore,
            self._make,
            lambda: self.switch(self.prediction),
            partial(self._play, None),
            lambda *named: homework.find_lesson(*named),
        )
        return puzzles_ui.PuzzlesTab(self.workspace, self.files, doors)

    @cached_property
    def maker(self) -> maker_ui.MakerTab:
        def print_set(puzzle_set: puzzle.PuzzleSet) -> None:
            exports.print_set(self.workspace, self.files, puzzle_set)

        return maker_ui.MakerTab(self.workspace, self.files, maker_ui.SetActions(self._play, print_set))

    @cached_property
    def prediction(self) -> prediction_ui.PredictionTab:
        return prediction_ui.PredictionTab(self.workspace, self.open_in_explore, partial(self._play, None))

    @cached_property
    def lessons(self) -> lessons_ui.LessonsTab:
        tab = lessons_ui.LessonsTab(
            self.workspace, self.files, self.open_in_explore, lambda: self.puzzles.show_results()
        )
        self._on_close.append(tab.author.drafts.keep)
        return tab

    @cached_property
    def your_code(self) -> your_code_ui.YourCodeTab:
        tab = your_code_ui.YourCodeTab(self.workspace, self.files, lambda: self.class_form.show())
        self._on_close.append(tab.close)
        return tab

    @cached_property
    def class_form(self) -> marking_ui.ClassForm:
        form = marking_ui.ClassForm(self.workspace, self.files, self._watch)
        self._on_close.append(lambda: form.desk.stop())
        return form

    def _watch(self, program: source.Source, failure: finding.Finding, student: str) -> None:
        self.your_code.state.open_on_failure(program, failure)
        self.your_code.student = student
        self.switch(self.your_code)

    def switch(self, tab: Tab) -> None:
        self.tab.board.cancel()
        self.tab = tab
        if tab.name == PLAY:
            self._in_play = tab
        tab.arrive()

    def _play(self, puzzle_set: puzzle.PuzzleSet | None) -> None:
        """With no set, the puzzles are as they were left, unless their set has been deleted."""
        self.switch(self.puzzles)
        state, sets = self.puzzles.state, self.workspace.sets.all
        if puzzle_set or not (state.is_class_game or state.puzzle_set in sets):
            state.choose_set(puzzle_set or sets[0])

    def _make(self) -> making.Maker:
        self.switch(self.maker)
        return self.maker.state

    def resume(self, kept: kept_drafts.KeptDraft) -> None:
        self.switch(self.maker)
        self.maker.state.resume(kept)

    def _make_of_scene(self) -> None:
        self.maker.state.take_scene(self.workspace.editor.scene)
        self.switch(self.maker)

    def _add_to_lesson(self) -> None:
        if bookmark := self.tab.bookmark():
            self.lessons.author.add(bookmark)

    def close(self) -> None:
        """End whatever runs in the background, and try once more to write what is waiting."""
        self.workspace.club.write_what_waits()
        for stop in self._on_close:
            stop()

    def bring_up(self, document: documents.Document | Path, *, from_file: bool) -> None:
        """Show whatever was opened, dropped or pasted, in the tab that suits it."""
        is_making = self.tab.name == PLAY and isinstance(self.tab, maker_ui.MakerTab)
        match document:
            case Scene() if is_making and not document.own_graph:
                self.maker.state.take_scene(document)
            case Scene():
                self._switch_to_the_scene(is_graph=bool(document.own_graph))
                self.workspace.show_scene(document, from_file)
            case games.GameFile() if is_making:
                self.workspace.game = game_reader.GameReader(document)
                self.maker.choose_from_game()
            case games.GameFile():
                self.workspace.open_games(document)
                self.switch(self.explore)
            case results.Thread():
                self.switch(self.puzzles)
                self.puzzles.show_results().take(document)
            case Path():
                self.class_form.take(document)
            case lesson_format.Lesson():
                self.lessons.open(document, partial(self.switch, self.lessons))
            case source.Source():
                self.your_code.ask_to_run(document, partial(self.switch, self.your_code))
            case doubts.Doubt():
                self._ask_how(document, from_file)
            case doubts.ReadScene():
                self.bring_up(document.scene, from_file=from_file)
                self.workspace.notice = Notice(document.account)
            case puzzle.PuzzleSet():
                self._open_set(document, from_file)
            case judge_file:
                self._switch_to_the_scene()
                self.workspace.show_scenario(judge_file, 0)

    def _switch_to_the_scene(self, is_graph: bool = False) -> None:
        self.switch(self.tab if self.tab.takes_any_scene and not is_graph else self.explore)

    def _open_set(self, opened: puzzle.PuzzleSet, from_file: bool) -> None:
        if from_file and not opened.path:  # the command line spells it out, so it needs no keeping
            self._play(opened)
            return
        listed, earlier = self.workspace.sets.as_listed(opened)
        if listed.title != opened.title:
            text = f"Another set has this title, so here it is called “{listed.title}”."
            self.workspace.notice = Notice(text)
        try:
            if listed != earlier:
                self.workspace.sets.replace(earlier, listed)
        finally:  # it can be played even if it cannot be kept
            self._play(listed)

    def _ask_how(self, doubt: doubts.Doubt[kinds.Boards], from_file: bool) -> None:
        def take(read: Callable[[], kinds.Boards]) -> None:
            self.bring_up(read(), from_file=from_file)

        answers = [
            Command(f"{doubt.option}-{name}", reading.words, partial(take, reading.read))
            for name, reading in doubt.readings.items()
        ]
        self.workspace.dialogs.append(Question(doubt.question, doubt.why, answers))

    def paste(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.strip():
            raise InputError("there is no text to paste: copy some first")
        with within("the pasted text"):
            if self.tab.takes_text(text):
                return
            if (
                self.tab.board.shows_a_graph
                and self.tab.bookmark()
                and (estimates := graph_reading.estimates_in(text))
            ):
                GraphEditor(self.workspace.editor).add_estimates(estimates)
                return
            document = documents.parse_document(text, at_once=False)
        if isinstance(document, Scene):
            document = self.workspace.still_avoiding(document)
        self.bring_up(document, from_file=False)

    def open_in_explore(self, bookmark: Bookmark) -> None:
        scene, editor = bookmark.scene, self.workspace.editor
        if bookmark.search:
            scene = replace(scene, search=named_in_scenes(bookmark.search, scene))
        if replace(editor.scene, search=scene.search) == scene:
            editor.set(scene)  # the same work
        else:
            self.workspace.show_scene(scene, from_file=True)  # a lesson or a seed makes it again
        self.explore.state.take_up(bookmark)
        self.switch(self.explore)

    def present(self, presenting: bool) -> None:
        self.workspace.presenting, self.blank = presenting, False

    def _reopen_command(self) -> Command:
        last, command = self._recent.last, Command("reopen", "Reopen the last scene", keys=("Ctrl+R",))
        if last is None or last.scene == self.workspace.editor.scene:
            return command._replace(enabled=False)
        return command._replace(run=partial(self.bring_up, last.scene, from_file=False))

    def _last_scene_tile(self, rect: Rect) -> Widget | None:
        last, command = self._recent.last, self._reopen_command()
        return RecentTile(rect, command._replace(short=command.label), last) if last and command.run else None

    def _tab_commands(self) -> list[Command]:
        def command(key: str, name: str, tab: Callable[[], Tab]) -> Command:
            is_shown = name == self.tab.name
            return Command(f"tab-{key}", name, lambda: self.switch(tab()), (key,), checked=is_shown)

        return [
            command("1", "Explore", lambda: self.explore),
            command("2", "Compare", lambda: self.compare),
            command("3", PLAY, lambda: self._in_play or self.puzzles),
            command("4", "Lessons", lambda: self.lessons),
            command("5", "Your code", lambda: self.your_code),
        ]

    def _bar_commands(self) -> list[Command]:
        save = "Save the set" if self.tab.puzzle_set else "Save the scene"
        files = [
            Command("new-menu", "New board, maze or graph", self._new, short="New"),
            Command("open", "Open a file", lambda: self.files.ask_to_open(), ("Ctrl+O",), short="Open"),
            Command("save", save, self._save, ("Ctrl+S",), short="Save"),
            Command("export", "Export a picture, page or PDF", self._export, ("Ctrl+E",), short="Export"),
        ]
        window = [
            Command("more", "More options", self._more, ("M",), short="More"),
            Command("keys", "The keys", self._key_sheet, ("?", "F1"), short="?"),
        ]
        return [*in_group(Group.KEEP, files), *in_group(Group.WINDOW, window)]

    def _new_commands(self) -> list[Command]:
        def begin(command: Command) -> None:
            if command.run:
                command.run()
            self._switch_to_the_scene(is_graph=bool(self.workspace.editor.scene.own_graph))

        scenes = [
            command._replace(run=partial(begin, command), keys=command.keys * self.tab.shows_the_scene)
            for command in new_scenes(self.workspace)
        ]
        paste = Command(
            "paste", "Paste a graph, maze, FEN or PGN", lambda: self.paste(clipboard()), ("Ctrl+V",)
        )
        return [*scenes, *in_group(Group.ELSEWHERE, [paste, self._reopen_command()])]

    def _new(self) -> None:
        self.workspace.top_menu(self._new_commands(), from_right=466)

    def _save(self) -> None:
        if self.tab.puzzle_set:
            self.tab.with_set(self.files.ask_to_save_set)
        else:
            self.files.ask_to_save(self.tab.scene, self.tab.slide().search)

    def _export(self) -> None:
        self.workspace.top_menu(exports.export_commands(self.workspace, self.files, self.tab))

    def _more(self) -> None:
        self.workspace.top_menu(self.menu(), from_right=144)

    def _key_sheet(self) -> None:
        tab = self.tab
        on_screen = [widget.command for widget in tab.widgets(self.workspace.page.copy()) if widget.command]
        unlisted = in_group(
            Group.EDIT if tab is self.explore else Group.TAB, [*on_screen, *tab.hidden_commands()]
        )
        sheet = KeySheet([*self._listed_commands(), *unlisted])
        self.workspace.dialogs.append(sheet)

    def menu(self) -> list[Command]:
        settings, remember, sizes = self.workspace.settings, self.workspace.remember, list(TEXT_SIZES)
        enlarge = partial(remember, text_size=sizes[(sizes.index(settings.text_size) + 1) % len(sizes)])
        present = partial(self.present, not self.workspace.presenting)
        make = Command("make-puzzle", "Make a puzzle of this scene", self._make_of_scene, ("Ctrl+M",))

        def toggle(text: str, setting: str, key: str) -> Command:
            value = getattr(settings, setting)
            return Command(setting, text, partial(remember, **{setting: not value}), (key,), checked=value)

        for_a_board = [
            toggle("Names on every square", "names", "G"),
            toggle("Draw jumps as an L", "l_jumps", "L"),
        ]
        window = [
            Command("present", "Present on the full screen", present, ("F5", "F11")),
            toggle("Dark theme", "dark", "Ctrl+D"),
            Command("text-size", f"Text size: {settings.text_size}", enlarge, ("Ctrl+T",)),
        ]
        is_board = not self.tab.board.shows_a_graph
        to_lesson = Command("add-to-lesson", "Add to a lesson…", self._add_to_lesson, ("Ctrl+L",))
        return [
            *self.tab.menu(),
            *in_group(Group.VIEW, for_a_board if is_board else []),
            *in_group(Group.KEEP, [to_lesson] if self.tab.bookmark() else []),
            *in_group(Group.KEEP, [make] if self.tab is self.explore and is_board else []),
            *in_group(Group.WINDOW, window),
        ]

    def _listed_commands(self) -> list[Command]:
        blank = partial(setattr, self, "blank", True)
        return [
            *self.tab.keys(),
            *self.menu(),
            Command(
                "blank",
                "Black screen, when presenting",
                blank,
                ("B", "."),
                self.workspace.presenting,
                group=Group.WINDOW,
            ),
            *in_group(Group.NEW, self._new_commands()),
            *self._bar_commands(),
        ]

    def commands(self) -> list[Command]:
        """Return all that a key can do besides pressing a widget."""
        stay = Command("keep-presenting", "Keep presenting", keys=("F5",))  # clickers send it again
        return [
            *([stay] if self.workspace.presenting else []),
            *self._listed_commands(),
            *self._tab_commands(),
        ]

    def widgets(self, page: Rect) -> list[Widget]:
        area, workspace = page.copy(), self.workspace
        around: list[Widget]
        if workspace.presenting:
            leave = Command("stop-presenting", "Leave the full screen", lambda: self.present(False), ("Esc",))
            around = [Button(Rect(page.right - 27, 1, 26, 26), leave, "flat", icon="cross")]
        else:
            around = top_bar(cut_top(area, TOP_BAR), self._tab_commands(), self._bar_commands())
        widgets, notice = [*self.tab.widgets(area), *around], workspace.notice
        return widgets + (notice_widgets(page, workspace, notice, self.tab.foot, widgets) if notice else [])
