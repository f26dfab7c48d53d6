"""The whole screen as widgets and commands: the tabs, and what the top bar offers in all of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.app.documents import Document, parse_document
from explorer.app.files import Files
from explorer.app.header import TOP_BAR, notice_widgets, top_bar
from explorer.app.input.focus import clipboard
from explorer.app.key_sheet import KeySheet
from explorer.app.recent.work import RecentWork
from explorer.board.scene import Scene
from explorer.features.club.kept_drafts import KeptDraft
from explorer.features.club.ui.games import GamesTab
from explorer.features.club.ui.maker import MakerTab, SetActions
from explorer.features.club.ui.puzzles import Doors, PuzzlesTab
from explorer.features.compare.ui import CompareTab
from explorer.features.explore.ui.tab import ExploreTab
from explorer.features.lessons.format import Lesson
from explorer.features.lessons.ui.tab import LessonsTab
from explorer.features.your_code import YOUR_CODE
from explorer.formats.doubts import Doubt
from explorer.formats.fields import within
from explorer.formats.games import GameFile
from explorer.formats.kinds import Boards
from explorer.formats.mazes import Maze
from explorer.formats.settings import TEXT_SIZES
from explorer.playback.game_reader import GameReader
from explorer.playback.picture import Bookmark
from explorer.programs.source import Source
from explorer.puzzles.puzzle import PuzzleSet
from explorer.solver.searches import named_in_scenes
from explorer.ui.controls.tab import PLAY, Tab
from explorer.ui.controls.workspace import Notice, Workspace
from explorer.ui.dialogs import Question
from explorer.ui.menu import Menu
from explorer.ui.widgets import Button, Command, Widget
from explorer.view.rect import Rect, cut_top

if TYPE_CHECKING:
    from explorer.features.marking.ui.form import ClassForm
    from explorer.features.your_code.ui.tab import YourCodeTab
    from explorer.programs.checking.diagnosis import Finding


class Screen:
    def __init__(self, workspace: Workspace, recent: RecentWork) -> None:
        self.workspace, self.files = workspace, Files(workspace, recent, self.bring_up, self._resume)
        self.explore = ExploreTab(workspace, self.files)
        self.compare = CompareTab(workspace, self.open_in_explore, lambda: self.explore.state.search)
        self.games = GamesTab(workspace, self.open_in_explore, partial(self._play, None))
        self.lessons = LessonsTab(workspace, self.files, self.open_in_explore)
        self._maker: MakerTab | None = None
        self._in_play: Tab | None = None  # which of Play's three screens was seen last
        self._your_code: YourCodeTab | None = None
        self._class_form: ClassForm | None = None
        self.tab: Tab = self.explore
        self.blank = False

    @property
    def your_code(self) -> "YourCodeTab":
        """Made when it is first wanted, as all that runs programs would slow the start."""
        from explorer.features.your_code.ui.tab import YourCodeTab

        self._your_code = self._your_code or YourCodeTab(
            self.workspace, self.files, lambda: self.class_form.show()
        )
        return self._your_code

    @property
    def class_form(self) -> "ClassForm":
        """Likewise."""
        from explorer.features.marking.ui.form import ClassForm

        self._class_form = self._class_form or ClassForm(self.workspace, self.files, self._watch)
        return self._class_form

    def _watch(self, source: Source, finding: "Finding", student: str) -> None:
        self.your_code.state.open_on_failure(source, finding)
        self.your_code.student = student
        self.switch(self.your_code)

    @cached_property
    def puzzles(self) -> PuzzlesTab:
        """Likewise, as it reads the sets."""
        doors = Doors(self.open_in_explore, self._make, partial(self.switch, self.games))
        return PuzzlesTab(self.workspace, self.files, doors)

    @property
    def maker(self) -> MakerTab:
        self._maker = self._maker or MakerTab(self.workspace, self.files, SetActions(self._play, self._print))
        return self._maker

    def switch(self, tab: Tab) -> None:
        self.tab.board.cancel()
        self.tab = tab
        if isinstance(tab, PuzzlesTab | MakerTab | GamesTab):
            self._in_play = tab
        tab.arrive()

    def _play(self, puzzle_set: PuzzleSet | None) -> None:
        """With none, the puzzles are as they were left, unless their set has been deleted."""
        self.switch(self.puzzles)
        if puzzle_set or self.puzzles.puzzle_set not in self.workspace.sets.all:
            self.puzzles.state.choose_set(puzzle_set or self.workspace.sets.all[0])

    def _make(self, puzzle_set: PuzzleSet | None) -> None:
        self.switch(self.maker)
        self.maker.state.begin(puzzle_set)

    def _resume(self, kept: KeptDraft) -> None:
        self.switch(self.maker)
        self.maker.state.resume(kept)

    def _make_of_scene(self) -> None:
        self.maker.state.take_scene(self.workspace.editor.scene, from_game=bool(self.workspace.shown_game))
        self.switch(self.maker)

    def _print(self, puzzle_set: PuzzleSet) -> None:
        from explorer.app.exports import print_set  # reportlab would slow the start

        print_set(self.workspace, self.files, puzzle_set)

    def close(self) -> None:
        """End whatever runs in the background, and try once more to write what is waiting."""
        self.workspace.club.write_what_waits()
        if self._your_code:
            self._your_code.close()
        if self._class_form:
            self._class_form.desk.stop()

    def bring_up(self, document: Document | Path, *, from_file: bool) -> None:
        """Whatever was opened, dropped or pasted, in the tab that suits it."""
        if isinstance(document, Path):
            self.class_form.take(document)
        elif isinstance(document, Lesson):
            self.lessons.open(document, partial(self.switch, self.lessons))
        elif isinstance(document, Source):
            self.your_code.ask_to_run(document, partial(self.switch, self.your_code))
        elif isinstance(document, Doubt):
            self._ask_how(document, from_file)
        elif isinstance(document, Maze):
            self.bring_up(document.scene, from_file=from_file)
            self.workspace.notice = Notice(document.account)
        elif isinstance(document, PuzzleSet):
            self._open_set(document, from_file)
        elif isinstance(self.tab, MakerTab) and isinstance(document, GameFile):
            self.workspace.game = GameReader(document)
            self.maker.choose_from_game()
        elif isinstance(self.tab, MakerTab) and isinstance(document, Scene):
            self.maker.state.take_scene(document)
        elif isinstance(document, GameFile):
            self.workspace.open_games(document)
            self.switch(self.explore)
        else:
            stays = self.tab is self.compare or (
                self.tab is self._your_code and self.your_code.takes_any_scene
            )
            self.switch(self.tab if stays else self.explore)
            if isinstance(document, Scene):
                self.workspace.show_scene(document, from_file)
            else:
                self.workspace.show_scenario(document, 0)

    def _open_set(self, opened: PuzzleSet, from_file: bool) -> None:
        if from_file and not opened.path:  # the command line spells it out, so it needs no keeping
            self._play(opened)
            return
        listed, earlier = self.workspace.sets.as_listed(opened)
        if listed.title != opened.title:
            self.workspace.notice = Notice(
                f"Another set has this title, so here it is called “{listed.title}”."
            )
        try:
            if listed != earlier:
                self.workspace.sets.replace(earlier, listed)
        finally:  # it can be played even if it cannot be kept
            self._play(listed)

    def _ask_how(self, doubt: Doubt[Boards], from_file: bool) -> None:
        def take(read: Callable[[], Boards]) -> None:
            self.bring_up(read(), from_file=from_file)

        answers = [
            Command(f"{doubt.option}-{name}", words.partition(": ")[0], partial(take, read))
            for name, (words, read) in doubt.readings.items()
        ]
        self.workspace.dialogs.append(Question(doubt.question, doubt.why, answers))

    def paste(self, text: str) -> None:
        with within("the pasted text"):
            document = parse_document(text.replace("\r\n", "\n").replace("\r", "\n"), at_once=False)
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

    def _blank(self) -> None:
        self.blank = True

    def _tab_commands(self) -> list[Command]:
        tabs: list[tuple[str, Callable[[], None], Tab | None]]
        tabs = [
            (tab.name, partial(self.switch, tab), tab) for tab in (self.explore, self.compare, self.lessons)
        ]
        tabs.insert(2, (PLAY, lambda: self.switch(self._in_play or self.puzzles), self._in_play))
        tabs.append((YOUR_CODE, lambda: self.switch(self.your_code), self._your_code))
        return [
            Command(f"tab-{number}", name, switch, (str(number),), checked=tab is self.tab)
            for number, (name, switch, tab) in enumerate(tabs, 1)
        ]

    def _bar_commands(self) -> list[Command]:
        return [
            Command("open", "Open a file", self.files.ask_to_open, ("Ctrl+O",), short="Open"),
            Command(
                "save",
                "Save the set" if self.tab.puzzle_set else "Save the scene",
                self._save,
                ("Ctrl+S",),
                short="Save",
            ),
            Command(
                "export", "Export a picture, page or PDF", self._export_menu, ("Ctrl+E",), short="Export"
            ),
            Command("more", "More options", lambda: self._open_menu(self.menu(), 144), ("M",), short="More"),
            Command("keys", "The keys", self._key_sheet, ("?", "F1"), short="?"),
        ]

    def _save(self) -> None:
        if self.tab.puzzle_set:
            self.tab.with_set(self.files.ask_to_save_set)
        else:
            self.files.ask_to_save(self.tab.scene, self.tab.slide().search)

    def _open_menu(self, items: list[Command], from_right: float) -> None:
        self.workspace.dialogs.append(Menu(Rect(self.workspace.page.right - from_right, 11, 76, 34), items))

    def _export_menu(self) -> None:
        from explorer.app.exports import export_commands  # Pillow and reportlab would slow the start

        self._open_menu(export_commands(self.workspace, self.files, self.tab), 330)

    def _key_sheet(self) -> None:
        on_screen = [
            widget.command for widget in self.tab.widgets(self.workspace.page.copy()) if widget.command
        ]
        self.workspace.dialogs.append(
            KeySheet([*self.tab.keys(), *on_screen, *self.tab.hidden_commands(), *self.commands()])
        )

    def menu(self) -> list[Command]:
        settings, remember, sizes = self.workspace.settings, self.workspace.remember, list(TEXT_SIZES)
        larger = sizes[(sizes.index(settings.text_size) + 1) % len(sizes)]

        make = Command("make-puzzle", "Make a puzzle of this scene", self._make_of_scene, ("Ctrl+M",))

        def toggle(text: str, setting: str, key: str) -> Command:
            value = getattr(settings, setting)
            return Command(setting, text, partial(remember, **{setting: not value}), (key,), checked=value)

        return [
            Command(
                "present",
                "Present on the full screen",
                partial(self.present, not self.workspace.presenting),
                ("F5", "F11"),
            ),
            *self.tab.menu(),
            *([make] if self.tab is self.explore else []),
            toggle("Names on every square", "names", "G"),
            toggle("Draw jumps as an L", "l_jumps", "L"),
            toggle("Dark theme", "dark", "Ctrl+D"),
            Command(
                "text-size",
                f"Text size: {settings.text_size}",
                partial(remember, text_size=larger),
                ("Ctrl+T",),
            ),
            self.files.reopen_command(),
        ]

    def commands(self) -> list[Command]:
        """All that a key can do besides pressing a widget."""
        presenting = self.workspace.presenting
        return [
            *(
                [Command("keep-presenting", "Keep presenting", keys=("F5",))] if presenting else []
            ),  # clickers send it again
            *self.tab.keys(),
            *self.menu(),
            Command("blank", "Blank when presenting", self._blank, ("B", "."), presenting),
            Command("paste", "Paste a FEN, PGN or maze", lambda: self.paste(clipboard()), ("Ctrl+V",)),
            *self._tab_commands(),
            *self._bar_commands(),
        ]

    def widgets(self, page: Rect) -> list[Widget]:
        area, workspace = page.copy(), self.workspace
        if workspace.presenting:
            leave = Command(
                "stop-presenting", "Leave the full screen", partial(self.present, False), ("Esc",)
            )
            around: list[Widget] = [
                Button(Rect(page.right - 27, 1, 26, 26), leave, kind="flat", icon="cross")
            ]
        else:
            around = top_bar(cut_top(area, TOP_BAR), self._tab_commands(), self._bar_commands())
        widgets, notice = [*self.tab.widgets(area), *around], workspace.notice
        return widgets + (notice_widgets(page, workspace, notice, self.tab.foot, widgets) if notice else [])
