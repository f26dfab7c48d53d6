"""What the search says of a draft, in words and on the board."""

from explorer.board.scene import Scene, pack_blocks
from explorer.board.square import Square
from explorer.errors import InputError
from explorer.features.club.draft import Draft
from explorer.playback.picture import Caption, Picture, PuzzlePicture
from explorer.puzzles.par import Par
from explorer.puzzles.puzzle import Goal, Puzzle
from explorer.puzzles.rules import Rules
from explorer.puzzles.tour import Tour
from explorer.trace.work import FRAME_WORK, Task, work_on
from explorer.words import as_sentence, say, shortened

AT_ONCE = 10 * FRAME_WORK  # enough for most puzzles, so that the words do not flicker
LONGEST_DRAWN = 30  # moves


class Verdict:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.ground = Scene(draft.size, draft.piece, pack_blocks(draft.blocks, draft.size))
        self.puzzle: Puzzle | None = None
        self.is_playable = False
        self.caption = Caption("Set it up", (draft.lack(),))
        self._route: list[Square] = []
        self._attacked: list[Square] = []
        self._task: Task | None = None
        if not draft.lack():
            try:
                self.puzzle = draft.puzzle()
            except InputError as error:
                self.caption = Caption("Not a puzzle yet", (as_sentence(str(error)),))
            else:
                self.caption = Caption("Searching…")
                self._task = self._tour(self.puzzle) if draft.goal is Goal.TOUR else self._par(self.puzzle)
                self.tick(AT_ONCE)

    def tick(self, budget: int = 3 * FRAME_WORK) -> bool:
        """Do a frame's share of the search. True if there is more to say."""
        before = self.caption
        if self._task and work_on(self._task, budget):
            self._task = None
        return self.caption != before

    def _par(self, puzzle: Puzzle) -> Task:
        par = Par(puzzle)
        self._attacked = par.rules.attacked(par.rules.start.left)
        yield from par.task
        if par.rules.flaw:
            self.caption = Caption("Not a puzzle yet", (as_sentence(par.rules.flaw),))
        elif par.rules.is_tied_down:
            self.caption = Caption(
                "Impossible", ("Any move of this man leaves its king in check. Click another.",)
            )
        elif par.moves is None:
            why = (
                "No safe route reaches this goal."
                if puzzle.scene.avoid_attacks
                else "No legal moves reach this goal."
            )
            self.caption = Caption("Impossible", (why,))
        else:
            self.is_playable, headline = True, say("Par: {moves:# move|# moves}", moves=par.moves)
            self._route = [state.square for state in par.best_route()] if par.moves <= LONGEST_DRAWN else []
            self.caption = Caption(headline, ("Counting the best routes…",))
            yield from par.count_routes()
            routes = say(
                "There {routes:is|are} {count} best {routes:route|routes}.",
                routes=par.routes,
                count=shortened(par.routes or 0),
            )
            self.caption = Caption(headline, (routes,))

    def _tour(self, puzzle: Puzzle) -> Task:
        tour = Tour(Rules(puzzle))
        yield from tour.task
        self.is_playable = bool(tour.route)
        if tour.route:
            self.caption = Caption(
                "It can be done", (f"A tour from here visits all {len(tour.route)} squares.",)
            )
        elif tour.proof:
            self.caption = Caption("Impossible", ("No tour starts from this square.",))
        else:
            self.caption = Caption("No tour was found", ("Try another square to start from.",))

    def picture(self) -> Picture:
        draft = self.draft
        figures = PuzzlePicture(
            mover=draft.mover,
            is_white=draft.is_white,
            men={square: man for square, man in draft.men if square != draft.mover},
            stars=draft.shown_stars,
            flag=draft.shown_flag,
            advice=self._route,
            attacked=self._attacked,
        )
        return Picture(self.ground, puzzle=figures)
