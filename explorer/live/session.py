"""A live page's state. The page sends what the student has done, and gets back what has changed on screen."""

import json
from base64 import b64decode
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import starmap
from math import inf
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from explorer.board.editor import Editor, Tool
from explorer.board.graph_editor import GraphEditor
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.formats.doubts import Doubt, ReadScene
from explorer.formats.fields import within
from explorer.formats.scenes import format_scene, scenario_scene
from explorer.formats.stems import file_stem
from explorer.live.address import COMPARE, EXPLORE, YOUR_CODE, Address, format_address, parse_address
from explorer.live.controls import Control, check_scene, pace_menus
from explorer.live.pictures import LivePictures
from explorer.live.stage import Stage
from explorer.live.tabs import CompareTab, ExploreTab, Lane, Tab
from explorer.playback.pace import Pace
from explorer.playback.picture import Pane, search_of
from explorer.view.board import Extras
from explorer.view.pages.content import Markup
from explorer.view.pages.panes import for_any_hand, frontier_markup, table_markup
from explorer.view.pages.pictures import Data
from explorer.view.text import ruler_of
from explorer.view.theme import DARK, LIGHT
from explorer.words import as_sentence

if TYPE_CHECKING:
    from explorer.formats.kinds import Boards
    from explorer.live.your_code import YourCodeTab

WORDS_STAY = 0.25  # seconds, while a search races. No one could read them sooner
TAPS = "tap", "choose"
Event = list[object]  # something for the page to do once: its name, and then its arguments


class Session:
    """A call names a method of the session, of the stage, of the playback or of Your code."""

    def __init__(self, setup: dict[str, Any]) -> None:
        self._setup, self.editor, self.pace = setup, Editor(Scene()), Pace()
        self.stage = Stage(self.editor, ruler_of(setup["widths"].__getitem__))
        self._pictures = LivePictures(
            self.stage, DARK if setup["isDark"] else LIGHT, Extras(*setup["extras"])
        )
        self.explore = ExploreTab(self.editor, self.pace)
        self.compare = CompareTab(self.editor, self.pace, self.explore)
        self.tab_name, self.is_still = EXPLORE, False
        self.notice: tuple[str, str] = "", ""  # its text, and its kind
        self._events: list[Event] = []
        self._doubt: Doubt[Boards] | None = None
        self._marked = ""  # the address that the page has
        self._shown: Data = {}
        self._explained: dict[int, tuple[object, Data]] = {}  # by lane, with what they were made from
        self._ages: dict[str, float] = {}  # of the parts beside the board, in seconds
        self.go_to("")

    @cached_property
    def your_code(self) -> "YourCodeTab":
        from explorer.live.your_code import YourCodeTab  # only now, to keep the start quick

        return YourCodeTab(self.editor, self.pace, self.stage, self._setup["assignment"], self._tell)

    @property
    def tab(self) -> Tab:
        if self.tab_name == YOUR_CODE:
            return self.your_code
        return self.compare if self.tab_name == COMPARE else self.explore

    def _tell(self, *event: object) -> None:
        self._events.append(list(event))

    def answer(self, message: str) -> str:
        """Take [calls, seconds] as JSON, and return the parts of the frame that have changed."""
        calls, seconds = json.loads(message)
        for whose, name, *arguments in calls:
            self._call(whose, name, arguments)
        # A tap is answered on the board first. The address and the panes follow in the next frames.
        is_a_tap = any(name in TAPS for _, name, *_ in calls)
        is_busy = self.tab.tick(seconds) or is_a_tap
        self._follow()
        self._ages = {part: age + seconds for part, age in self._ages.items()}
        lanes = self.tab.lanes()
        frame = self._board_parts(lanes) | self._side_parts(lanes, is_busy and bool(self._ages))
        is_moving = is_busy or self.editor.dragging  # then no one could listen, and frames must be quick
        frame["notes"] = [{} if is_moving else self._pictures.notes(lane.picture) for lane in lanes]
        changes = {part: value for part, value in frame.items() if value != self._shown.get(part, ...)}
        first, tags = self._pictures.new_definitions()
        if tags:
            self._tell("define", first, tags)
        later = [event for event in self._events if is_a_tap and event[0] == "address"]
        events = [event for event in self._events if event not in later]
        self._shown, self._events = frame, later
        return json.dumps(changes | {"events": events, "isBusy": is_busy}, separators=(",", ":"))

    def _call(self, whose: str, name: str, arguments: list[object]) -> None:
        targets: dict[str, Callable[[], object]] = {
            "session": lambda: self,
            "stage": lambda: self.stage,
            "playback": lambda: self.tab.playback,
            "code": lambda: self.your_code,
        }
        scene, notice = self.editor.scene, self.notice
        if whose in ("session", "code"):
            self._ages.clear()
        elif name in TAPS or whose == "playback":
            self._ages = dict.fromkeys(self._ages, inf)
        try:
            if target := targets[whose]():
                getattr(target, name)(*arguments)
        except InputError as error:
            self.notice = as_sentence(str(error)), "bad"
        if self.notice is notice and (self.editor.scene != scene or name in ("use", "switch")):
            self.notice = "", ""  # the student has moved on
        self._follow()

    def _follow(self) -> None:
        if self.editor.scene.own_graph:  # a page has no tools for drawing one
            self.editor.tool = Tool.ENDS
        self.explore.follow()
        self.tab.follow()
        self.stage.follow(self.tab.scene, self.tab.is_editable)
        if not self.editor.dragging and (address := format_address(self.address)) != self._marked:
            self._tell("address", address, None if self._marked else self._arrived)
            self._marked = address

    @property
    def address(self) -> Address:
        rivals = tuple(self.compare.state.searches) if self.tab_name == COMPARE else ()
        return Address(self.editor.scene, self.explore.state.search, self.tab_name, rivals)

    def go_to(self, text: str) -> None:
        """The page has a new address, from a link or from Back. With none, it shows what the teacher gave."""
        self._marked, self._arrived = "", text  # whatever comes of it takes that address's place
        with within("this link cannot be opened"):
            address = parse_address(text or self._setup["address"])
        self.editor.set(address.scene)
        self.tab_name = address.tab
        self.explore.follow()
        self.explore.state.choose_search(address.search)
        self.tab.follow()
        for lane, search in enumerate(address.rivals):
            self.compare.state.choose_search(lane, search)
        if address.code:
            self._tell("program", "", address.code, address.given)

    def switch(self, tab: str) -> None:
        self.tab_name, self.editor.tool = tab, Tool.ENDS

    def stay_still(self) -> None:
        """The student has asked the browser for less motion."""
        self.is_still = True

    def warn(self, text: str) -> None:
        self.notice = text, "bad"

    def dismiss(self) -> None:
        self.notice = "", ""

    def use(self, label: str, text: str = "") -> None:
        for control in [control for group in self._controls().values() for control in group]:
            if control.label == label and control.enabled:
                control.use(text)

    def save(self) -> None:
        self._tell("download", f"{file_stem(self.editor.scene)}.json", format_scene(self.editor.scene))

    def share(self, code: str = "", given: str = "") -> None:
        self._tell("link", format_address(self.address._replace(code=code, given=given)))

    def clear(self) -> None:
        self._show(Scene())

    def open_file(self, name: str, encoded: str) -> None:
        from explorer.formats.text import decode, is_plain  # only now, to keep the start quick

        text, suffix = decode(b64decode(encoded)), PurePath(name.lower().removesuffix(".txt")).suffix
        with within(name):
            if not is_plain(text):
                raise InputError("it is not plain text")
            if suffix in (".c", ".cc", ".cpp", ".java"):
                raise InputError("a page runs only Python. The window runs C, C++ and Java too")
            if suffix == ".py":
                self.switch(YOUR_CODE)
                self._tell("program", name.removesuffix(".txt"), text.replace("\xa0", " "), "")
            elif self.tab_name == YOUR_CODE and self.your_code.state.has_own_input:
                self.your_code.take_input(text)
            else:
                self._read(text, suffix)

    def paste(self, text: str) -> None:
        with within("the pasted text"):
            self._read(text.replace("\r\n", "\n").replace("\r", "\n"), "")

    def _read(self, text: str, suffix: str) -> None:
        from explorer.formats.graphs.reading import estimates_in  # only now, to keep the start quick
        from explorer.formats.kinds import is_lesson, parse_board, plain_text

        text = plain_text(text)
        if is_lesson(text, suffix):
            raise InputError("it is a lesson, which opens in the window or as a page of its own")
        if self.editor.scene.own_graph and (estimates := estimates_in(text)):
            GraphEditor(self.editor).add_estimates(estimates)
        else:
            self._take(parse_board(text, suffix))

    def settle(self, reading: str) -> None:
        if self._doubt and reading in self._doubt.readings:
            self._take(self._doubt.readings[reading].read())

    def _take(self, found: "Boards") -> None:
        from explorer.formats.games import GameFile

        match found:
            case Scene():
                self._show(found)
            case ReadScene():
                self._show(found.scene)
                self.notice = found.account, ""
            case Doubt():
                self._doubt, words = found, {name: reading.words for name, reading in found.readings.items()}
                self._tell("ask", found.question, found.why, words)
            case GameFile():
                raise InputError("it is a game, which only the window opens: paste a position as a FEN")
            case judge_file:
                self._show(scenario_scene(judge_file, 0))
                self.notice = "This is the first scenario of the judge file.", ""

    def _show(self, scene: Scene) -> None:
        if scene.own_graph and self.tab_name == YOUR_CODE:
            self.tab_name = EXPLORE
        check_scene(scene)
        self.editor.begin_work(scene)
        self.editor.tool = Tool.ENDS
        self.explore.state.return_search()

    def _controls(self) -> dict[str, list[Control]]:
        tab, playback = self.tab, self.tab.playback
        unit = "node" if tab.scene.own_graph else "square"
        paces = pace_menus(self.pace, playback.has_layers, unit) if playback else []
        return {**tab.controls(), "zoom": self.stage.zoom_buttons(), "pace": paces}

    def _panes(self, number: int, lane: Lane) -> Data:
        """Return what explains a board. It stays the same while squares are on their way."""
        picture = lane.picture
        made_from = (
            picture.snapshot,
            picture.joined,
            picture.links,
            picture.own_code,
            lane.pane,
            lane.name,
            self._pictures.painter,
        )
        if number in self._explained and self._explained[number][0] == made_from:
            return self._explained[number][1]
        panes: Data = {"name": lane.name, "frontier": frontier_markup(picture)}
        if (snapshot := picture.snapshot) and lane.pane is Pane.CODE:
            panes |= {"code": search_of(picture).name, "row": snapshot.line - 1}
        elif snapshot and lane.pane is Pane.TABLE:
            panes["table"] = table_markup(snapshot)
        elif snapshot and lane.pane is Pane.LAYERS:
            has_tree = picture.links or bool(picture.scene.own_graph)
            panes["chart"] = self._pictures.chart(replace(picture.at_rest(), links=has_tree))
        self._explained[number] = made_from, panes
        return panes

    def _caption(self) -> list[Markup]:
        """With no search, it is a prompt."""
        caption = self.tab.caption()
        return caption if self.tab.playback else list(map(for_any_hand, caption))

    def _side_parts(self, lanes: list[Lane], is_moving: bool) -> Data:
        """Return the parts that are slow to lay out. While the board moves, they change one at a time."""
        makers: dict[str, Callable[[], object]] = {
            "caption": self._caption,
            "panes": lambda: list(starmap(self._panes, enumerate(lanes))),
            "controls": lambda: {at: [each.data for each in row] for at, row in self._controls().items()},
        }
        parts, has_changed = {name: self._shown.get(name) for name in makers}, False
        for name, make in makers.items():
            if not is_moving or (self._ages[name] >= WORDS_STAY and not has_changed):
                parts[name] = make()
            if parts[name] != self._shown.get(name):
                self._ages[name], has_changed = 0 if is_moving else inf, True
            self._ages.setdefault(name, inf)
        return parts

    def _board_parts(self, lanes: list[Lane]) -> Data:
        tab, playback, stage = self.tab, self.tab.playback, self.stage
        timeline = playback and playback.timeline()
        stills = [replace(lane.picture.at_rest(), hop=0) if self.is_still else lane.picture for lane in lanes]
        ends = [tab.scene.name(at) for at in (tab.scene.start, tab.scene.end) if at and tab.is_editable]
        is_playing = bool(playback and (playback.playing or playback.skipping))
        has_cursor = not tab.scene.own_graph or tab.scene.graph.is_open(stage.cursor)
        return {
            "tab": self.tab_name,
            "boards": list(map(self._pictures.board, stills)),
            "scores": [lane.score for lane in lanes],
            "squares": self._pictures.squares(),
            "hands": {
                "cursor": tab.scene.name(stage.cursor) if has_cursor else "",
                "ends": ends,
                "paints": tab.is_editable and self.editor.painting,
            },
            "timeline": timeline and [round(timeline.knob, 3), timeline.label],
            "isPlaying": is_playing,
            "notice": self.notice,
            "program": tab.more(),
        }


def warmed_up(setup: dict[str, Any]) -> Session:
    """Return a session after a rehearsal. A browser compiles code at its first use, which slows a tap."""
    rehearsal = Session(setup | {"address": "start=a1&end=h8"})
    for size in ("8", "300"):
        rehearsal.answer(json.dumps([[["session", "use", "Size", size], ["playback", "forward"]], 0.1]))
        rehearsal.answer(json.dumps([[["playback", "skip"], ["stage", "hover", 0.5, 0.5]], 0.1]))
    return Session(setup)
