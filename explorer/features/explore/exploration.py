"""Explore's state: the search of the scene in the editor, and what is shown of it."""

from dataclasses import replace

from explorer.board.editor import Editor, Tool
from explorer.board.graph import Side
from explorer.board.scene import Scene
from explorer.errors import InputError
from explorer.playback.pace import Pace
from explorer.playback.picture import Bookmark, Caption, Pane, Picture, Show, Slide
from explorer.playback.results import with_route
from explorer.playback.solo import SMALL_GRAPH, Solo
from explorer.solver.searches import SEARCHES, Search, named_in_scenes
from explorer.trace.routes import Routes
from explorer.trace.trace import Trace
from explorer.view.panes import has_chart
from explorer.view.tree import fits_a_tree
from explorer.words import as_sentence

LARGEST_BY_SQUARE = 40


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
        if scene != before and self.solo and scene.meaning == before.meaning:
            self._stay_at(self.solo)
        elif scene != before:
            if scene.search != before.search:
                self._borrowed = None
            self._begin(at_once=self.editor.is_adjusting(before))
        if self.pace.by_square != self._by_square:
            self._by_square = self.pace.by_square
            if not scene.own_graph:
                self.pane = Pane.CODE if self._by_square else Pane.LAYERS

    def _stay_at(self, before: Solo) -> None:
        """A node has been moved, which changes nothing in the search."""
        self.scene = self.editor.scene
        self.solo = solo = Solo(Trace(self.scene, self.search), self.pace)
        solo.furthest = solo.trace.pull_to(0, before.furthest)
        solo.go_to(before.step)
        solo.tick(0)

    def _begin(self, at_once: bool = False, flooding: bool = False) -> None:
        scene = self.editor.scene
        if bool(scene.own_graph) != bool(self.scene.own_graph):  # a graph's table has a row for each node
            self.pace.by_square = self._by_square = bool(
                scene.own_graph and scene.own_graph.node_limit <= SMALL_GRAPH
            )
            self.pane = Pane.SCENE
        elif scene.size.area > max(self.scene.size.area, LARGEST_BY_SQUARE**2):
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
        self.pane = bookmark.pane
        if self.scene.own_graph and self.pane is Pane.LAYERS and self.show is not Show.TREE:
            self.pane = Pane.TABLE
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

    @property
    def usual_pane(self) -> Pane:
        """What the last card holds unless another is chosen."""
        return Pane.LAYERS if has_chart(self.search) and not self.scene.own_graph else Pane.TABLE

    @property
    def explaining(self) -> Pane:
        """The pane that explains the search. That of the layers holds the tree too."""
        has_tree = self.scene.own_graph or (self.show is Show.TREE and fits_a_tree(self.scene))
        is_usual = self.pane is Pane.SCENE or (self.pane is Pane.LAYERS and not has_tree)
        return self.usual_pane if is_usual else self.pane

    def bookmark(self) -> Bookmark:
        step = self.solo.step if self.solo else None
        return Bookmark(self.scene, step, self.search, self.show, self.explaining)

    def choose_pane(self, pane: Pane) -> None:
        self.pane = pane

    def choose_show(self, show: Show) -> None:
        self.show = show
        if show is Show.TREE and self.pane in (Pane.SCENE, Pane.TABLE):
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
            return Slide([picture], Caption(self.scene.summary))
        caption = self.caption()
        caption = caption if picture.routes else with_route(caption, self.scene, picture.route)
        return Slide([picture], caption, self.search, self.explaining)


def prompt_caption(scene: Scene, tool: Tool) -> Caption:
    """Return what Explore says before there is a search."""
    if scene.own_graph:
        return _graph_prompt(scene, tool)
    piece = scene.piece.noun
    if tool is Tool.BLOCKS:
        how = f"The {piece} cannot pass a block. To erase, start on a block."
        if scene.piece.leaps:
            how = f"The {piece} jumps over blocks, but cannot land on one. To erase, start on a block."
        return Caption("Drag to paint blocks", (how, "Then switch back to Ends."))
    if tool is Tool.COSTS:
        how = "A square costs its number, and a plain one costs 1. To erase, paint over it again."
        return Caption("Drag to paint costs", (how, "Then switch back to Ends, and try Dijkstra or A*."))
    if scene.start is None:
        then = f"Then click an end square, and watch the search find the {piece}’s fewest moves."
        if scene.costs or not SEARCHES[scene.search].finds_all_routes:
            then = "Then click an end square, and watch the search find a route."
        return Caption("Click a start square", (then,))
    sentences = [f"The {piece} starts on {scene.name(scene.start)}."]
    if scene.is_white:
        sentences.append("Click an enemy piece to capture it, or another white knight to start from there.")
    elif scene.position:
        sentences.append("Click an enemy piece to capture it, or another black knight to start from there.")
    return Caption("Now click the end square", (" ".join(sentences),))


def _graph_prompt(scene: Scene, tool: Tool) -> Caption:
    if tool is Tool.NODES:
        naming = "To rename one, click it and type. Delete takes it away."
        return Caption("Click to add nodes", (naming, "Then switch to Edges. Or paste a whole graph."))
    if tool is Tool.EDGES:
        return Caption(
            "Drag between two nodes", ("Type the edge’s weight straight away.", "Then switch to Ends.")
        )
    if scene.start is None:
        return Caption(
            "Click a start node", ("Then click an end node, and watch the search.", "Drag a node to move it.")
        )
    return Caption("Now click the end node", (f"The search starts at {scene.name(scene.start)}.",))
