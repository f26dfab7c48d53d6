"""Explore's state: the search of the scene in the editor, and what is shown of it."""

from dataclasses import replace
from enum import Enum, auto

from explorer.board.editor import Editor, Tool
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.playback.pace import Pace
from explorer.playback.picture import Bookmark, Caption, Picture, Show, Slide
from explorer.playback.results import with_route
from explorer.playback.solo import Solo
from explorer.solver.searches import SEARCHES, Search, named_in_scenes
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from explorer.words import as_sentence

LARGEST_BY_SQUARE = 40


class Pane(Enum):
    """What the last card holds. The scene goes there only while it has no card of its own."""

    SCENE = auto()
    LAYERS = auto()
    CODE = auto()


class Exploration:
    def __init__(self, editor: Editor, pace: Pace) -> None:
        self.editor, self.pace = editor, pace
        self.scene = Scene()  # that `solo` belongs to
        self.solo: Solo | None = None
        self.show, self.pane = Show.ROUTE, Pane.SCENE
        self._borrowed: Search | None = None  # a faulty one, which a scene cannot name
        self._refusal = ""  # why the scene's search does not run
        self._by_square = False

    @property
    def search(self) -> Search:
        return self._borrowed or SEARCHES[self.scene.search]

    @property
    def routes(self) -> Routes | None:
        return self.solo.routes if self.solo else None

    def follow(self) -> None:
        """An edit drops the search before it, with all its work."""
        scene, before = self.editor.scene, self.scene
        if scene != before:
            if scene.search != before.search:
                self._borrowed = None
            self._begin(at_once=self.editor.is_adjusting(before))
        if self.pace.by_square != self._by_square:
            self._by_square = self.pace.by_square
            self.pane = Pane.CODE if self._by_square else Pane.LAYERS

    def _begin(self, at_once: bool = False, flooding: bool = False) -> None:
        scene = self.editor.scene
        if scene.size.area > max(self.scene.size.area, LARGEST_BY_SQUARE**2):
            self.pace.by_square = False  # the search would seem to stand still
        self.scene, self.solo, self._refusal = scene, None, ""  # first, so that two traces are never held
        if scene.start and (scene.end or flooding):
            try:
                self.solo = Solo(Trace(scene, self.search), self.pace)
                self.solo.begin(at_once)
            except InputError as error:
                self._refusal = as_sentence(str(error))

    def flood(self) -> None:
        self.editor.place(Side.END, None)
        self._begin(flooding=True)

    def take_up(self, bookmark: Bookmark) -> None:
        """Go to a bookmark whose scene is in the editor already."""
        self._borrowed = bookmark.search if bookmark.search and bookmark.search.is_faulty else None
        self._begin(flooding=bookmark.step is not None)
        self.show, self._by_square = bookmark.show, self.pace.by_square
        self.pane = Pane.CODE if bookmark.with_code else Pane.LAYERS
        if self.solo and bookmark.step is not None:
            self.solo.skip(to=bookmark.step)

    def choose_search(self, search: Search) -> None:
        was_borrowed, self._borrowed = self._borrowed, search if search.is_faulty else None
        self.editor.set(replace(self.editor.scene, search=named_in_scenes(search, self.editor.scene)))
        if was_borrowed is not self._borrowed:
            self._begin()

    def return_search(self) -> None:
        """A scene that is opened runs its own."""
        if self._borrowed:
            self._borrowed = None
            self._begin()

    def choose_pane(self, pane: Pane) -> None:
        self.pane = pane

    def choose_show(self, show: Show) -> None:
        self.show = show
        if show is Show.TREE and self.pane is Pane.SCENE:
            self.pane = Pane.LAYERS  # where the tree is drawn
        if self.solo:
            self.solo.hurry()

    def choose_route(self, direction: int) -> None:
        if self.show is not Show.ALL_ROUTES:
            self.show = Show.ROUTE
        if self.solo:
            self.solo.choose_route(direction)

    def picture(self) -> Picture:
        return self.solo.picture(self.show) if self.solo else Picture(self.scene)

    def caption(self) -> Caption:
        if self._refusal:
            return Caption("Choose another search", (self._refusal,))
        return self.solo.caption(self.show) if self.solo else prompt_caption(self.scene, self.editor.tool)

    def slide(self) -> Slide:
        picture = replace(self.picture(), hop=0)
        if self.solo is None:
            return Slide([picture], Caption(str(self.scene.size)))
        caption = self.caption()
        caption = caption if picture.routes else with_route(caption, self.scene, picture.route)
        return Slide([picture], caption, self.search, with_code=self.pane is Pane.CODE)


def prompt_caption(scene: Scene, tool: Tool) -> Caption:
    """Return what Explore says before there is a search."""
    piece = scene.piece.noun
    if tool is Tool.BLOCKS:
        how = f"The {piece} cannot pass a block. Drag from a block to erase."
        if scene.piece.leaps:
            how = f"The {piece} jumps over blocks, but cannot land on one. Drag from a block to erase."
        return Caption("Drag to paint blocks", (how, "Then switch back to Ends."))
    if tool is Tool.COSTS:
        how = "Landing on a square costs its number, or else 1. Drag from the brush’s own cost to erase."
        return Caption("Drag to paint costs", (how, "Then switch back to Ends, and try Dijkstra or A*."))
    if scene.start is None:
        then = f"Then click an end square, and watch the search find the {piece}’s fewest moves."
        if scene.costs or not SEARCHES[scene.search].finds_all_routes:
            then = "Then click an end square, and watch the search find a route."
        return Caption("Click a start square", (then,))
    sentences = [f"The {piece} starts on {scene.name(scene.start)}."]
    if scene.is_white:
        sentences.append("Click an enemy man to capture it, or another white knight to start from there.")
    elif scene.position:
        sentences.append("Click an enemy man to capture it, or another black knight to start from there.")
    return Caption("Now click the end square", (" ".join(sentences),))
